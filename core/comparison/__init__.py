"""Trees and methods side by side, on the same rows and folds."""
