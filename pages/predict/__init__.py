"""The Predict page: follow a row down the finished tree, and put the tree to use."""
