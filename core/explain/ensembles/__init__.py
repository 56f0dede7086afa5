"""What each tree adds to a forest or a boosted model."""
