"""The sliders of an example that is generated."""

from dataclasses import replace

import streamlit as st

from core.data.generators import generate

from .source import Source

SIZES = [20, 50, 100, 150, 200, 300, 400, 600, 1_000, 2_000, 5_000, 10_000]


def choose_generated(source: Source) -> Source:
    """The source, with its table made afresh if it has a generator whose sliders have moved."""
    example = source.example
    if example is None or not example.generated:
        return source
    opening, token = source.generated or example.generated, source.token
    seed = st.session_state.get(f"seed-{token}", source.settings.seed)
    left, right = st.columns(2)
    arguments = {
        "n_rows": left.select_slider("Rows", SIZES, opening["n_rows"], key=f"rows-{token}"),
        "noise": right.slider("Noise", 0.0, 1.0, opening["noise"], 0.05, key=f"noise-{token}"),
        "seed": example.generated["seed"] + seed,
    }
    if arguments == opening:
        return source
    return replace(source, table=generate(example.name, **arguments), generated=arguments)
