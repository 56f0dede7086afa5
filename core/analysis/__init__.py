"""Measurements of a grown tree."""
