"""The lessons' figures bear out their words, and a teacher's own lesson runs."""

import re
from functools import partial

import pytest
from driver import App
from tables import ROOT

from core.course.glossary import glossary
from core.course.lessons import fill, lesson_files, read_lesson
from core.course.marking import read_number
from core.drawing.markup import paragraph
from core.export.link import Link
from pages.lessons.step import subject_in
from pages.state.store import Memo

LESSONS = {name: read_lesson(path) for name, path in lesson_files().items()}
MEMO = Memo()


def subjects(step, slid=""):
    return partial(subject_in, MEMO, step, Link.read(f"?{slid}").values)


@pytest.mark.parametrize("name", LESSONS)
def test_every_step_fills_in_at_every_stop_and_takes_its_own_answer(name):
    for step in LESSONS[name].steps:
        stops = step.slider.values if step.slider else []
        for slid in [f"{step.slider.key}={str(stop).lower()}" for stop in stops] or [""]:
            text = "".join(piece for piece, _ in step.pieces(subjects(step, slid)))
            assert not re.search(r"[{}\[\]]|undefined|nan\b", text)
        if question := step.ask(subjects(step)):
            assert question.mark(question.key).is_right
    assert any(step.question for step in LESSONS[name].steps)


@pytest.mark.parametrize(
    ("name", "number", "slid", "claim"),
    [
        ("splits", 2, "", "{root.score:Humidity} < {score:Humidity}"),
        ("splits", 4, "", "{score:milk} < {score:animal}"),
        ("splits", 4, "", "{test} < 0.5 < 0.99 < {training}"),
        ("splits", 5, "", "{score:animal} < {best_score}"),
        ("chaid", 3, "", "0.05 < {best_score}"),
        ("chaid", 4, "", "{gini.test} < {test}"),
        ("regression", 4, "", "{highest_prediction} < {highest_target}"),
        ("pruning", 1, "", "{test} < 0.99 < {training}"),
        ("pruning", 2, "max_depth=20", "{test} < 0.8"),
        ("pruning", 2, "max_depth=2", "0.85 < {test}"),
        ("pruning", 4, "", "{one_se_test_error} < {full_test_error}"),
        ("hard", 4, "", "{slanted.leaves} < 5 < {straight.leaves}"),
        ("hard", 2, "inputs=6", "6 < {or.leaves} < 8 < 63 < {leaves}"),
        ("hard", 3, "", "{best_score} < 0.001 < 0.99 < {allowed.training}"),
        ("hard", 5, "", "{score:Switch} < 0.001 < 0.99 < {training} < {leaves} < {greedy.leaves}"),
        ("imbalance", 3, "", "{plain.recall:fraud} < {recall:fraud}"),
        ("imbalance", 3, "", "{precision:fraud} < {plain.precision:fraud} < {test} < {plain.test}"),
        ("forests", 2, "step=50", "{joint_error} < {single_error}"),
        ("forests", 3, "", "{joint_error} < {single_error}"),
        ("prices", 3, "horizon=1", "0.45 < {tree.test} < 0.55"),
        ("prices", 4, "", "0.45 < {test} < 0.55 < 0.7 < {shuffled.test}"),
    ],
)
def test_the_figures_bear_out_the_text(name, number, slid, claim):
    filled = fill(claim, subjects(LESSONS[name].steps[number - 1], slid))
    figures = [read_number(term) for term in filled.split("<")]
    assert figures == sorted(set(figures)), filled


def test_a_lesson_opens_its_tree_on_the_page_that_fits():
    app = App("lessons?lesson=hard&step=2").set("Inputs", 2)
    assert "16 leaves for 16 rows" in app.text
    assert app.query.endswith("lesson=hard&step=2")
    assert app.press("Open this in Grow").tree.n_leaves == 16


def test_terms_point_to_the_glossary_and_its_entries_to_lessons():
    html = paragraph("Its gain ratio, a gain, <b>entropy</b>, entropy and an entropy_2.", "why")
    assert re.findall(r'term=(.*?)"', html) == ["gain%20ratio", "gain", "entropy"]
    assert "<b>" not in html
    assert {term.lesson for term in glossary().values()} == set(LESSONS)
    assert App("lessons?term=gain ratio").text.count(glossary()["gain ratio"].meaning) == 2


@pytest.fixture
def own_lesson(tmp_path, monkeypatch):
    def open_it(text):
        (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
        return App("lessons?lesson=mine")

    monkeypatch.setenv("TREESTEP_LESSONS", str(tmp_path))
    return open_it


EXAMPLE = re.search(r"```toml\n(.*?)```", (ROOT / "docs/lessons.md").read_text("utf-8"), re.S)[1]


def test_the_manuals_example_runs(own_lesson):
    app = own_lesson(EXAMPLE)
    assert "11. Three irises" in app.text
    assert "✓ Right" in app.set("Your answer", "0.67").text


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("{leaves}", "{leafs}", "no figure “leafs”"),
        ("[leaves]", "[twigs]", "no term “twigs”"),
        ('"map"', '"mop"', "no view “mop”"),
        ("data=iris", "data=irises", "“irises” will not do for “data”"),
        ("link =", "lnk =", "lnk"),
        ("[[step]]", "[[step]", "line 3"),
    ],
)
def test_a_fault_in_a_lesson_is_named(own_lesson, old, new, cause):
    assert cause in own_lesson(EXAMPLE.replace(old, new)).text
