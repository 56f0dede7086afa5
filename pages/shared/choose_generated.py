"""The sliders of an example that is generated."""

from dataclasses import replace
from itertools import cycle

import streamlit as st

from core.data.generators import generate
from core.export.view import View, pick

from .source import Source

# By the generators' arguments: a label, and the stops.
SLIDERS: dict[str, tuple[str, list[float]]] = {
    "n_rows": ("Rows", [20, 50, 100, 150, 200, 300, 400, 600, 1_000, 2_000, 5_000, 10_000]),
    "noise": ("Noise", [twentieths / 20 for twentieths in range(21)]),
    "share": ("Rare share", [0.01, 0.02, 0.05, 0.1, 0.2, 0.5]),
    "inputs": ("Inputs", list(range(2, 11))),
    "horizon": ("Days ahead", [1, 2, 5, 10, 20, 40, 60]),
}


def choose_generated(source: Source) -> Source:
    """The source, with its table made afresh if it has a generator whose sliders have moved."""
    if source.example is None or not source.example.generated:
        return source
    opening = source.generated or source.example.generated
    names = [name for name in opening if name in SLIDERS]
    chosen = {
        name: column.select_slider(*SLIDERS[name], opening[name], key=f"{name}-{source.token}")
        for name, column in zip(names, cycle(st.columns(min(len(names), 2))), strict=False)
    }
    seed = st.session_state.get(f"seed-{source.token}", source.settings.seed)
    return generated_by(source, chosen | {"seed": seed})


def generated_by(source: Source, view: View) -> Source:
    """The source with the view's sliders. The visitor's seed is added to the example's own."""
    example = source.example
    if example is None or not example.generated:
        return source
    arguments = {
        name: pick(view, name, value, SLIDERS[name][1]) if name in SLIDERS else value
        for name, value in example.generated.items()
    }
    arguments["seed"] += view.get("seed", 0)
    if arguments == (source.generated or example.generated):
        return source
    return replace(source, table=generate(example.name, **arguments), generated=arguments)
