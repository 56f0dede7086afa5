"""How each method's score is named and written, as one record each."""

from collections.abc import Callable
from dataclasses import dataclass

from ...induction import methods
from ...induction.search.scoring import TOLERANCE
from ...induction.tree import Tree
from ..wording import figure, p_value
from .node_text import gain_text


@dataclass(frozen=True)
class ScoreWords:
    """In `name`, `aim` and `ranking`, {score} stands for the criterion's name for its score."""

    label: str  # what comes before the figure
    write: Callable[[Tree, int, float, int], str]  # (tree, node, score, digits) to the figure
    name: str = "{score}"
    aim: str = "largest {score}"  # what the winning feature has
    ranking: str = "{score}"  # what the chart of the features is ordered by
    height: str = "gain"  # the axis title in the chart of one feature's splits
    is_chance: bool = False  # the score says nothing about the feature


def _rating_text(tree: Tree, node: int, score: float, digits: int) -> str:
    return figure(score if score > TOLERANCE else 0, digits)


def _p_text(tree: Tree, node: int, score: float, digits: int) -> str:
    return p_value(-score, digits)


def _p_words(name: str) -> ScoreWords:
    ranking = f"{name} (a longer bar is a smaller p)"
    return ScoreWords("p =", _p_text, name, f"smallest {name}", ranking, height="−log₁₀ p")


SCORE_WORDS = {
    methods.LARGEST_GAIN: ScoreWords("gain", gain_text, ranking="best {score}"),
    methods.GAIN_RATIO: ScoreWords(
        "gain ratio", _rating_text, ranking="best {score}", height="gain ratio"
    ),
    methods.C45: ScoreWords(
        "gain ratio", _rating_text, aim="largest {score} (given at least average gain)"
    ),
    methods.CHAID: _p_words("adjusted p"),
    methods.SIMPLE_CHAID: _p_words("p"),
    methods.CORRELATION: ScoreWords("|r| =", _rating_text),
    methods.RANDOM: ScoreWords("random draw", _rating_text, aim="highest {score}", is_chance=True),
}


def score_words(tree: Tree) -> ScoreWords:
    return SCORE_WORDS[tree.settings.method]


def score_text(tree: Tree, node: int, score: float, digits: int = 3) -> str:
    """What a feature competes on, as people know it: for CHAID, a p-value."""
    return score_words(tree).write(tree, node, score, digits)


def named_score(tree: Tree, node: int, score: float) -> str:
    return f"{score_words(tree).label} {score_text(tree, node, score)}"


def candidate_words(tree: Tree) -> ScoreWords:
    """For one feature's splits. A method that rates its features chooses among those by gain."""
    by_gain = ScoreWords("gain", gain_text, name="gain")
    return by_gain if tree.settings.method.rates_features else score_words(tree)


def candidate_score_text(tree: Tree, node: int, score: float) -> str:
    return candidate_words(tree).write(tree, node, score, 3)


def named_candidate_score(tree: Tree, node: int, score: float) -> str:
    return f"{candidate_words(tree).label} {candidate_score_text(tree, node, score)}"
