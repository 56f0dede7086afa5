"""Pages that grow many trees work on a sample of a large table."""

from typing import NamedTuple

from core.data.dataset import Dataset
from core.data.samples import at_most

from .study import Study

MOST_ROWS = 5_000
MOST_CELLS = 200_000
LEAST_ROWS = 200


class Sample(NamedTuple):
    training: Dataset
    test: Dataset
    note: str  # says so if they are a sample


def sample_of(study: Study) -> Sample:
    most = max(min(MOST_ROWS, MOST_CELLS // len(study.training.features)), LEAST_ROWS)
    wholes = {"training": study.training, "test": study.test}
    kept = {name: at_most(rows, most, study.settings.seed) for name, rows in wholes.items()}
    sampled = " and ".join(
        f"{kept[name].n_rows:,} of the {rows.n_rows:,} {name} rows"
        for name, rows in wholes.items()
        if kept[name] is not rows
    )
    note = f"To stay quick, this page uses a sample: {sampled}." if sampled else ""
    return Sample(kept["training"], kept["test"], note)
