"""A pruning step on the picture of the whole tree, so that nothing moves."""

from dataclasses import replace

from ..explain.pruning.tables import node_footers
from ..explain.pruning.trial import Trial
from ..induction.tree import Tree
from .cards import Card, folded, node_card
from .folding import Window


def backdrop(trial: Trial, number: int) -> Tree:
    """The tree to lay out: the whole one, with the rows that raising has moved so far."""
    whole, tree = trial.path.whole_at(number), trial.step(number).tree
    return whole if tree.summary is whole.summary else replace(whole, summary=tree.summary)


def pruning_cards(trial: Trial, number: int, window: Window) -> dict[int, Card]:
    whole, tree = trial.path.whole_at(number), trial.step(number).tree
    coming = trial.coming(number)
    stays = trial.step(number + 1).tree.is_present if coming else tree.is_present
    footers, unfolded = node_footers(trial, number, window.nodes), dict(window.children)
    above_the_living = {
        ancestor for n in window.nodes if tree.is_present[n] for ancestor in whole.path(n)
    }
    cards = {}
    for node in window.nodes:
        if not tree.is_present[node]:
            mark = "bypassed" if node in above_the_living else "ghost"
            cards[node] = node_card(whole, node)._replace(mark=mark)
            continue
        card = node_card(tree, node)
        card = card._replace(footer=footers.get(node, card.footer))
        card = card if node in unfolded else folded(card, tree.leaves_under[node])
        is_cut = node in coming and card.state != "leaf"
        cards[node] = card._replace(mark="cut" if is_cut else "" if stays[node] else "doomed")
    return cards
