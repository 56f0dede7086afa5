"""A visitor's place on the Grow page."""

from dataclasses import dataclass, field, replace

from core.induction.candidates import NodeCandidates
from core.teaching.guessing import Guess, judge
from core.teaching.steps import Pace, Step

from .components import step_after


@dataclass
class Cursor:
    """What the Grow page points at. None means the winner."""

    step: Step
    node: int
    feature: int | None = None
    candidate: int | None = None
    unfolded: bool = False
    is_guessing: bool = False  # an open node's scores stay hidden until it has a guess
    guesses: dict[int, Guess] = field(default_factory=dict)  # by node

    @property
    def place(self) -> tuple[object, ...]:
        return (
            self.step.pace,
            self.step.number,
            self.node,
            self.feature,
            self.candidate,
            self.unfolded,
            self.is_guessing and tuple(self.guesses.items()),
        )

    def hides(self, node: int) -> bool:
        return self.is_guessing and bool(self.step.is_open[node]) and node not in self.guesses

    def guess(self, found: NodeCandidates, feature: int) -> None:
        if self.hides(found.node):
            self.guesses[found.node] = judge(found, feature)
            self.choose_node(found.node, feature)

    def ahead(self) -> "Cursor":
        """Where Next would lead."""
        following = self.step.at(self.step.number + 1)
        return replace(self, step=following, node=following.focus, feature=None, candidate=None)

    def candidate_in(self, found: NodeCandidates) -> tuple[int, int]:
        """The selected feature, and the selected place among its candidates."""
        feature = found.order[0] if self.feature is None else self.feature
        return feature, found.of_feature(feature).best if self.candidate is None else self.candidate

    def move(self, move: str) -> None:
        if move == "start":
            self.guesses = {}
        number = step_after(move, self.step.number, self.step.last)
        if number != self.step.number:
            self.go_to(number)

    def show(self, step: Step) -> None:
        self.step = step
        self.choose_node(step.focus)

    def go_to(self, number: int) -> None:
        self.show(self.step.at(number))

    def set_pace(self, pace: Pace) -> None:
        self.show(self.step.with_pace(pace))

    def click_tree(self, clicked: int | str) -> None:
        if isinstance(clicked, str):
            self.unfolded = clicked == "Unfold"
        else:
            self.choose_node(clicked)

    def choose_node(self, node: int, feature: int | None = None) -> None:
        if self.step.view.is_present[node]:  # a click can arrive just after a step back
            self.node, self.feature, self.candidate = node, feature, None

    def choose_feature(self, feature: int) -> None:
        self.choose_node(self.node, feature)

    def choose_candidate(self, candidate: int) -> None:
        self.candidate = candidate
