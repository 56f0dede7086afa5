"""A computed number as people read it."""

import math
from collections.abc import Sequence

MOST_DIGITS = 13  # the rest of a mean's digits depend on the order of its sum
_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def figure(value: float, digits: int = 3) -> str:
    """0.940, 0.00412 and 1,729: at least `digits` decimals or significant digits."""
    size = abs(value)
    if size == 0:
        return "0"
    if not 1e-6 <= size < 1e12:
        return f"{'−' if value < 0 else ''}{power_of_ten(math.log(size), digits)}"
    before_point = math.floor(math.log10(size)) + 1
    decimals = (
        digits - before_point if size < 0.1 else max(min(digits, digits + 1 - before_point), 0)
    )
    return f"{value:,.{decimals}f}".replace("-", "−")


def figure_among(value: float, others: Sequence[float]) -> str:
    """`figure`, with the fewest digits that tell `value` from each of some other values."""
    value, *others = (float(f"{it:.{MOST_DIGITS}g}") for it in (value, *others))
    for digits in range(3, MOST_DIGITS + 1):
        text = figure(value, digits)
        if all(text != figure(other, digits) for other in others):
            return text
    return figure(value)


def power_of_ten(log_value: float, digits: int) -> str:
    exponent = math.floor(log_value / math.log(10))
    lead = round(math.exp(log_value - exponent * math.log(10)), digits - 1)
    if lead >= 10:
        lead, exponent = lead / 10, exponent + 1
    return f"{lead:.{digits - 1}f} × 10{str(exponent).translate(_SUPERSCRIPT)}"
