"""A visitor's place on the Prune page."""

from dataclasses import replace

from core import Tree
from core.comparison.methods import without_limits
from core.data.counts import has_case_weights
from core.data.holdout import LEAST_ROWS
from core.explain.pruning.trial import METHODS, ON_VALIDATION_ROWS, Recipe, Trial, run_trial
from core.explain.wording import leaves
from core.export.link import Between, ListOf, Values
from core.induction.clashes import COUNTING_PRUNINGS
from core.induction.grower import grow_tree
from core.induction.tree import ROOT
from core.pruning.by_hand import HandPath
from core.pruning.cost_complexity import CostComplexityPath
from core.pruning.costs import Cost

from ..state.choices import LEAST_ALPHA
from ..state.cursor import BoundaryCursor, its_tree, step_key
from ..state.keys import Key, derived
from ..state.store import token_of

MOST_UNFOLDED = 32  # leaves; a larger tree opens folded, to stay legible
FEW_LEAVES = 20
BOUNDARY_TAB = "Map"
TABS = {"Nodes": "nodes", "Steps": "steps", "Working": "working", "Before and after": "change"}
ALPHA_TAB = "Alpha and cp"  # in place of Steps


def _its_path(cursor: PruneCursor) -> str:
    return cursor.token


class PruneCursor(BoundaryCursor):
    page = section = "prune"
    selection = ("node",)
    # A sample whose full tree fits the screen, and whose U is easy to see.
    opening = "data=moons&n_rows=100&seed=244&max_depth=null"

    method: Key[str] = Key(lambda self: self._usual_method(), lambda self: self._methods())
    cost: Key[Cost] = Key(Recipe.cost, ("errors", "impurity"))
    folds = Key(10, Between(2, 20))
    cf = Key(Recipe.confidence, Between(0.0001, 0.5))
    raising = Key(Recipe.raising)
    significance: Key[float] = Key(
        lambda self: self.study.settings.alpha_prune, Between(LEAST_ALPHA, 1.0)
    )
    times: Key[int | None] = Key(None, Between(1))
    limit: Key[float | None] = Key(None, Between(0.0))
    tab = Key(BOUNDARY_TAB, (BOUNDARY_TAB, *TABS, ALPHA_TAB), any_table=True)
    cut: Key[list[int]] = Key([], lambda self: ListOf(self.unpruned.split_of >= 0), its_tree)
    step = step_key(about=_its_path)
    node: Key[int | None] = Key(
        None, lambda self: self.trial.step(self.step).tree.is_present, _its_path
    )
    unfold: Key[bool] = Key(
        lambda self: self.trial.path.whole.n_leaves <= MOST_UNFOLDED, about=its_tree
    )

    @property
    def can_hold_out(self) -> bool:
        return self.study.training.n_rows + self.study.test.n_rows >= LEAST_ROWS

    def _usual_method(self) -> str:
        return "chi_square" if self.study.settings.pruning == "chi_square" else Recipe.method

    def _methods(self) -> list[str]:
        study, can_hold_out = self.study, self.can_hold_out
        with_a_file = ON_VALIDATION_ROWS if study.selection.validation else ()
        names = [
            name
            for name in METHODS
            if can_hold_out or name in with_a_file or not METHODS[name].holds_out
        ]
        is_weighted = study.settings.weighs_classes or has_case_weights(study.training)
        if study.training.is_regression or is_weighted:
            return [name for name in names if name not in COUNTING_PRUNINGS]
        return names

    @derived
    def recipe(self) -> Recipe:
        n_folds = min(self.folds, self.study.training.n_rows) if self.can_hold_out else None
        return Recipe(
            self.method,
            self.cost,
            n_folds,
            self.cf,
            self.raising,
            self.times,
            self.limit,
            self.significance,
        )

    @derived
    def token(self) -> str:
        fields = vars(self.recipe).copy()
        if self.method != "chi_square":  # the other methods' tokens are stored without it
            del fields["significance"]
        return token_of(self.study.token, *fields.values())

    @property
    def unpruned(self) -> Tree:
        """The study's tree as it would be with no early stop and no pruning of its own."""
        study = self.study
        if study.tree.cut_back or study.settings.early_stop:
            return study.memo("unpruned", None, lambda: grow_tree(study.training, study.settings))
        return study.tree

    def work_out(self) -> Trial:
        study, recipe, given = self.study, self.recipe, self.study.selection.validation

        def run() -> Trial:
            with study.room_to_regrow():
                return run_trial(self.unpruned, study.test, recipe, given)

        trial = study.memo("trial", recipe, run, most=2)
        if not isinstance(path := trial.path, HandPath):
            return trial
        nodes = self.cut
        return study.memo(
            "by hand", (recipe, *nodes), lambda: replace(trial, path=_prune(path, nodes))
        )

    @derived
    def trial(self) -> Trial:
        return self.work_out()

    @property
    def last(self) -> int:
        return self.trial.last

    @property
    def boundary_tree(self) -> Tree:
        return self.trial.path.whole

    @property
    def selected(self) -> int:
        """The node that was clicked, else the next to go, else the last that went."""
        changed = self.trial.coming(self.step) or self.trial.path.changed_at(self.step)
        return next(node for node in (self.node, *changed, ROOT) if node is not None)

    @derived
    def tabs(self) -> dict[str, str]:
        """By its key, the slot of each table or calculation that this method has."""
        has_alpha = isinstance(self.trial.path, CostComplexityPath)
        tabs = {ALPHA_TAB if has_alpha and it == "Steps" else it: TABS[it] for it in TABS}
        if self.trial.step(self.step).options is None:
            del tabs["Nodes"]
        return tabs

    @property
    def open_tab(self) -> str:
        tabs = self.tabs
        return self.tab if self.tab in (BOUNDARY_TAB, *tabs) else next(iter(tabs))

    @property
    def is_stunted(self) -> bool:
        """Whether the tree is small, and would be larger without the sidebar's stopping rules."""
        whole = self.trial.path.whole

        def grows_further() -> bool:
            deeper = replace(without_limits(whole.settings), max_depth=whole.max_depth + 1)
            return grow_tree(whole.data, deeper).n_leaves > whole.n_leaves

        if whole.n_leaves >= FEW_LEAVES or not self.source.choices.has_limits:
            return False
        return self.study.memo("is stunted", whole.data.n_rows, grows_further)

    def write(self, values: Values) -> None:
        """`picture=Map` asks for the decision boundary, whichever tab the link names."""
        super().write(values | {"tab": BOUNDARY_TAB} if values.get("picture") == "Map" else values)

    def click_node(self, node: int) -> None:
        if isinstance(path := self.trial.path, HandPath):
            with self.source.store.change("pruned the tree by hand"):
                if (nodes := path.toggled(self.step, node).pruned) != self.cut[: self.step]:
                    self.cut = nodes
                    self.go_to(self.last)
        self.node = node

    def hand_over(self) -> tuple[Tree, str]:
        tree, method = self.trial.result(self.step), self.trial.method
        return tree, f"the tree reduced to {leaves(tree.n_leaves)} by {method.pruned_by}"


def _prune(path: HandPath, nodes: list[int]) -> HandPath:
    """One at a time, so that a link's nodes may lie under each other."""
    for node in nodes:
        path = path.toggled(len(path.pruned), node)
    return path
