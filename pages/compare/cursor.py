"""A visitor's place on the Compare page: which trees, and where in them."""

from dataclasses import asdict
from typing import Any

from core import Tree
from core.analysis.regions import telling_features
from core.comparison.method_table import Kind
from core.explain.growth.steps import Step
from core.export.link import Between, ListOf, Values, pick
from core.induction.tree import ROOT

from ..state.cursor import BoundaryCursor, step_key
from ..state.keys import Key, derived
from ..state.store import token_of
from .pair import SharedRows, TreePair
from .sides import CRITERIA_QUESTION, LETTERS, QUESTIONS, Side, menus, usual_questions

TREES, BOUNDARIES, SCORES, ALL_METHODS = TABS = ("Trees", "Disagreement", "Scores", "All methods")


def _its_task(cursor: CompareCursor) -> str:
    return cursor.study.selection.task


def _its_pair(cursor: CompareCursor) -> str:
    return cursor.token


class CompareCursor(BoundaryCursor):
    page = section = "compare"
    # A draw of training rows on which Gini and entropy choose different features at the root.
    opening = "data=penguins&seed=7&max_depth=2"

    def _usual_question(self) -> str | None:
        if self.a is not None or self.b is not None:
            return None
        return CRITERIA_QUESTION if "pair" in self else self.rows.opening_question

    tab = Key(TREES, TABS, any_table=True)
    # How the visitor's own two sides differ from the sidebar. They show while no question does.
    a: Key[Values | None] = Key(None, dict, _its_task)
    b: Key[Values | None] = Key(None, dict, _its_task)
    question: Key[str | None] = Key(_usual_question, tuple(QUESTIONS))
    pair = Key("AB", ("AB", "AC", "BC"))
    step = step_key(lambda self: self.trees.opening_level, _its_pair)
    nodes: Key[list[int]] = Key([], ListOf(Between(0)), _its_pair)  # none: the first divergence
    unfold = Key(False)
    upset: Key[Kind | None] = Key(None, ("rescale", "outlier"))
    column: Key[str | None] = Key(
        lambda self: next(iter(self.numbers), None), lambda self: list(self.numbers)
    )

    @derived
    def sides(self) -> list[Side]:
        task = self.study.selection.task
        if self.question:
            return usual_questions(task)[self.question]
        allowed = menus(task) | {"limit": Between(1), "row": Between(1)}
        return [_side(changes or {}, allowed) for changes in (self.a, self.b)]

    @property
    def letters(self) -> str:
        """Of the two sides on show."""
        return self.pair if len(self.sides) > 2 else "AB"

    @property
    def shown_sides(self) -> list[Side]:
        return [self.sides[LETTERS.index(letter)] for letter in self.letters]

    @derived
    def token(self) -> str:
        return token_of(self.study.token, self.letters, [*map(_changes, self.shown_sides)])

    @property
    def rows(self) -> SharedRows:
        return self.study.memo("shared rows", None, lambda: SharedRows(self.study))

    def work_out(self) -> TreePair:
        def grow() -> TreePair:
            scored_trees = [self.rows.scored_tree(side) for side in self.shown_sides]
            return TreePair(self.study, self.rows, self.letters, scored_trees, self.token)

        return self.study.memo("pair", self.token, grow, most=2)

    @derived
    def trees(self) -> TreePair:
        return self.work_out()

    @property
    def last(self) -> int:
        return self.trees.last

    @property
    def boundary_tree(self) -> Tree:
        return self.trees.studies[0].tree

    @derived
    def growths(self) -> list[Step]:
        return [Step(study.tree, "level", 0).at(self.step) for study in self.trees.studies]

    @derived
    def selected(self) -> tuple[int, ...]:
        """A node of each tree, or as near to it as this level has come."""
        divergence, trees = (
            self.trees.first_divergence,
            [study.tree for study in self.trees.studies],
        )
        wanted = (
            self.nodes if self._has_nodes() else divergence.nodes if divergence else (ROOT, ROOT)
        )
        paths = (tree.path(node) for tree, node in zip(trees, wanted, strict=True))
        return tuple(path[: self.step + 1][-1] for path in paths)

    def _has_nodes(self) -> bool:
        present = [study.tree.is_present.nonzero()[0] for study in self.trees.studies]
        return len(self.nodes) == 2 and all(self.nodes[side] in present[side] for side in (0, 1))

    @property
    def numbers(self) -> dict[str, int]:
        """The numeric features by name, those that the tree asks most first."""
        features, ranked = self.study.training.features, telling_features(self.study.tree)
        return {features[it].name: it for it in ranked if features[it].kind == "number"}

    def click_side(self, side: int, clicked: int | str) -> None:
        """The other tree follows, if it has the same node."""
        if isinstance(clicked, str):
            self.click_tree(clicked)
            return
        twin = self.trees.match.twin(side, clicked)
        other = int(self.selected[1 - side] if twin is None else twin)
        self.nodes = [other, clicked] if side else [clicked, other]

    def change_side(self, place: int, field: str, value: object) -> None:
        """A change leaves the usual question, and keeps the two trees on show."""
        sides = self.shown_sides
        sides[place] = sides[place].with_choice(field, value)
        with self.source.store.change("changed a tree of the comparison"):
            self.a, self.b = map(_changes, sides)
            del self.question

    def values(self) -> Values:
        """A question that was chosen is named even if it is the usual one, which `pair` moves."""
        is_chosen = ("question" in self or "pair" in self) and self.question is not None
        return ({"question": self.question} if is_chosen else {}) | super().values()

    def check(self, values: Values) -> None:
        super().check(values)
        self.sides  # noqa: B018 (it checks what `a` and `b` hold)
        if self.nodes and not self._has_nodes():
            raise ValueError("“nodes” must name one node of each tree.")


def _side(changes: Values, allowed: dict[str, Any]) -> Side:
    given = {name: it for name, it in changes.items() if name in allowed and it not in ("", None)}
    return Side(**{name: pick(name, value, allowed[name]) for name, value in given.items()})


def _changes(side: Side) -> Values:
    return {name: value for name, value in asdict(side).items() if value != getattr(Side, name)}
