"""Seeded tables whose true pattern is known, so that whatever else a tree learns is noise."""

from collections.abc import Callable
from string import ascii_uppercase

import numpy as np
import pandas as pd

type Random = np.random.Generator

LOOK_BACK = 60  # the days of prices behind each feature
MOST_HORIZON = 60  # so many more days are always drawn, so that a horizon changes only the labels


def generate(name: str, seed: int, **arguments: float) -> pd.DataFrame:
    """A `noise` runs from 0, where the pattern is exact, to 1, where little of it is left."""
    return GENERATORS[name](np.random.default_rng(seed), **arguments).round(3)


def moons(random: Random, n_rows: int, noise: float) -> pd.DataFrame:
    angle, lower = random.uniform(0, np.pi, n_rows), random.permutation(n_rows) % 2
    arc = np.array([np.cos(angle), np.sin(angle)])
    points = np.where(lower, np.array([[1], [0.5]]) - arc, arc)
    return _classes(points + random.normal(0, noise, (2, n_rows)), lower, ["upper", "lower"])


def circles(random: Random, n_rows: int, noise: float) -> pd.DataFrame:
    angle, outer = random.uniform(0, 2 * np.pi, n_rows), random.permutation(n_rows) % 2
    points = (1 + outer) * np.array([np.cos(angle), np.sin(angle)])
    return _classes(points + random.normal(0, noise, (2, n_rows)), outer, ["inner", "outer"])


def diagonal(random: Random, n_rows: int, noise: float) -> pd.DataFrame:
    points = random.uniform(0, 1, (2, n_rows))
    return _classes(points, _flip(random, points[1] > points[0], noise), ["below", "above"])


def checkerboard(random: Random, n_rows: int, noise: float) -> pd.DataFrame:
    points = random.uniform(0, 3, (2, n_rows))
    is_odd = np.floor(points).sum(axis=0) % 2 == 1
    return _classes(points, _flip(random, is_odd, noise), ["even", "odd"])


def sine(random: Random, n_rows: int, noise: float) -> pd.DataFrame:
    x = random.uniform(0, 2 * np.pi, n_rows)
    return pd.DataFrame({"x": x, "y": np.sin(x) + random.normal(0, noise, n_rows)})


def trend(random: Random, n_rows: int, noise: float) -> pd.DataFrame:
    month = np.arange(1, n_rows + 1)
    return pd.DataFrame(
        {"month": month, "sales": 20 + 80 * month / n_rows + random.normal(0, 20 * noise, n_rows)}
    )


def rare(random: Random, n_rows: int, noise: float, share: float) -> pd.DataFrame:
    """Two clouds, of which one has only a `share` of the rows."""
    is_rare = random.permutation(n_rows) < max(share * n_rows, 2)
    return _classes(is_rare + random.normal(0, noise, (2, n_rows)), is_rare, ["normal", "fraud"])


def any_of(random: Random, inputs: int) -> pd.DataFrame:
    return _truth_table(inputs, lambda n_true: n_true > 0)


def parity(random: Random, inputs: int) -> pd.DataFrame:
    return _truth_table(inputs, lambda n_true: n_true % 2 == 1)


def prices(random: Random, n_rows: int, horizon: int) -> pd.DataFrame:
    """A random walk with calm and wild spells. No feature can tell where it goes next."""
    n_days = LOOK_BACK + n_rows + horizon
    mood = pd.Series(random.normal(0, 3, LOOK_BACK + n_rows + MOST_HORIZON)).ewm(span=80).mean()
    returns = (0.01 * np.exp(mood) * random.normal(size=len(mood)))[:n_days]
    price = 100 * (returns.cumsum() - returns[:LOOK_BACK].sum()).map(np.exp)
    table = pd.DataFrame(
        {
            "day": np.arange(n_days) - LOOK_BACK + 1,
            "price": price,
            "volatility": 100 * returns.rolling(LOOK_BACK).std(),
            "momentum": 100 * price.pct_change(LOOK_BACK),
            "over_average": 100 * (price / price.rolling(LOOK_BACK).mean() - 1),
            "direction": np.where(price.shift(-horizon) > price, 1, -1),
        }
    )
    return table[LOOK_BACK:-horizon].reset_index(drop=True)


def _truth_table(inputs: int, rule: Callable[[np.ndarray], np.ndarray]) -> pd.DataFrame:
    """Every combination of the inputs. `rule` is given the number that are true."""
    bits = (np.arange(2**inputs)[:, None] >> np.arange(inputs)[::-1]) & 1
    cells = np.array(["false", "true"])[np.c_[bits, rule(bits.sum(axis=1))]]
    return pd.DataFrame(cells, columns=[*ascii_uppercase[:inputs], "output"]).astype("category")


def _flip(random: Random, labels: np.ndarray, noise: float) -> np.ndarray:
    """A share `noise` of the labels is replaced by a coin toss."""
    return np.asarray(labels ^ (random.random(len(labels)) < noise / 2))


def _classes(points: np.ndarray, labels: np.ndarray, names: list[str]) -> pd.DataFrame:
    classes = pd.Categorical(np.array(names)[labels.astype(int)])
    return pd.DataFrame({"x1": points[0], "x2": points[1], "class": classes})


GENERATORS: dict[str, Callable[..., pd.DataFrame]] = {
    make.__name__: make
    for make in (moons, circles, diagonal, checkerboard, sine, trend, rare, any_of, parity, prices)
}
