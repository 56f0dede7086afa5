"""Pruning at the nodes that a person chose."""

from collections.abc import Sequence

from ..induction.tree import Tree
from .costs import training_cost
from .path import NestedPath, Options, PruningStep, Verdict, list_options, one_a_step


class HandPath(NestedPath):
    def __init__(self, tree: Tree, pruned: Sequence[int] = ()) -> None:
        """`pruned` are decision nodes, none of them under an earlier one."""
        self.pruned = list(pruned)
        self.node_cost = training_cost(tree, "errors")
        super().__init__(tree, one_a_step(tree, self.pruned))

    def toggled(self, number: int, node: int) -> HandPath:
        """From a step: prune a decision node, or restore a pruned node or one under it."""
        pruned, above = self.pruned[:number], set(self.whole.path(node))
        if above.intersection(pruned):
            return HandPath(self.whole, [other for other in pruned if other not in above])
        return HandPath(self.whole, [*pruned, node] if self.whole.children(node) else pruned)

    def options_at(self, step: PruningStep) -> Options:
        options = list_options(step.tree, step.tree.inner, self.node_cost, Verdict.FREE)
        options.verdict[self.pruned_at[options.nodes] == step.number + 1] = Verdict.PRUNE
        order = options.score.argsort(kind="stable")
        return Options._make(column[order] for column in options)
