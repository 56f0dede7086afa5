"""The table of methods, and what to read from it."""

import math

import numpy as np

from ...comparison.matching import differ, gap_over_folds
from ...comparison.method_table import FAR, SCALE, Result, Upset
from ...data.dataset import Dataset
from ..ensembles.forest_text import error_name
from ..wording import error_text, figure, percent, series
from .compare_text import spread_text

Results = dict[str, Result]


def method_table(data: Dataset, plain: Results, upset: Results) -> list[list[str]]:
    name, is_regression = error_name(data), data.is_regression
    has_test = not any(math.isnan(result.test_error) for result in plain.values())
    header = ["Method", f"Folds' {name} ± SD", *[f"Test {name}"] * has_test]
    header += ["To learn", "To answer a fold"]
    moved = "Answers move by" if is_regression else "Answers changed"
    table = [header + [f"Folds' {name} after", moved] * bool(upset)]
    for method, result in plain.items():
        row = [method, spread_text(result.fold_errors, is_regression)]
        row += [error_text(result.test_error, is_regression)] if has_test else []
        row += [_time(result.seconds_to_learn), _time(result.seconds_to_answer)]
        if after := upset.get(method):
            row.append(error_text(after.fold_errors.mean(), is_regression))
            row.append(_shift_text(data, _shift(data, result, after)))
        table.append(row)
    return table


def method_table_sentence(data: Dataset, results: Results) -> str:
    best, *others = sorted(results, key=lambda method: results[method].fold_errors.mean())
    errors = results[best].fold_errors
    close = [
        method
        for method in others
        if not gap_over_folds(errors, results[method].fold_errors).is_clear
    ]
    lead = f"Over {len(errors)} folds, the lowest {error_name(data)} is that of {best}."
    if not close:
        return f"{lead} Its lead over every other method is more than noise."
    return f"{lead} Within noise of it: {series(close) if close != others else 'all the others'}."


def upset_sentence(data: Dataset, upset: Upset, plain: Results, after: Results) -> str:
    name = data.features[upset.feature].name
    done = (
        f"{name} is multiplied by {SCALE:,}."
        if upset.kind == "rescale"
        else f"The largest {name} among the training rows is moved up by {FAR} times its range."
    )
    shifts = {method: _shift(data, plain[method], result) for method, result in after.items()}
    moved = sorted(
        (method for method in shifts if shifts[method]), key=lambda method: -shifts[method]
    )
    if not moved:
        return f"{done} No method changes a single answer."
    most = [f"{method} ({_shift_text(data, shifts[method])})" for method in moved[:2]]
    n_still = len(shifts) - len(moved)
    still = f" Not moved at all: {n_still} of the {len(shifts)} methods." * (n_still > 0)
    return f"{done} Moved most: {series(most)}.{still}"


def _shift(data: Dataset, before: Result, after: Result) -> float:
    """The share of the answers that change, or for a number their mean distance."""
    differs = differ(before.answers, after.answers)
    distance = np.abs(before.answers - after.answers) if data.is_regression else 1
    return float((differs * distance).mean())


def _shift_text(data: Dataset, shift: float) -> str:
    return "none" if shift == 0 else figure(shift) if data.is_regression else percent(shift)


def _time(seconds: float) -> str:
    milliseconds = 1_000 * seconds
    return f"{milliseconds:,.{0 if milliseconds >= 10 else 1 if milliseconds >= 1 else 2}f} ms"
