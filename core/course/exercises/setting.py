"""What an exercise is made of: a theme, made-up rows, and the tree that they give."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ...data.dataset import Dataset
from ...data.features import Feature
from ...explain.growth.calculation import Section
from ...induction.candidates import NodeCandidates
from ...induction.grower import grow_tree
from ...induction.settings import Settings
from ...induction.tree import ROOT, Tree
from ..marking import Question

CLASSES = np.array(["No", "Yes"], object)


@dataclass(frozen=True)
class Exercise:
    prompt: str
    questions: list[Question]
    solution: list[Section]
    table: Sequence[Sequence[str]] = ()  # the first row is its header
    tree: Tree | None = None  # to be shown with the prompt
    solved: Tree | None = None  # to be shown with the solution


class Theme(NamedTuple):
    target: str
    categories: dict[str, str]  # each with its categories
    number: str
    span: range


THEMES = (
    Theme(
        "Picnic",
        {"Sky": "Clear Cloudy Wet", "Wind": "Calm Gusty", "Day": "Weekday Weekend"},
        *("Degrees", range(8, 32)),
    ),
    Theme(
        "Edible",
        {"Cap": "Brown Red White", "Smell": "Mild Sharp", "Gills": "Broad Narrow"},
        *("Height", range(2, 22)),
    ),
    Theme(
        "Late",
        {"Carrier": "Air Rail Road", "Size": "Large Small", "Season": "Summer Winter"},
        *("Distance", range(20, 500, 20)),
    ),
    Theme(
        "Spam",
        {"Sender": "Known List New", "Links": "Few Many", "Sent": "Day Night"},
        *("Words", range(10, 250, 10)),
    ),
)


class Setting(NamedTuple):
    random: np.random.Generator
    theme: Theme
    criterion: str

    @property
    def categories(self) -> list[Feature]:
        by_feature = self.theme.categories
        return [
            Feature(name, "nominal", tuple(categories.split()))
            for name, categories in by_feature.items()
        ]

    @property
    def number(self) -> Feature:
        return Feature(self.theme.number, "number")

    def draw_rows(self, features: Sequence[Feature], n_rows: int, noise: float) -> Dataset:
        """Each feature pulls the class one way or the other. `noise` blurs that."""
        random, columns = self.random, []
        pull = random.normal(0, noise, n_rows)
        for feature in features:
            choices = range(len(feature.categories)) if feature.is_category else self.theme.span
            may_repeat = feature.is_category or n_rows > len(choices)
            places = random.choice(len(choices), n_rows, replace=may_repeat)
            effects = random.normal(size=3)  # a number has one for each third of its span
            pull += effects[places if feature.is_category else 3 * places // len(choices)]
            columns.append(np.array(choices)[places])
        return self.dataset(
            features, np.array(columns), pull > np.median(pull) + random.normal(0, 0.3)
        )

    def dataset(
        self,
        features: Sequence[Feature],
        values: np.ndarray,
        labels: np.ndarray,
        classes: np.ndarray = CLASSES,
    ) -> Dataset:
        n_rows = len(labels)
        columns = tuple(features), values.astype(float), self.theme.target
        return Dataset(*columns, classes, labels.astype(float), np.ones(n_rows), np.arange(n_rows))

    def grow(self, data: Dataset, **changes: Any) -> Tree:
        defaults: dict[str, Any] = {"criterion": self.criterion, "categories": "each_value"}
        return grow_tree(data, Settings(**defaults | changes))

    def root(self, data: Dataset, **changes: Any) -> NodeCandidates:
        return NodeCandidates(self.grow(data, max_depth=0, **changes), ROOT)


def rows_table(data: Dataset) -> list[list[str]]:
    header = ["Row", *(feature.name for feature in data.features), data.target_name]
    return [header] + [
        [
            f"{row + 1}",
            *map(Feature.show, data.features, values, strict=True),
            data.class_names[int(label)],
        ]
        for row, (values, label) in enumerate(zip(data.values.T, data.target, strict=True))
    ]
