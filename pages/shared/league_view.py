"""The Compare page's table of all methods, and the changes that upset some of them."""

from dataclasses import dataclass, field

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.analysis.contest import make_folds
from core.analysis.league import Kind, Upset, try_method
from core.analysis.methods import N_TREES, all_methods
from core.analysis.regions import telling_features
from core.drawing.markup import table_html
from core.fit import fit
from core.teaching.league_text import Results, league_sentence, league_table, upset_sentence

from .address import Widget
from .compare_cursor import Bench
from .progress import progress_bar
from .sides import TITLES
from .study import Selection, Study
from .text import say

UPSETS: dict[Kind, str] = {"rescale": "Rescale a feature", "outlier": "Add an outlier"}
ABOUT = (
    f"Each method has its own usual settings, not the sidebar's. Ensembles have {N_TREES} trees, "
    "of depth 2 in boosting. The neighbours and the regression are scikit-learn's. Times are "
    "medians over the folds, on this computer."
)


@dataclass
class League:
    """The results so far, kept until the rows or columns change."""

    selection: Selection
    results: dict[Upset | None, Results] = field(default_factory=dict)
    refusals: dict[str, str] = field(default_factory=dict)


def show_league(bench: Bench, controls: DeltaGenerator) -> None:
    with controls:
        upset = _choose_upset(bench.grown)
    league: League | None = st.session_state.get("league_results")
    if league is None or league.selection != bench.grown.selection:
        st.session_state.league_results = league = League(bench.grown.selection)
    data, plain = bench.training, _results(league, bench, None)
    after = _results(league, bench, upset) if upset else {}
    sentence = upset_sentence(data, upset, plain, after) if upset else league_sentence(data, plain)
    say(sentence, "sentence")
    with st.container(key="league"):
        st.html(table_html(league_table(data, plain, after)))
    say(ABOUT)
    for name, why in league.refusals.items():
        say(f"Left out: {name}. {why}", "caution")


def upset_widgets(study: Study) -> dict[str, Widget]:
    names = list(_numbers(study))
    return {
        "upset": Widget("league-upset", None, (None, *UPSETS)),
        "column": Widget(
            f"league-feature-{hash(frozenset(names))}", next(iter(names), None), names
        ),
    }


def _numbers(study: Study) -> dict[str, int]:
    """The numeric features by name, those that the tree asks most first."""
    features = study.training.features
    return {
        features[f].name: f for f in telling_features(study.tree) if features[f].kind == "number"
    }


def _choose_upset(study: Study) -> Upset | None:
    if not (numbers := _numbers(study)):
        say("No feature is a number, so none can be rescaled or have an outlier.")
        return None
    upset, column = (widget.arguments for widget in upset_widgets(study).values())
    kind = st.pills(
        "Upset", UPSETS, format_func=UPSETS.__getitem__, label_visibility="collapsed", **upset
    )
    name = st.selectbox(
        "Feature to change", numbers, width=220, label_visibility="collapsed", **column
    )
    return Upset(kind, numbers[name]) if kind and name is not None else None


def _results(league: League, bench: Bench, upset: Upset | None) -> Results:
    selection, results = league.selection, league.results.setdefault(upset, {})
    methods = all_methods(selection.task, selection.seed, selection.shuffle, fit, TITLES)
    folds = make_folds(bench.training, bench.grown.settings, most=5)
    with progress_bar("Trying every method") as progress:
        for done, (name, method) in enumerate(methods.items()):
            if name in results or name in league.refusals:  # a click can cut a run short
                continue
            progress(done / len(methods))
            try:
                results[name] = try_method(method, bench.training, bench.test, folds, upset)
            except ValueError as error:
                league.refusals[name] = str(error)
    return results
