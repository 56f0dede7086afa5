"""Cuts that a person chose."""

from collections.abc import Sequence

from ..induction.tree import Tree
from .costs import training_cost
from .path import CutPath, Options, PruningStep, Verdict, list_options, number_cuts


class HandPath(CutPath):
    def __init__(self, tree: Tree, cuts: Sequence[int] = ()) -> None:
        """`cuts` are decision nodes, none of them under an earlier one."""
        self.cuts = list(cuts)
        self.node_cost = training_cost(tree, "errors")
        super().__init__(tree, number_cuts(tree, self.cuts))

    def toggled(self, number: int, node: int) -> "HandPath":
        """From a step: cut a decision node, or restore a node that is cut or lies under a cut."""
        cuts, above = self.cuts[:number], set(self.whole.path(node))
        if above.intersection(cuts):
            return HandPath(self.whole, [cut for cut in cuts if cut not in above])
        return HandPath(self.whole, [*cuts, node] if self.whole.children(node) else cuts)

    def options_at(self, step: PruningStep) -> Options:
        options = list_options(step.tree, step.tree.inner, self.node_cost, Verdict.FREE)
        options.verdict[self.cut_at[options.nodes] == step.number + 1] = Verdict.CUT
        order = options.score.argsort(kind="stable")
        return Options._make(column[order] for column in options)
