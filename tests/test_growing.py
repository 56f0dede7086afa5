"""The ways of running the growth loop agree, its trees can be stored, and it can be stopped."""

import copy
import pickle
import threading
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from methods import METHODS, grown, table_for
from tables import random_settings, random_table

from core import Settings, bag, boost, cross_validate, grow, progress, pruning_path
from core.induction import grower
from core.induction.candidates import NodeCandidates
from core.induction.search import chaid, tuned
from core.warm_up import without_waiting


def mixed_table(seed, regression):
    """With numbers and categories on each side of the sizes at which the search changes its way."""
    random = np.random.default_rng(seed)
    table = random_table(seed, regression, n := int(random.choice([40, 300, 900])))
    for size in (9, 14, 90):
        names = pd.Series(random.integers(size, size=n)).map("v{}".format)
        table[f"of {size}"] = names.mask(random.random(n) < random.choice([0, 0.1]))
    return table.assign(whole=random.integers(random.choice([2, 63, 64, 65, 200]), size=n))


def shape_of(tree):
    splits = [tree.splits.split(s) for s in range(len(tree.fallback))]
    return tree.parent.tolist(), tree.stop.tolist(), tree.fallback.tolist(), splits


@pytest.mark.parametrize("criterion", ["gini", "entropy", "error", "mse"])
@pytest.mark.parametrize("seed", range(15))
def test_the_tuned_search_finds_what_the_plain_one_does(seed, criterion, monkeypatch):
    table = mixed_table(seed, criterion == "mse")
    settings = replace(
        random_settings(seed, criterion),
        seed=seed,
        ties=["first", "random"][seed % 2],
        max_features=[None, None, 2][seed % 3],
        class_weight="balanced" if seed % 5 == 0 and criterion != "mse" else None,
    )
    compiled = grow(table, "y", settings)
    assert tuned.suits(compiled.data, settings)
    monkeypatch.setattr(grower, "MOST_CELLS_COMPILED", 0)
    monkeypatch.setattr(tuned, "LEAST_CELLS", 0)
    on_threads = grow(table, "y", settings)
    monkeypatch.setattr(tuned, "suits", lambda data, settings: False)
    assert shape_of(compiled) == shape_of(on_threads) == shape_of(grow(table, "y", settings))


@pytest.mark.parametrize("method", ["chaid", "F"])
@pytest.mark.parametrize("seed", range(4))
def test_a_remembered_merging_is_the_one_worked_out_afresh(seed, method, monkeypatch):
    table = mixed_table(seed, method == "F")
    afresh = grow(table, "y", METHODS[method])
    monkeypatch.setattr(chaid, "MANY", 3)
    remembering = grow(table, "y", METHODS[method])
    assert remembering.search.mergings and shape_of(remembering) == shape_of(afresh)


@pytest.mark.sweep
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("seed", range(4))
def test_the_interpreter_gives_what_compiled_code_does(seed, method, monkeypatch):
    def grown_and_explained():
        tree = grown(method, seed, 14 + 4 * seed)
        scores = [NodeCandidates(tree, node).scores for node in np.flatnonzero(tree.is_present)]
        return shape_of(tree), np.concatenate(scores)

    shape, scores = grown_and_explained()
    monkeypatch.setattr(tuned.is_compiling, "is_set", lambda: True)
    with without_waiting(n_cells=100):
        assert grown_and_explained() == (shape, pytest.approx(scores))


def copies(model):
    return pickle.loads(pickle.dumps(model)), copy.deepcopy(model)


@pytest.mark.parametrize("method", METHODS)
def test_a_tree_can_be_pickled_and_copied(method):
    tree, table = grown(method, 1), table_for(method, 2)
    for twin in copies(tree):
        assert twin.to_text() == tree.to_text()
        assert (twin.predict(table) == tree.predict(table)).all()
        assert len(pruning_path(twin)) == len(pruning_path(tree))


@pytest.mark.parametrize("many", [bag, boost])
@pytest.mark.parametrize("criterion", ["gini", "mse"])
def test_an_ensemble_can_be_pickled_and_copied(many, criterion):
    table = random_table(3, criterion == "mse", 80)
    model = many(table, "y", Settings(criterion, max_depth=2), 5)
    for twin in copies(model):
        assert (twin.predict(table) == model.predict(table)).all()
        assert twin.member(1).to_text() == model.member(1).to_text()


TABLE = random_table(0, n_rows=400)
LONG_WORK = {
    "growth": lambda: grow(TABLE, "y", Settings("gain_ratio")),
    "folds": lambda: cross_validate(pruning_path(grow(TABLE, "y"))),
    "boosting": lambda: boost(TABLE, "y"),
    "forest": lambda: bag(TABLE, "y"),
}


@pytest.mark.parametrize("work", LONG_WORK)
def test_progress_only_rises(work):
    shares = []
    with progress.listening(shares.append):
        LONG_WORK[work]()
    assert shares == sorted(shares) and shares[0] >= 0 and 0.5 < shares[-1] <= 1


def interrupt(share):
    raise KeyboardInterrupt


@pytest.mark.parametrize("work", LONG_WORK)
def test_a_listener_can_stop_the_work(work):
    with pytest.raises(KeyboardInterrupt), progress.listening(interrupt):
        LONG_WORK[work]()


def test_a_long_merging_that_is_called_off_ends_early(monkeypatch):
    random, has_begun, has_ended = np.random.default_rng(0), threading.Event(), threading.Event()
    names = pd.Series(np.arange(120_000) % 40_000).map("z{}".format)
    table = pd.DataFrame({"zip": names, "y": random.normal(size=len(names))})
    merge, n_rounds = chaid._merge_alike, []

    def watched(groups, *rules):
        has_begun.set()
        merge(groups, *rules)
        n_rounds.append(groups.n_rounds[0])
        has_ended.set()

    monkeypatch.setattr(chaid, "_merge_alike", watched)
    with (
        pytest.raises(KeyboardInterrupt),
        progress.listening(lambda share: has_begun.is_set() and interrupt(share)),
    ):
        grow(table, "y", Settings("chaid"))
    assert has_ended.wait(120) and n_rounds[0] < 20_000
