"""What a lecture file shows at each step, for each node and feature that can be clicked."""

import json
from dataclasses import replace
from typing import Any

from core.teaching.pruning.trial import Recipe
from core.teaching.steps import Pace, Step

from ..choose_axes import usual_axes
from ..components import Slot
from ..cursor import Cursor
from ..grow_scene import grow_scene
from ..node_slots import map_slot, rows_slot, working_slot
from ..prune_cursor import start_pruning
from ..prune_scene import prune_scene
from ..study import Study

MOST_STEPS = 30  # of each part
MOST_FEATURES = 8
MOST_NODES = 63  # that can be clicked; the node that a step is about always can

Frame = dict[str, Any]


class Frames:
    """A frame names its slots' contents by their places in `pool`, so that each is stored once."""

    def __init__(self, study: Study, with_rows: bool) -> None:
        self.study, self.with_rows = study, with_rows
        self.pool: dict[str, int] = {}
        self._features: dict[int, Frame] = {}

    def growth(self, pace: Pace) -> list[Frame]:
        first = Step(self.study.tree, pace, 0)
        first = first if first.last <= MOST_STEPS else Step(first.tree, "level", 0)
        numbers = {*range(min(first.last, MOST_STEPS)), first.last}
        return [self._growing(first.at(number)) for number in sorted(numbers)]

    def pruning(self, recipe: Recipe) -> list[Frame]:
        """Of a long path, the first step and the last ones, which remove the most."""
        cursor = start_pruning(self.study, recipe)
        last, frames = cursor.trial.last, []
        for number in sorted({0, *range(max(last - MOST_STEPS, 0), last + 1)}):
            cursor.go_to(number)
            tabs = ["steps", "change"] + ["nodes"] * bool(cursor.trial.step(number).options)
            scene = {n: s for tab in tabs for n, s in prune_scene(self.study, cursor, tab).items()}
            tree = cursor.trial.step(number).tree
            clickable = tree.inner.tolist() if tree.n_leaves <= MOST_NODES // 2 else []
            nodes = {}
            for node in {*clickable, cursor.node}:
                own = prune_scene(self.study, replace(cursor, clicked=node), "working")
                nodes[node] = self._frame({"prune_working": own["prune_working"]})
            frames.append(
                self._frame(scene) | {"number": number, "node": cursor.node, "nodes": nodes}
            )
        return frames

    def _growing(self, step: Step) -> Frame:
        scene, nodes = grow_scene(self.study, Cursor(step, step.focus)), {}
        for node in map(int, scene["tree_view"].data["cards"]):
            if node in self._features or len(self._features) < MOST_NODES or node == step.focus:
                about = grow_scene(self.study, Cursor(step, node))["about"]
                nodes[node] = self._frame({"about": about}) | self._candidates(step, node)
        if self.with_rows and (axes := usual_axes(step.tree)):
            scene = scene | {"map": map_slot("", step.view, axes)}
        return self._frame(scene) | {"number": step.number, "node": step.focus, "nodes": nodes}

    def _candidates(self, step: Step, node: int) -> Frame:
        """A small node's charts of all its features would add up to its rows."""
        if node not in self._features:
            found, features = self.study.candidates(node), {}
            shows_all = self.with_rows or not self.study.selection.source.is_own
            for feature in found.order[: MOST_FEATURES if shows_all else 1]:
                scene = grow_scene(self.study, cursor := Cursor(step, node, feature))
                slots = {name: scene[name] for name in ("ranking", "detail")}
                features[feature] = self._frame(
                    slots | {"working": working_slot(self.study, cursor)}
                )
            self._features[node] = {"feature": found.order[0], "features": features}
            if self.with_rows:
                self._features[node]["own"] = self._frame({"rows": rows_slot(self.study, node)})
        return self._features[node]

    def _frame(self, slots: dict[str, Slot]) -> Frame:
        return {"slots": {name: self._pooled(slot) for name, slot in slots.items()}}

    def _pooled(self, slot: Slot) -> dict[str, int]:
        texts = {key: json.dumps(value, separators=(",", ":")) for key, value in slot.data.items()}
        return {key: self.pool.setdefault(text, len(self.pool)) for key, text in texts.items()}
