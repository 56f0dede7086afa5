"""A column's summary and the class balance as HTML. `data.css` styles the class names."""

from collections.abc import Mapping, Sequence

from ..explain.column_summary import ColumnSummary
from ..explain.wording import count, percent
from .palette import NEUTRAL, class_colour
from .text import for_html, shorten


def column_html(name: str, summary: ColumnSummary) -> str:
    """The name and a line of text, beside bars that are stacked by class."""
    n_classes, tallest = summary.counts.shape[1] - 1, summary.counts.sum(axis=1).max(initial=1)
    colours = [*map(class_colour, range(n_classes)), NEUTRAL]
    bars = ""
    for bar, counts in zip(summary.bars, summary.counts, strict=True):
        parts = "".join(
            f'<i style="height:{n / tallest:.1%};background:{colour}"></i>'
            for n, colour in zip(counts, colours, strict=True)
            if n
        )
        bars += f'<span title="{for_html(bar)}: {count(counts.sum(), "row")}">{parts}</span>'
    title = f'<b title="{for_html(name)}">{for_html(shorten(name, 48))}</b>'
    words = f"<div>{title}<small>{for_html(summary.text)}</small></div>"
    return f'<div class="ts-column">{words}<div class="ts-bars">{bars}</div></div>'


def guess_html(columns: Mapping[int, tuple[str, ColumnSummary]]) -> str:
    """Features to pick from, each with its bars and no score."""
    buttons = "".join(
        f'<button data-value="{feature:d}">{column_html(*column)}</button>'
        for feature, column in columns.items()
    )
    return f'<div class="ts-guesses">{buttons}</div>'


def balance_html(target: str, names: Sequence[str], counts: Sequence[int]) -> str:
    """One bar, shared out among the classes, over a key with their counts."""
    bar, key, total = "", "", max(sum(counts), 1)
    for place, (name, n) in enumerate(zip(names, counts, strict=True)):
        colour, share = class_colour(place), for_html(percent(n / total))
        bar += f'<i style="flex:{n};background:{colour}" title="{for_html(name)}"></i>'
        key += (
            f'<span title="{for_html(name)}"><i style="background:{colour}"></i>'
            f"{for_html(shorten(name, 24))}: {n:,} ({share})</span>"
        )
    key = f'<div class="ts-key"><b>{for_html(shorten(target, 30))}</b>{key}</div>'
    return f'<div class="ts-balance">{bar}</div>{key}'
