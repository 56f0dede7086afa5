"""A cursor: a visitor's place on a page. Each page's own declares its keys, and so its links."""

from contextlib import suppress
from copy import copy
from functools import cached_property
from importlib import import_module
from typing import Any, Self

from core import Tree
from core.analysis.regions import telling_features
from core.export.link import LARGEST, Link, Steps, Values, pick

from .keys import Form, Key, derived
from .source import Source
from .study import Study

PAGES = ("grow", "prune", "predict", "compare", "forest", "practice", "lessons", "data")
HAND_OVER_TREES = ("prune", "forest")
NO_AXIS = ""

type Axes = tuple[int, int | None]  # across and up


def step_key(default: Any = 0, about: Any = None) -> Key[int]:
    return Key(default, lambda cursor: Steps(cursor.last), about)


def its_tree(cursor: Cursor) -> str:
    return cursor.study.token


def its_rows(cursor: Cursor) -> str:
    return cursor.study.selection.token


class Cursor(Form):
    """It stays with the study that it first saw, so a click lands on the tree it was made on."""

    page: str
    needs_table = True
    opening = "data=play_tennis"  # what it shows a visitor who has chosen and done nothing yet
    selection: tuple[str, ...] = ()  # the keys that a step clears
    step: Key[int]
    first_step = 0

    present = Key(False, any_table=True, any_page=True)

    @cached_property
    def study(self) -> Study:
        return self.source.study

    @property
    def last(self) -> int:
        raise NotImplementedError

    def move(self, move: str | int) -> None:
        """A number counts steps from the first."""
        steps = {"start": 0, "back": self.step - 1, "next": self.step + 1, "end": self.last}
        self.go_to(steps[move] if isinstance(move, str) else self.first_step + move)

    def go_to(self, step: int) -> None:
        """The last step is stored as the end, so a finished tree stays so under new settings."""
        step = max(self.first_step, min(step, self.last))
        if step != self.step:
            for name in self.selection:
                del self[name]
        self.step = LARGEST if self.first_step < step == self.last else step

    def click_tree(self, clicked: int | str) -> None:
        if isinstance(clicked, str):
            self["unfold"] = clicked == "Unfold"
        else:
            self.click_node(clicked)

    def click_node(self, node: int) -> None:
        self["node"] = node

    def fork(self, **values: Any) -> Self:
        """A cursor to move without moving this one."""
        other = copy(self)
        other.source = self.source.fork()
        for name, value in values.items():
            other[name] = value
        return other

    def ahead(self) -> Self:
        """Where Next would lead."""
        other = self.fork()
        other.move("next")
        return other

    @property
    def link(self) -> Link:
        """Empty for a visitor's own table, whose names should not reach a browser's history."""
        values: Values = {}
        if not (self.needs_table and self.source.is_own):
            with suppress(ValueError):  # choices that give no tree have no place in one
                values |= self.source.choices.values() if self.needs_table else {}
                values |= cursor_on(self.page, self.source).values()
        return Link(self.page, values)

    def hand_over(self) -> tuple[Tree, str]:
        """The tree on show, for another page, and how the sentence "This is …" ends."""
        raise NotImplementedError


class BoundaryCursor(Cursor):
    """For a page with a decision boundary. Its axes are named, and hold on every page."""

    def _axis_names(self) -> list[str]:
        return [NO_AXIS, *self.axis_features(self.study.tree)]

    x: Key[str | None] = Key(None, _axis_names, any_page=True)
    y: Key[str | None] = Key(None, _axis_names, any_page=True)

    @property
    def boundary_tree(self) -> Tree:
        """The tree whose favourite features are the axes until others are chosen."""
        return self.study.tree

    @staticmethod
    def axis_features(tree: Tree) -> dict[str, int]:
        return {tree.data.features[place].name: place for place in telling_features(tree)}

    @derived
    def axes(self) -> Axes | None:
        return self.axes_for(self.boundary_tree)

    def axes_for(self, tree: Tree) -> Axes | None:
        """None if no feature fits along an axis."""
        if not (features := self.axis_features(tree)):
            return None
        across = features.pop(self.x or next(iter(features)))
        up = self.y if self.y in (*features, NO_AXIS) else next(iter(features), NO_AXIS)
        return across, features.get(up or NO_AXIS)


class AnyTreeCursor(Cursor):
    """For a page that shows the sidebar's tree, or one that another page has handed over."""

    tree: Key[Any] = Key(None, object, lambda self: self.source.study.token, any_page=True)

    @cached_property
    def study(self) -> Study:
        grown, place = self.source.study, self.tree
        if place is None:
            return grown
        return grown.memo("handed over", repr(place), lambda: self._take(place), most=1)

    def _take(self, place: Any) -> Study:
        tree, origin = self.giver(place).hand_over()
        return self.source.study.with_tree(tree, place, origin)

    def giver(self, place: Any) -> Any:
        """The cursor of the page that handed a tree over, of which `place` is the link."""
        values = place if isinstance(place, dict) else {"page": place}
        page = pick("page", values.get("page", HAND_OVER_TREES[0]), HAND_OVER_TREES)
        return open_place(self.source.fork(), Link(page, values))

    def take_from(self, giver: Cursor) -> None:
        with self.source.store.change("took a tree to another page"):
            self.tree = {"page": giver.page} | giver.values()

    def put_back(self) -> None:
        with self.source.store.change("went back to the tree as grown"):
            del self.tree


def cursor_on(page: str, source: Source) -> Any:
    """A page's cursor is the class named after it, in its package's `cursor` module."""
    return getattr(import_module(f"..{page}.cursor", __package__), f"{page.title()}Cursor")(source)


def open_place(source: Source, link: Link) -> Any:
    """Go to the place that a link names. Pages, lessons and setups all come through here."""
    cursor = cursor_on(link.page, source)
    cursor.write(link.values)
    cursor.check(link.values)
    return cursor
