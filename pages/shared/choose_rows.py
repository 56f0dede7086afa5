"""Choose the rows that are held out."""

from typing import Any

import streamlit as st

from core.data.holdout import LEAST_ROWS, TEST_SHARE

from .source import Source

MOST_PERCENT = 90


def opening_percent(source: Source, target: str) -> int:
    if source.test_percent is not None:
        return source.test_percent
    uses_all = source.table[target].count() < LEAST_ROWS or source.trains_on_all
    return 0 if uses_all else round(100 * TEST_SHARE)


def choose_held_out(source: Source, target: str) -> tuple[float, dict[str, Any]]:
    """The share of test rows, and the `Settings` fields that decide which rows are set aside."""
    opening, settings = opening_percent(source, target), source.settings
    test = st.number_input(
        "Test rows, %",
        0,
        MOST_PERCENT,
        opening,
        key=f"test-{source.token}-{opening}",
        help="Rows that take no part in any choice, kept to score the tree fairly.",
    )
    validation = st.number_input(
        "Validation rows, % of the rest",
        1,
        MOST_PERCENT,
        max(1, min(round(100 * settings.validation_share), MOST_PERCENT)),
        key=f"validation-{source.token}",
        help="Set aside only for stopping early and for reduced-error pruning.",
    )
    in_order = st.toggle(
        "Hold out the last rows",
        not settings.shuffle,
        key=f"in-order-{source.token}",
        help="For a time series: keeps file order. Otherwise held-out rows are drawn at random.",
    )
    seed = st.number_input(
        "Seed",
        0,
        10**9,
        settings.seed,
        key=f"seed-{source.token}",
        help="Decides which rows are held out, and every other random draw.",
    )
    return test / 100, {"validation_share": validation / 100, "shuffle": not in_order, "seed": seed}
