"""Growing a tree. Start reading at `growth.py`."""
