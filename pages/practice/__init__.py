"""The Practice page: build a tree by hand, do exercises, or print them."""
