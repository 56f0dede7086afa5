"""Sentences and calculations, each computed from the tree that it describes."""
