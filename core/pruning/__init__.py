"""Ways to cut a tree back. Each returns a `Path`: the trees that it passes through."""
