"""The Practice page: build a tree by hand, guess its splits, do exercises, or print them."""
