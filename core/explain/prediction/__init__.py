"""A row's path and a tree's rules, in words."""
