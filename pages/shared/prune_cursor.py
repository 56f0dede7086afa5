"""A visitor's place on the Prune page."""

import secrets
from dataclasses import dataclass, field, replace

from core.induction.growth import grow_tree
from core.induction.tree import ROOT
from core.pruning.by_hand import HandPath
from core.pruning.path import Progress
from core.teaching.pruning.trial import Recipe, Trial, run_trial

from .components import step_after
from .study import Study

MOST_UNFOLDED = 32  # leaves; a larger tree opens folded, to stay legible


@dataclass
class PruneCursor:
    trial: Trial
    grown: str  # the token of the study that the trial started from
    number: int = 0
    clicked: int | None = None
    unfolded: bool = True
    token: str = field(default_factory=lambda: secrets.token_hex(4))

    @property
    def opens_unfolded(self) -> bool:
        return self.trial.path.whole.n_leaves <= MOST_UNFOLDED

    @property
    def node(self) -> int:
        """The selected node: the one clicked, else the next to go, else the last that went."""
        if self.clicked is not None:
            return self.clicked
        changed = self.trial.coming(self.number) or self.trial.path.changed_at(self.number)
        return changed[0] if changed else ROOT

    @property
    def place(self) -> tuple[object, ...]:
        cuts = self.trial.path.cuts if isinstance(self.trial.path, HandPath) else []
        return self.token, self.number, self.node, self.unfolded, *cuts

    def ahead(self) -> "PruneCursor":
        return replace(self, number=self.number + 1, clicked=None)

    def move(self, move: str) -> None:
        self.go_to(step_after(move, self.number, self.trial.last))

    def go_to(self, number: int) -> None:
        if number != self.number:
            self.number, self.clicked = min(number, self.trial.last), None

    def choose_node(self, node: int) -> None:
        is_present = self.trial.step(self.number).tree.is_present
        if node < len(is_present) and is_present[node]:
            self.clicked = node

    def click_tree(self, clicked: int | str) -> None:
        if isinstance(clicked, str):
            self.unfolded = clicked == "Unfold"
            return
        if isinstance(path := self.trial.path, HandPath):
            self.trial = replace(self.trial, path=path.toggled(self.number, clicked))
            self.number, self.clicked = self.trial.last, None
        self.choose_node(clicked)


def start_pruning(
    study: Study, recipe: Recipe, progress: Progress = lambda share: None
) -> PruneCursor:
    """From the study's tree as it would be with no early stop and no pruning of its own."""
    tree = study.tree
    if tree.cut_back or study.settings.early_stop:
        tree = grow_tree(study.training, study.settings)
    cursor = PruneCursor(run_trial(tree, study.test, recipe, progress), study.token)
    cursor.unfolded = cursor.opens_unfolded
    return cursor
