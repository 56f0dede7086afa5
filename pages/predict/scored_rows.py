"""The rows that the Predict page can score, with the tree's answers for them."""

from functools import partial
from typing import NamedTuple

import numpy as np
import streamlit as st

from core.analysis.refitting import Fitter, cross_predict
from core.analysis.scores import Scorecard, baseline, scorecard
from core.data.dataset import Dataset
from core.data.features import Feature
from core.data.holdout import fold_rows
from core.export.predictions import rows_to_score
from core.fit import fit

from ..components.progress import progress_bar
from ..state.files import File, Upload
from ..state.second_file import count_like_table, left_out
from ..state.store import token_of
from ..state.study import Study
from .cursor import CROSS_VALIDATED, NEW, TEST, TRAINING, PredictCursor


class ScoredRows(NamedTuple):
    kind: str
    data: Dataset
    card: Scorecard
    baseline: Scorecard
    probabilities: np.ndarray | None = None  # kept only where the trees of folds gave them
    caution: str = ""


def kinds_of_rows(cursor: PredictCursor) -> list[str]:
    tested = [TEST] if cursor.study.test.n_rows else []
    return [*tested, TRAINING, CROSS_VALIDATED, *([NEW] if new_file(cursor) else [])]


def scored_rows(cursor: PredictCursor, kind: str) -> ScoredRows:
    """Raises a ValueError that says why, if these rows cannot be scored."""
    study = cursor.study
    if kind == CROSS_VALIDATED:
        return study.memo("folds", cursor.folds, lambda: _cross_validated(cursor), most=1)
    if kind == NEW:
        key = repr(cursor.new_rows)
        return study.memo("scored new rows", key, lambda: _new(cursor), most=1)
    data = study.test if kind == TEST else study.tree.data
    return study.memo("scored rows", kind, lambda: _scored(study, kind, data))


def token_for(cursor: PredictCursor, scored: ScoredRows) -> str:
    """Names a ranking of these rows by the positive class."""
    rows = {CROSS_VALIDATED: cursor.folds, NEW: cursor.new_rows}.get(scored.kind)
    return token_of(cursor.shown.token, scored.kind, rows, cursor.positive)


def _scored(study: Study, kind: str, data: Dataset) -> ScoredRows:
    return ScoredRows(kind, data, scorecard(study.tree, data), baseline(study.tree.data, data))


def _cross_validated(cursor: PredictCursor) -> ScoredRows:
    study, data = cursor.study, cursor.study.training
    with study.room_to_regrow(), progress_bar("Growing a tree for every fold"):
        found = cross_predict(fitter(study), data, folds_for(cursor, data))
    blind = baseline(study.tree.data, data)
    return ScoredRows(CROSS_VALIDATED, data, found.card, blind, found.probabilities)


def fitter(study: Study) -> Fitter:
    """How to grow the study's tree on other rows."""
    if study.origin:
        raise ValueError(
            "Cross-validation grows the tree again on other rows, and the sidebar's settings would "
            "not give this tree. Press “Back to the tree as grown” to cross-validate that one."
        )
    return partial(fit, settings=study.settings, validation=study.selection.validation)


def n_folds_for(cursor: PredictCursor, data: Dataset) -> int:
    return max(min(cursor.folds, data.n_rows), 2)


def folds_for(cursor: PredictCursor, data: Dataset) -> np.ndarray:
    settings = cursor.study.settings
    return fold_rows(data, n_folds_for(cursor, data), settings.seed, settings.shuffle)


def new_file(cursor: PredictCursor) -> File | None:
    return cursor.source.attached.get((cursor.new_rows or {}).get("file", ""))


def read_new_file(cursor: PredictCursor, file: File) -> Upload:
    """The target is read as text, so that a fault in it cannot keep rows from being predicted."""
    data, given = cursor.study.tree.data, cursor.new_rows or {}
    needed = [
        data.features[feature] for feature in cursor.study.tree.asked_features
    ] or data.features
    target = Feature(data.target_name, "nominal", tuple(data.class_names))
    read = partial(Upload, file, given["answers"], [*needed, target])
    with st.spinner("Reading the file.", show_time=True):
        return cursor.study.memo("new rows", repr(given), read, most=1)


def _new(cursor: PredictCursor) -> ScoredRows:
    file = new_file(cursor)
    assert file is not None
    if (upload := read_new_file(cursor, file)).problem:
        raise ValueError(f"{file.name} has not been read yet. The New rows tab says why.")
    try:
        counted, counted_how = count_like_table(cursor.source.choices, upload.table)
        encoded = rows_to_score(cursor.study.tree, counted)
        if encoded.data.n_rows == 0:
            raise ValueError(left_out(encoded))
    except ValueError as error:
        raise ValueError(f"The rows of {file.name} cannot be scored. {error}") from error
    caution = f"{counted_how} {left_out(encoded)}".strip()
    return _scored(cursor.study, NEW, encoded.data)._replace(caution=caution)
