"""Decision trees that can show their working. Nothing in here imports Streamlit."""

from .analysis.cross_validation import cross_validate
from .data.reading import read_table
from .fit import grow
from .fit_ensemble import bag, boost
from .induction.settings import Settings
from .induction.tree import Tree
from .pruning.cost_complexity import pruning_path

__all__ = [
    "Settings",
    "Tree",
    "bag",
    "boost",
    "cross_validate",
    "grow",
    "pruning_path",
    "read_table",
]
