"""Timings, side by side with a peer where there is one: `python run.py benchmark`."""
