"""Where two trees differ, and how methods compare."""
