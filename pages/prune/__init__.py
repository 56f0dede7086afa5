"""The Prune page: prune an overgrown tree, a step at a time."""
