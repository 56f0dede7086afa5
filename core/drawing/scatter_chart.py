"""A regression tree's predictions against the actual values."""

import numpy as np

from ..analysis.scores import Scorecard
from ..explain.wording import count, figure
from .figures import Figure, axis, make_figure, margins
from .palette import NEUTRAL, NUMBER

MOST_POINTS = 2_000


def scatter_chart(card: Scorecard, target_name: str) -> Figure:
    """Each leaf makes one level stripe. A perfect prediction lies on the diagonal."""
    rows = np.random.default_rng(0).permutation(len(card.actual))[:MOST_POINTS]
    x, y = card.actual[rows], card.predicted[rows]
    ends = [float(min(x.min(), y.min())), float(max(x.max(), y.max()))]
    diagonal = {"mode": "lines", "x": ends, "y": ends, "hoverinfo": "skip"}
    points = {
        "mode": "markers",
        "x": x.tolist(),
        "y": y.tolist(),
        "marker": {"color": NUMBER, "size": 8 if len(rows) < 500 else 5, "opacity": 0.6},
        "hovertemplate": "actual %{x:.4g}, predicted %{y:.4g}<extra></extra>",
    }
    return make_figure(
        [
            {"type": "scatter", "line": {"color": NEUTRAL, "dash": "dash"}} | diagonal,
            {"type": "scatter"} | points,
        ],
        description=_description(card, target_name),
        margin=margins(56, 8, 4, 42),
        xaxis=axis(f"actual {target_name}", showgrid=True),
        yaxis=axis("predicted", showgrid=True, automargin=True),
    )


def _description(card: Scorecard, target_name: str) -> str:
    actual, predicted = (
        f"from {figure(values.min())} to {figure(values.max())}"
        for values in (card.actual, card.predicted)
    )
    return (
        f"A scatter plot of predicted against actual {target_name} for "
        f"{count(len(card.actual), 'row')}. The actual values run {actual}, and the predictions "
        f"{predicted}. The RMSE is {figure(card.rmse)}."
    )
