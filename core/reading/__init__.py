"""From a file, or from typed cells, to a table."""
