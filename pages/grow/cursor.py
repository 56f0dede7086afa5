"""A visitor's place on the Grow page."""

from core.course.guessing import Guess, judge
from core.explain.growth.advice import Advice, node_with_same_rows
from core.explain.growth.steps import MOST_LEAVES_IN_SIGHT, Pace, Step
from core.export.link import Between, Values, pick
from core.induction.candidates import NodeCandidates
from core.induction.tree import ROOT

from ..state.cursor import AnyTreeCursor, BoundaryCursor, its_tree, step_key
from ..state.keys import Key, derived

TABS = ("Candidates", "Working", "Rows", "Map", "Level", "Curves")


class GrowCursor(AnyTreeCursor, BoundaryCursor):
    page = section = "grow"
    selection = ("node", "feature", "split")

    pace: Key[Pace] = Key("level", ("level", "node", "line"))
    tab = Key(TABS[0], TABS, any_table=True)
    guess = Key(False, any_table=True)  # a node's scores stay hidden until it has a guess
    step = step_key()
    node: Key[int] = Key(
        lambda self: self.growth.focus, lambda self: self.growth.subtree.is_present, its_tree
    )
    # For these two, None means the winner.
    feature: Key[int | None] = Key(None, lambda self: self.found.order, its_tree)
    split: Key[int | None] = Key(None, lambda self: Between(0, self._n_splits() - 1), its_tree)
    unfold: Key[bool] = Key(lambda self: self.study.tree.n_leaves <= MOST_LEAVES_IN_SIGHT)
    guesses: Key[Values] = Key({}, dict, its_tree)  # the feature picked at each node

    @derived
    def last(self) -> int:
        return self.growth_at(0).last

    @derived
    def growth(self) -> Step:
        return self.growth_at(self.step)

    def growth_at(self, number: int) -> Step:
        study, pace = self.study, self.pace
        return study.memo("growth", (pace, number), lambda: Step(study.tree, pace, number), most=8)

    @property
    def found(self) -> NodeCandidates:
        return self.study.candidates(self.node)

    @property
    def candidate(self) -> tuple[int, int]:
        """The selected feature, and the selected place among its splits."""
        feature, split = self._shown_feature(), self.split
        return feature, self.found.of_feature(feature).best if split is None else split

    def _shown_feature(self) -> int:
        return self.found.order[0] if self.feature is None else self.feature

    def _n_splits(self) -> int:
        return len(self.found.of_feature(self._shown_feature()))

    def judged(self) -> dict[int, Guess]:
        """The guesses so far, by node."""
        study = self.study

        def verdict(node: str, feature: int) -> Guess:
            found = study.candidates(pick("guesses", int(node), study.tree.is_present))
            return judge(found, pick("guesses", feature, found.order))

        return {
            int(guess[0]): study.memo("guess", repr(guess), lambda: verdict(*guess), most=999)  # noqa: B023
            for guess in self.guesses.items()
        }

    def hides(self, node: int) -> bool:
        return self.guess and bool(self.growth.is_open[node]) and str(node) not in self.guesses

    def pick_feature(self, feature: int) -> None:
        if self.hides(self.node):
            with self.source.store.change("guessed a feature"):
                self.guesses = self.guesses | {str(self.node): feature}
                self.choose_feature(feature)

    def move(self, move: str | int) -> None:
        if move == "start" and self.guess and self.guesses:
            with self.source.store.change("cleared your guesses"):
                del self.guesses
                super().move(move)
        super().move(move)

    def set_pace(self, pace: Pace) -> None:
        number, self.pace = self.growth.with_pace(pace).number, pace
        self.go_to(number)

    def click_node(self, node: int, feature: int | None = None) -> None:
        self.node, self.feature, self.split = node, feature, None

    def choose_feature(self, feature: int) -> None:
        self.click_node(self.node, feature)

    def follow(self, advice: Advice) -> None:
        """Change the settings, and stay with the node at the step that splits it."""
        found = self.found
        with self.source.store.change("changed a setting"):
            self.source.choices.update(advice.changes, "")
            changed = GrowCursor(self.source)
            if (node := node_with_same_rows(found, tree := changed.study.tree)) is not None:
                splits_it = changed.growth_at(0).schedule[tree.split_of[node]]
                changed.go_to(max(changed.step, int(splits_it)))
                changed.click_node(node)

    def write(self, values: Values) -> None:
        """`picked` is a short way to give a guess at the selected node.

        In a finished tree, a feature or a split with no node is one of the root's.
        """
        super().write(values)
        if "node" not in values and values.keys() & {"feature", "split"} and self.step == self.last:
            self.node = ROOT
        if values.get("picked") is not None:
            self.guesses = {str(self.node): pick("picked", values["picked"], self.found.order)}

    def values(self) -> Values:
        values = super().values()
        is_ambiguous = values.keys() & {"feature", "split"} and 0 < self.step == self.last
        return values | {"node": self.node} if is_ambiguous else values

    def check(self, values: Values) -> None:
        super().check(values)
        self.judged()
