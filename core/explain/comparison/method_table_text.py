"""The table of methods, and what to read from it."""

import math

import numpy as np

from ...comparison.matching import differ, gap_over_folds
from ...comparison.method_table import FAR, SCALE, FeatureChange, Result
from ...data.dataset import Dataset
from ..ensembles.forest_text import error_name
from ..wording import error_text, figure, percent, series
from .compare_text import spread_text

type Results = dict[str, Result]


def method_table(data: Dataset, plain: Results, change: Results) -> list[list[str]]:
    name, is_regression = error_name(data), data.is_regression
    has_test = not any(math.isnan(result.test_error) for result in plain.values())
    header = ["Method", f"Cross-validated {name} ± SD", *[f"Test {name}"] * has_test]
    header += ["Time to fit", "Time to predict"]
    moved = "Predictions move by" if is_regression else "Predictions changed"
    table = [header + [f"{name[0].upper()}{name[1:]} after the change", moved] * bool(change)]
    for method, result in plain.items():
        row = [method, spread_text(result.fold_errors, is_regression)]
        row += [error_text(result.test_error, is_regression)] if has_test else []
        row += [_time(result.seconds_to_learn), _time(result.seconds_to_answer)]
        if after := change.get(method):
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
    lead = f"Over {len(errors)} folds, {best} has the lowest {error_name(data)}."
    if not close:
        return f"{lead} Its lead over every other method is more than chance alone would give."
    rivals = "every other method" if close == others else series(close)
    return f"{lead} Its lead over {rivals} is small enough to be chance."


def change_sentence(data: Dataset, change: FeatureChange, plain: Results, after: Results) -> str:
    name = data.features[change.feature].name
    done = (
        f"{name} is multiplied by {SCALE:,}."
        if change.kind == "rescale"
        else f"The largest {name} among the training rows is moved up by {FAR} times its range."
    )
    shifts = {method: _shift(data, plain[method], result) for method, result in after.items()}
    moved = sorted(
        (method for method in shifts if shifts[method]), key=lambda method: -shifts[method]
    )
    if not moved:
        return f"{done} No method changes a single prediction."
    most = [f"{method} ({_shift_text(data, shifts[method])})" for method in moved[:2]]
    n_still = len(shifts) - len(moved)
    still = f" It has no effect on {n_still} of the {len(shifts)} methods." * (n_still > 0)
    return f"{done} The predictions change most for {series(most)}.{still}"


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
