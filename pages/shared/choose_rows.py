"""Choose the rows that are held out."""

from typing import Any

import streamlit as st

from core import Settings
from core.data.holdout import LEAST_ROWS, TEST_SHARE

from .source import Source


def choose_held_out(source: Source, target: str) -> tuple[float, dict[str, Any]]:
    """The share of test rows, and the `Settings` fields that decide which rows are set aside."""
    is_small = source.table[target].count() < LEAST_ROWS
    uses_all = is_small or source.trains_on_all
    test = st.number_input(
        "Test rows, %",
        0,
        90,
        0 if uses_all else round(100 * TEST_SHARE),
        key=f"test-{source.token}-{uses_all}",
        help="Rows that take no part in any choice, kept to score the tree fairly.",
    )
    validation = st.number_input(
        "Validation rows, % of the rest",
        1,
        90,
        round(100 * Settings.validation_share),
        key=f"validation-{source.token}",
        help="Set aside only for stopping early and for reduced-error pruning.",
    )
    in_order = st.toggle(
        "Hold out the last rows",
        key=f"in-order-{source.token}",
        help="For a time series: keeps file order. Otherwise held-out rows are drawn at random.",
    )
    seed = st.number_input(
        "Seed",
        0,
        10**9,
        key=f"seed-{source.token}",
        help="Decides which rows are held out, and every other random draw.",
    )
    return test / 100, {"validation_share": validation / 100, "shuffle": not in_order, "seed": seed}
