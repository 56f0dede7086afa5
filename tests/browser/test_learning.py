"""The Practice and Lessons pages, in Chromium."""

import re

import pytest
from actions import jump, press, step_label
from playwright.sync_api import expect

from benchmarks.harness import choose, settle
from core.course.exercises import make_exercise
from core.course.lessons import lesson_files, read_lesson


def test_drag_a_threshold_group_categories_and_let_the_algorithm_finish(page):
    choose(page, "Data", "Loan default")
    press(page, "Practice", "link")
    choose(page, "Feature", "AnnualIncome")
    box = page.locator(".ts-threshold-track").bounding_box()
    page.mouse.move(box["x"] + box["width"] - 2, box["y"] + 40)
    page.mouse.down()
    expect(page.locator(".ts-children")).to_contain_text("AnnualIncome ≤ 172.5")
    page.mouse.move(box["x"] + 0.245 * box["width"], box["y"] + 40, steps=4)
    expect(page.locator(".ts-gain")).to_contain_text("The gain is 0.120")  # before it is let go
    page.mouse.up()
    settle(page)
    press(page, "Split")
    expect(page.locator(".ts-sentence")).to_contain_text("AnnualIncome ≤ 97.5, and gained 0.120")
    choose(page, "Feature", "MaritalStatus")
    page.locator(".ts-groups").get_by_role("button", name="Single").click()
    expect(page.locator(".ts-children")).to_contain_text("Divorced, Single")
    press(page, "Split")
    press(page, "Finish for me")
    expect(page.locator(".st-key-greedy_tree .node").first).to_be_visible()
    expect(page.locator(".ts-sentence")).to_contain_text("Your tree is finished")


def test_guess_first_on_the_grow_page(page):
    page.locator(".st-key-pace button").first.click()
    page.get_by_text("Guess first").click()
    page.keyboard.press("Escape")
    page.locator(".ts-guesses").get_by_role("button", name="Outlook").click()
    expect(page.locator(".ts-why")).to_contain_text("You are right: Outlook")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".ts-guesses")).to_be_visible()


def test_grow_a_whole_tree_as_an_exercise_and_print_a_worksheet(page, address):
    page.goto(f"{address}/practice?view=Exercises&kind=tree")
    waiting = list(make_exercise("tree", "entropy", 1).questions)
    for place, question in enumerate(waiting):
        page.locator(".ts-options").nth(place).get_by_text(question.right[0], exact=True).click()
        expect(page.locator(".ts-right")).to_have_count(place + 1)
        waiting[place + 1 : place + 1] = question.then.get(question.right[0], [])
    expect(page.get_by_text("You have solved 1 so far.")).to_be_visible()
    press(page, "Worksheet", "radio")
    with page.expect_download() as download:
        press(page, "Answer key")
    assert download.value.path().read_text("utf-8").count("answer key, variant") == 2


@pytest.mark.slow
def test_every_lesson_runs_to_its_end(page):
    press(page, "Lessons", "link")
    for lesson in map(read_lesson, lesson_files().values()):
        for number, step in enumerate(lesson.steps, 1):
            expect(page.locator(".st-key-lesson_step h2")).to_have_text(step.title)
            expect(step_label(page)).to_have_text(f"Step {number} of {len(lesson.steps)}")
            for name in [*step.left, *step.right]:
                drawn = page.locator(f".st-key-lesson_{name}").locator(
                    ".selected, .trace, .hm, p, td, .ts-key, .ts-link"
                )
                expect(drawn.first).to_be_attached()
            expect(page.locator(".ts-problem")).to_have_count(0)
            if number < len(lesson.steps):
                page.keyboard.press("PageDown")
        page.locator(".st-key-lesson_step").get_by_text(
            re.compile("^(Next lesson|Glossary)$")
        ).click()
    expect(page.locator(".ts-glossary")).to_contain_text("weakest link")
    press(page, "6. Overfitting, stopping and pruning")
    jump(page, "End")
    page.get_by_role("button", name="1-SE rule").click()
    settle(page)
    press(page, "Open this in Prune")
    expect(page.locator(".ts-sentence")).to_contain_text("The 1-SE rule picks this tree")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="cross-validated").click()
    expect(opened.value.locator(".ts-hint dt")).to_have_text("cross-validation")
