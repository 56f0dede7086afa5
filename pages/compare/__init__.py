"""The Compare page: two trees under one step bar, and every method in one table."""
