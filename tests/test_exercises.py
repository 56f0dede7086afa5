"""Every exercise is solved again from the table that it prints, with no code from `core`."""

import math
import re
from collections import Counter
from fractions import Fraction
from functools import partial
from itertools import pairwise

import brute_force
import numpy as np
import pytest
from scipy.stats import chi2_contingency

from core.course.exercises import CRITERIA, KINDS, make_exercise
from core.course.marking import number_question, read_number
from core.export.worksheet import worksheet


def columns_of(exercise):
    """(the features by name, the target)."""
    header, *rows = exercise.table
    _, *features, (_, y) = zip(header, np.array(rows).T, strict=True)
    return dict(features), y


def parts_of(column):
    return [column == value for value in np.unique(column)]


def plain_average_gain(y, parts, criterion):
    after = np.mean([brute_force.impurity(y[part], criterion) for part in parts])
    return brute_force.impurity(y, criterion) - after


def tops(scores):
    return {name for name, score in scores.items() if score > max(scores.values()) - 1e-9}


def check_number(question, value, slips, decimals=3):
    assert read_number(question.key) == pytest.approx(value, abs=10**-decimals)
    for digits in (decimals - 1, decimals, 8):
        assert question.mark(f"{value:.{digits}f}").is_right
    assert question.mark(f"{value + 10 / 10**decimals}").slip == "rounding"
    assert set(question.slips) == {*slips, "rounding"}
    for slip, wrong in slips.items():
        assert question.mark(f"{wrong:.{decimals}f}")[::2] == (False, slip)


def check_choice(question, right, slips):
    """Of several slips that give one answer, the first is named."""
    assert right == set(question.key.split(" or "))
    for option in question.options:
        named = next(
            (slip for slip, slip_options in slips.items() if option in slip_options - right), ""
        )
        assert question.mark(option)[::2] == (option in right, named)


def log_slips(bits, criterion):
    slips = {"natural logs": bits / math.log2(math.e), "base 10": bits / math.log2(10)}
    return slips if criterion == "entropy" else {}


def check_impurity(exercise, criterion):
    counts = re.findall(r"(\d+) (Maybe|No|Yes)", exercise.prompt)
    y = [name for n, name in counts for _ in range(int(n))]
    value = brute_force.impurity(y, criterion)
    other = brute_force.impurity(y, "gini" if criterion == "entropy" else "entropy")
    slips = log_slips(value, criterion) or {"not from 1": 1 - value}
    check_number(exercise.questions[0], value, slips | {"sign": -value, "other measure": other})


def check_gain(exercise, criterion):
    features, y = columns_of(exercise)
    parts = parts_of(*features.values())
    value, before = brute_force.gain(y, parts, criterion), brute_force.impurity(y, criterion)
    slips = {"unweighted": plain_average_gain(y, parts, criterion), "sign": -value}
    slips |= {"impurity for gain": before - value, "parent for gain": before}
    check_number(exercise.questions[0], value, slips | log_slips(value, criterion))


def check_feature(exercise, criterion):
    features, y = columns_of(exercise)
    gains, plain = (
        {name: score(y, parts_of(column), criterion) for name, column in features.items()}
        for score in (brute_force.gain, plain_average_gain)
    )
    slips = {"unweighted": tops(plain), "least gain": tops({n: -g for n, g in gains.items()})}
    check_choice(exercise.questions[0], tops(gains), slips)


def check_threshold(exercise, criterion):
    features, y = columns_of(exercise)
    x, question = next(iter(features.values())).astype(float), exercise.questions[0]
    gains, plain = (
        {gap: score(y, [x <= gap[0], x > gap[0]], criterion) for gap in pairwise(np.unique(x))}
        for score in (brute_force.gain, plain_average_gain)
    )
    keys = [float(cut) for cut in re.findall(r"≤ (\S+)", question.key)]
    assert keys == sorted(sum(gap) / 2 for gap in tops(gains))
    for gap in gains:
        is_right = gap in tops(gains)
        for typed in (gap[0], sum(gap) / 2):
            slip = "unweighted" * (gap in tops(plain) and not is_right)
            assert question.mark(f"{typed}")[::2] == (is_right, slip)


def check_chi_square(exercise, criterion):
    counts = np.array([row[1:] for row in exercise.table[1:]], float)
    value, _, df, expected = chi2_contingency(counts, correction=False)
    gaps = abs(counts - expected)
    slips = {"over observed": (gaps**2 / counts).sum(), "not divided": (gaps**2).sum()}
    slips["Yates"] = ((gaps - 0.5).clip(0) ** 2 / expected).sum()
    check_number(exercise.questions[0], value, slips, decimals=2)
    assert exercise.questions[1].mark(f"{df}").is_right
    assert exercise.questions[1].mark(f"{counts.size}").slip == "cells for df"


