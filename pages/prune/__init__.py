"""The Prune page: cut an overgrown tree back, a step at a time."""
