"""Choose the rows that are held out, and how many rows a generator makes."""

from dataclasses import replace
from typing import Any

import streamlit as st

from core import Settings
from core.data.generators import generate
from core.data.holdout import LEAST_ROWS, TEST_SHARE

from .source import Source

SIZES = [20, 50, 100, 150, 200, 300, 400, 600, 1_000, 2_000, 5_000, 10_000]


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


def choose_generated(source: Source) -> Source:
    """The source, with its table made afresh if it has a generator whose sliders have moved."""
    example = source.example
    if example is None or not example.generated:
        return source
    opening, token = example.generated, source.token
    left, right = st.columns(2)
    arguments = {
        "n_rows": left.select_slider("Rows", SIZES, opening["n_rows"], key=f"rows-{token}"),
        "noise": right.slider("Noise", 0.0, 1.0, opening["noise"], 0.05, key=f"noise-{token}"),
        "seed": opening["seed"] + st.session_state.get(f"seed-{token}", 0),
    }
    if arguments == (source.generated or opening):
        return source
    return replace(source, table=generate(example.name, **arguments), generated=arguments)