def check_tree(exercise, criterion):
    features, y = columns_of(exercise)

    def check(question, here):
        if len(set(y[here])) == 1:
            return check_choice(
                question, {f"Predict {y[here][0]}"}, {"needless split": {*features}}
            )
        gain = partial(brute_force.gain, y[here], criterion=criterion)
        best = tops({name: gain(parts_of(column[here])) for name, column in features.items()})
        check_choice(question, best, {"not a leaf": {"Predict No", "Predict Yes"}})
        for name in best:
            for below, value in zip(
                question.then[name], np.unique(features[name][here]), strict=True
            ):
                assert below.text.endswith(f"{name} = {value}, what comes next?")
                check(below, here & (features[name] == value))
        return None

    check(exercise.questions[0], np.ones(len(y), bool))


def check_classify(exercise, criterion):
    tree, row = exercise.tree, dict(zip(*exercise.table, strict=True))

    def follow(takes_left):
        """By the words on the branches."""
        node = 0
        while children := tree.children(node):
            name, sign, rest = tree.conditions(node)[0].split(" ", 2)
            left = (
                row[name] in rest.split(", ")
                if sign == "="
                else takes_left(float(row[name]), float(rest))
            )
            node = children[not left]
        return node

    leaf, slipped = follow(float.__le__), follow(float.__lt__)
    check_choice(exercise.questions[0], {f"Node {leaf}"}, {"on the threshold": {f"Node {slipped}"}})
    check_choice(exercise.questions[1], {("No", "Yes")[tree.counts[leaf].argmax()]}, {})


def check_prune(exercise, criterion):
    tree = exercise.tree

    def leaves(node):
        return [leaf for child in tree.children(node) for leaf in leaves(child)] or [node]

    wrong = tree.counts.min(axis=1).astype(int).tolist()
    added = {n: wrong[n] - sum(wrong[leaf] for leaf in leaves(n)) for n in tree.inner}
    alphas = {f"Node {n}": Fraction(added[n], len(leaves(n)) - 1) for n in added}
    slips = {"not per leaf": tops({f"Node {n}": -added[n] for n in added})}
    right = tops({name: -alpha for name, alpha in alphas.items()})
    check_choice(exercise.questions[0], right, slips | {"strongest link": tops(alphas)})


@pytest.mark.parametrize("kind", KINDS)
def test_the_key_and_each_slip_match_an_independent_solution(kind):
    check, seen = globals()[f"check_{kind.replace('-', '_')}"], Counter()
    for seed in range(500):
        exercise = make_exercise(kind, criterion := CRITERIA[seed % 2], seed)
        check(exercise, criterion)
        assert exercise.solution
        assert len(exercise.table) <= 13
        seen[exercise.prompt, str(exercise.table), exercise.tree and exercise.tree.to_text()] += 1
    assert len(seen) > 150


@pytest.mark.parametrize("typed", ["0.94", "0,940", " .9403 bits", "47/50", "94%", "= 0.94"])
def test_a_number_can_be_typed_in_many_ways(typed):
    assert number_question("", 0.9403, {}).mark(typed).is_right


@pytest.mark.parametrize("typed", ["nan", "1/0", "about 1", "9" * 400, "1e3"])
def test_what_is_no_number_is_neither_right_nor_wrong(typed):
    assert number_question("", 0.9403, {}).mark(typed).is_right is None


def test_a_worksheet_has_its_variants_and_only_the_key_has_answers():
    make = partial(worksheet, "<b>Week 3</b>", list(KINDS), "gini", range(7, 10))
    sheet, key = make(), make(is_key=True)
    assert re.findall(r"variant (\d+)", sheet) == re.findall(r"variant (\d+)", key) == [*"789"]
    assert "<b>" not in sheet
    assert "&lt;b&gt;Week 3" in sheet
    for seed, page in enumerate(key.split("<article>")[1:], 7):
        for kind in KINDS:
            assert f"<b>{make_exercise(kind, 'gini', seed).questions[0].key}</b>" in page


@pytest.mark.parametrize("kind", ["impurity", "gain", "threshold", "chi-square"])
def test_an_answer_is_taken_as_the_key_prints_it(kind):
    for variant in range(1, 16):
        for question in make_exercise(kind, "entropy", variant).questions:
            for answer in question.key.split(" or "):
                for typed in (answer, answer.partition(" (")[0], f"t = {read_number(answer)}"):
                    assert question.mark(typed).is_right, typed


def test_a_named_answer_is_still_marked_by_its_number():
    assert [read_number(it) for it in ("Height ≤ 14", "Height <= 14,5", "χ² = 3.1")] == [
        14,
        14.5,
        3.1,
    ]
    assert [read_number(it) for it in ("Height", "Height 14", "14 (15)")] == [None] * 3
