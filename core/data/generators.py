"""Seeded tables whose true pattern is known, so that whatever else a tree learns is noise."""

from collections.abc import Callable

import numpy as np
import pandas as pd

Random = np.random.Generator


def generate(name: str, n_rows: int, noise: float, seed: int) -> pd.DataFrame:
    """`noise` runs from 0, where the pattern is exact, to 1, where little of it is left."""
    table = GENERATORS[name](np.random.default_rng(seed), n_rows, noise)
    return table.round(3)


def moons(random: Random, n: int, noise: float) -> pd.DataFrame:
    angle, lower = random.uniform(0, np.pi, n), random.permutation(n) % 2
    arc = np.array([np.cos(angle), np.sin(angle)])
    points = np.where(lower, np.array([[1], [0.5]]) - arc, arc)
    return _classes(points + random.normal(0, noise, (2, n)), lower, ["upper", "lower"])


def circles(random: Random, n: int, noise: float) -> pd.DataFrame:
    angle, outer = random.uniform(0, 2 * np.pi, n), random.permutation(n) % 2
    points = (1 + outer) * np.array([np.cos(angle), np.sin(angle)])
    return _classes(points + random.normal(0, noise, (2, n)), outer, ["inner", "outer"])


def diagonal(random: Random, n: int, noise: float) -> pd.DataFrame:
    points = random.uniform(0, 1, (2, n))
    return _classes(points, _flip(random, points[1] > points[0], noise), ["below", "above"])


def checkerboard(random: Random, n: int, noise: float) -> pd.DataFrame:
    points = random.uniform(0, 3, (2, n))
    is_odd = np.floor(points).sum(axis=0) % 2 == 1
    return _classes(points, _flip(random, is_odd, noise), ["even", "odd"])


def sine(random: Random, n: int, noise: float) -> pd.DataFrame:
    x = random.uniform(0, 2 * np.pi, n)
    return pd.DataFrame({"x": x, "y": np.sin(x) + random.normal(0, noise, n)})


def _flip(random: Random, labels: np.ndarray, noise: float) -> np.ndarray:
    """A share `noise` of the labels is replaced by a coin toss."""
    return np.asarray(labels ^ (random.random(len(labels)) < noise / 2))


def _classes(points: np.ndarray, labels: np.ndarray, names: list[str]) -> pd.DataFrame:
    classes = pd.Categorical(np.array(names)[labels.astype(int)])
    return pd.DataFrame({"x1": points[0], "x2": points[1], "class": classes})


GENERATORS: dict[str, Callable[[Random, int, float], pd.DataFrame]] = {
    make.__name__: make for make in (moons, circles, diagonal, checkerboard, sine)
}
