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
from core.export.view import Between, View
from core.fit import fit
from core.pruning.path import Progress

from .address import Widget, values_in, widgets_view
from .choose_axes import Axes, choose_axes
from .study import Study

INSTABILITY, BAGGING, FOREST, RANDOM_TREES, BOOSTING = KINDS = (
    *("Instability", "Bagging", "Random forest", "Random trees", "Boosting"),
)
SIZES = [5, 10, 25, 50, 100, 200]
RATES = [0.01, 0.03, 0.1, 0.3, 0.5, 1.0]
DEPTHS = range(1, 7)
DRAWN = "Usual: the square root of their number for classes, a third for a numeric target."
DEPTH = "Boosting uses this in place of the sidebar's stopping rules."
RATE = "Each tree's say is multiplied by this."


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


def plan_widgets(study: Study) -> dict[str, Widget]:
    """The usual values depend on the table, so those widgets have a key for each kind of table."""
    data, task = study.training, study.selection.task
    n_features = len(data.features)
    n_drawn = max(n_features // 3, 1) if data.is_regression else math.isqrt(n_features)
    return {
        "ensemble": Widget("forest-kind", INSTABILITY, KINDS),
        "trees": Widget("forest-size", 50, SIZES),
        "drawn": Widget(f"forest-drawn-{n_features}-{task}", n_drawn, Between(1, n_features)),
        "depth": Widget(f"boost-depth-{task}", 1 + data.is_regression, DEPTHS),
        "rate": Widget(f"boost-rate-{task}", usual_rate(data), RATES),
    }


def current_plan(study: Study) -> Plan:
    return plan_in(study, widgets_view(plan_widgets(study)))


def plan_in(study: Study, view: View) -> Plan:
    """Bagged trees grow as the sidebar says. Boosted ones are kept small."""
    settings, task = study.settings, study.selection.task
    chosen = values_in(view, plan_widgets(study))
    kind, n_trees = chosen["ensemble"], chosen["trees"]
    if kind == BOOSTING:
        criterion = "entropy" if settings.criterion == "entropy" else "gini"
        settings = Settings("mse" if task == "regression" else criterion, chosen["depth"])
        return Plan(kind, n_trees, settings, chosen["rate"])
    if kind in (BAGGING, FOREST):
        settings = replace(settings, max_features=chosen["drawn"] if kind == FOREST else None)
    if kind == RANDOM_TREES:
        settings = as_method(settings, "random", task)
    return Plan(kind, n_trees, settings)


def choose_plan(study: Study) -> Axes | None:
    """Draw the choice of ensemble and its options. Returns the map's axes, which are among them."""
    own = {name: widget.arguments for name, widget in plan_widgets(study).items()}
    kind = st.segmented_control(
        "Ensemble", KINDS, required=True, label_visibility="collapsed", **own["ensemble"]
    )
    with st.popover("Options"):
        st.select_slider("Trees", SIZES, **own["trees"])
        if kind == FOREST:
            most = len(study.training.features)
            st.number_input("Features drawn at each node", 1, most, help=DRAWN, **own["drawn"])
        if kind == BOOSTING:
            st.select_slider("Depth of each tree", DEPTHS, help=DEPTH, **own["depth"])
            st.select_slider("Learning rate", RATES, help=RATE, **own["rate"])
        return choose_axes(study, study.tree)
