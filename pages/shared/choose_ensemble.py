"""Choose what the Forest page grows."""

import math
from dataclasses import dataclass, replace

import streamlit as st

from core import Settings
from core.analysis.bagging import bag_trees
from core.analysis.boosting import boost_trees, usual_rate
from core.analysis.ensemble import Ensemble
from core.analysis.methods import as_method
from core.data.dataset import Dataset
from core.fit import fit
from core.pruning.path import Progress

from .study import Study

INSTABILITY, BAGGING, FOREST, RANDOM_TREES, BOOSTING = KINDS = (
    *("Instability", "Bagging", "Random forest", "Random trees", "Boosting"),
)
SIZES = [5, 10, 25, 50, 100, 200]
RATES = [0.01, 0.03, 0.1, 0.3, 0.5, 1.0]


@dataclass(frozen=True)
class Plan:
    kind: str
    n_trees: int
    settings: Settings  # of each tree
    rate: float | None = None

    def grow(self, data: Dataset, progress: Progress) -> Ensemble:
        if self.kind == BOOSTING:
            return boost_trees(data, self.settings, self.n_trees, self.rate, progress)
        return bag_trees(data, self.settings, self.n_trees, self.settings.seed, fit, progress)


def choose_kind() -> str:
    kind = st.segmented_control(
        "Ensemble",
        KINDS,
        default=INSTABILITY,
        required=True,
        key="forest-kind",
        label_visibility="collapsed",
        persist_state="session",
    )
    return str(kind)


def choose_plan(study: Study, kind: str) -> Plan:
    """Bagged trees grow as the sidebar says. Boosted ones are kept small."""
    n_trees = st.select_slider("Trees", SIZES, 50, key="forest-size", persist_state="session")
    settings = study.settings
    if kind == BOOSTING:
        return Plan(kind, n_trees, *_choose_boosting(study))
    if kind == BAGGING:
        settings = replace(settings, max_features=None)
    if kind == FOREST:
        settings = replace(settings, max_features=_choose_draws(study.training))
    if kind == RANDOM_TREES:
        settings = as_method(settings, "random", study.selection.task)
    return Plan(kind, n_trees, settings)


def _choose_draws(data: Dataset) -> int:
    n_features = len(data.features)
    return st.number_input(
        "Features drawn at each node",
        1,
        n_features,
        max(n_features // 3, 1) if data.is_regression else math.isqrt(n_features),
        key=f"forest-draws-{n_features}-{data.is_regression}",
        help="Usual: the square root of their number for classes, a third for a numeric target.",
        persist_state="session",
    )


def _choose_boosting(study: Study) -> tuple[Settings, float]:
    data, task = study.training, study.selection.task
    depth = st.slider(
        "Depth of each tree",
        1,
        6,
        2 if data.is_regression else 1,
        key=f"boost-depth-{task}",
        help="Boosting uses this in place of the sidebar's stopping rules.",
        persist_state="session",
    )
    rate = st.select_slider(
        "Learning rate",
        RATES,
        usual_rate(data),
        key=f"boost-rate-{task}",
        help="Each tree's say is multiplied by this.",
        persist_state="session",
    )
    criterion = "entropy" if study.settings.criterion == "entropy" else "gini"
    return Settings("mse" if data.is_regression else criterion, max_depth=depth), rate
