"""The Grow page: step through the induction."""
