"""Find the best split of each node: `plain` scores every candidate, `tuned` only the winner."""
