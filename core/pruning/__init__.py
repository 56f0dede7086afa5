"""Ways to prune a tree. Each returns a `Path`: the trees that it passes through."""
