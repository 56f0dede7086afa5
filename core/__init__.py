"""Decision trees that can show their working. Nothing in here imports Streamlit."""

from .analysis.cross_validation import cross_validate
from .ensembles.fit import bag, boost
from .fit import grow
from .induction.settings import Settings
from .induction.tree import Tree
from .pruning.cost_complexity import pruning_path
from .reading.files import read_table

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
