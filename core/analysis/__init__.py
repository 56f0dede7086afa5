"""Measurements of one tree: scores, folds, importance and regions."""
