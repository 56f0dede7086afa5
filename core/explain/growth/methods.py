"""The named methods: what each does differently, and how some settings depart from the nearest."""

from functools import cache
from typing import NamedTuple

from ...data.dataset import Task
from ...induction.criteria import CRITERIA
from ...induction.methods import GAIN_RATIO, LARGEST_GAIN
from ...induction.settings import LIMITS, Settings, presets_for
from ..wording import series


class Preset(NamedTuple):
    title: str
    line: str


C45_BLANKS = "Blanks follow our rule, not C4.5's: each goes down one branch."
METHODS = {
    "cart": Preset("CART", "Two-way splits, by the largest drop in Gini or, for a number, in MSE."),
    "id3": Preset(
        "ID3", "Information gain, with a branch per value, so no category is asked twice."
    ),
    "c4.5": Preset("C4.5 (J48)", f"Gain ratio, then pessimistic pruning. {C45_BLANKS}"),
    "chaid": Preset("CHAID", "Merges values that look alike, and splits only where significant."),
    "chaid-simple": Preset("CHAID, simple", "The two-way split with the smallest p. No merging."),
    "ml4t": Preset(
        "Correlation tree (ML4T)", "The feature most correlated with the target, cut at its median."
    ),
    "random": Preset("Random tree", "A random feature, cut at the mean of two random rows."),
}
CUT_NAMES = {
    "midpoints": "every midpoint",
    "deciles": "deciles",
    "percentiles": "percentiles",
    "median": "the median",
    "random": "the mean of two random rows",
}
# For a setting that differs from a method's: what to say when it is on, and when it is off.
_SWITCHES = {
    "each_value": ("a branch per value", "two groups"),
    "empty_leaves": ("empty leaves", "no empty leaves"),
    "c45_rules": ("C4.5's rules", "the plain ratio"),
    "pruning": ("pruning", "no pruning"),
    "slanted": ("slanted splits", ""),
    "class_weight": ("balanced classes", ""),
    "max_features": ("drawn features", ""),
}
_OTHERS = {
    "other stopping rules": (*set(LIMITS) - {"pruning"}, "allow_zero_gain"),
    "another alpha": ("alpha_merge", "alpha_split"),
    "other pruning options": ("confidence", "subtree_raising"),
    "random ties": ("ties",),
}


@cache
def methods_for(task: Task) -> dict[str, Settings]:
    return {name: Settings(**options) for name, options in presets_for(task).items()}


def identify(settings: Settings, task: Task) -> tuple[str | None, str]:
    """The method that these settings are, or None if they are custom, and a line about them."""
    changes = {name: _changes(settings, preset) for name, preset in methods_for(task).items()}
    kin = {name: _kinship(settings, preset) for name, preset in methods_for(task).items()}
    nearest = min(changes, key=lambda name: (-kin[name], len(changes[name])))
    if not changes[nearest]:
        return nearest, METHODS[nearest].line
    line = f"{METHODS[nearest].title}, but with {series(changes[nearest], 9)}."
    return None, f"{line} {C45_BLANKS}" if settings.method.follows_c45 else line


def _kinship(settings: Settings, preset: Settings) -> int:
    """Whether the two score splits in the same way. The plain ratio counts as a gain."""
    return preset.method == (LARGEST_GAIN if settings.method == GAIN_RATIO else settings.method)


def _changes(settings: Settings, preset: Settings) -> list[str]:
    def differ(*names: str) -> bool:
        return any(getattr(settings, name) != getattr(preset, name) for name in names)

    changes = [CRITERIA[settings.criterion].score_name] * differ("criterion")
    changes += [f"cuts at {CUT_NAMES[settings.cut_rule]}"] * differ("cut_rule")
    switched = [name for name in _SWITCHES if differ(name)]
    if differ("each_value"):  # empty leaves come and go with a branch per value
        switched = [name for name in switched if name != "empty_leaves"]
    changes += [_SWITCHES[name][not getattr(settings, name)] for name in switched]
    return changes + [words for words, names in _OTHERS.items() if differ(*names)]
