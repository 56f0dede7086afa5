"""Decision trees that can show their working. Nothing in here imports Streamlit."""

from .data.reading import read_table
from .fit import grow
from .induction.settings import Settings
from .induction.tree import Tree

__all__ = ["Settings", "Tree", "grow", "read_table"]
