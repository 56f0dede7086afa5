"""The growth and the pruning as one HTML file, painted by the page's own components."""

import json
from importlib.resources import files
from pathlib import Path
from string import Template

from core.drawing.text import for_html
from core.teaching.pruning.trial import Recipe
from core.teaching.steps import Pace

from ..components import component_parts, page_styles
from ..study import Study
from .frames import Frames

COMPONENTS = ("step_bar", "text", "tree_view", "chart")


def lecture_file(study: Study, pace: Pace, recipe: Recipe, with_rows: bool) -> str:
    frames = Frames(study.with_tree(study.tree, ""), with_rows)  # its own caches: this is a thread
    content = {
        "parts": {"Grow": frames.growth(pace), "Prune": frames.pruning(recipe)},
        "pool": list(frames.pool),
        "markup": {name: component_parts(name) | {"js": ""} for name in COMPONENTS},
    }
    scripts = (
        component_parts(name)["js"].replace("export default", "return") for name in COMPONENTS
    )
    source = study.selection.source
    return Template(_read("lecture.html")).substitute(
        title=for_html(source.title),
        credit=for_html(f"Data: {source.example.credit}" if source.example else ""),
        styles=page_styles() + _read("lecture.css"),
        plotly=(files("plotly") / "package_data" / "plotly.min.js").read_text(encoding="utf-8"),
        content=json.dumps(content, separators=(",", ":")).replace("<", "\\u003c"),
        components=",".join(
            f"{name}: (() => {{{script}}})()"
            for name, script in zip(COMPONENTS, scripts, strict=True)
        ),
        player=_read("lecture.js"),
    )


def _read(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")
