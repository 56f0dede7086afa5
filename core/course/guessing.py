"""Guess which feature wins at a node, before its scores are shown."""

from collections.abc import Collection
from typing import NamedTuple

from ..explain.growth.scores import named_score
from ..induction.candidates import NodeCandidates
from ..induction.search.scoring import NO_SPLIT


class Guess(NamedTuple):
    feature: int
    is_right: bool


def judge(found: NodeCandidates, feature: int) -> Guess:
    """A feature that ties with the winner is right too."""
    return Guess(feature, feature == found.winner or feature in found.tied_features)


def guess_sentence(found: NodeCandidates, guess: Guess, so_far: Collection[Guess]) -> str:
    def scored(feature: int) -> str:
        score = found.scores[feature]
        how = (
            "no allowed split" if score == NO_SPLIT else named_score(found.tree, found.node, score)
        )
        return f"{found.tree.data.features[feature].name} ({how})"

    picked, winner = scored(guess.feature), scored(found.winner)
    if not guess.is_right:
        verdict = f"✕ You picked {picked}, but {winner} wins."
    elif guess.feature == found.winner:
        verdict = f"✓ You are right: {picked} wins."
    else:
        verdict = f"✓ You are right: {picked} ties with {winner}, which the tree takes."
    n_right = sum(other.is_right for other in so_far)
    return f"{verdict} So far you have {n_right} of {len(so_far)} right."
