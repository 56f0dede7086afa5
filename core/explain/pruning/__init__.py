"""A pruning path, with its errors, sentences, tables and calculations."""
