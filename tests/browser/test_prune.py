"""The main journeys of the Prune page, in Chromium."""

import pytest
from actions import click_on, enter, press, step_label
from playwright.sync_api import expect

from benchmarks.harness import choose, settle


@pytest.fixture
def prune(page):
    press(page, "Prune", "link")
    press(page, "Open data that overfits")
    expect(page.locator(".ts-sentence")).to_contain_text("Unpruned")
    page.locator(".st-key-errors .point").first.wait_for()
    settle(page)
    return page


def places(page):
    return page.locator(".node .box").evaluate_all(
        "boxes => boxes.map(box => box.getBoundingClientRect()).flatMap(({x, y}) => [x, y])"
    )


def test_step_then_pick_a_tree_and_take_it_to_the_grow_page(prune):
    for part in (".bar", ".frame", ".ts-terms", ".st-key-errors .ts-plot", ".ts-choices"):
        expect(prune.locator(part)).to_be_in_viewport(ratio=0.99)
    before, n_doomed = places(prune), prune.locator(".node.doomed").count()
    prune.keyboard.press("ArrowRight")
    expect(prune.locator(".ts-sentence")).to_contain_text("the weakest link")
    expect(prune.locator(".node.ghost")).to_have_count(n_doomed)
    click_on(prune, prune.locator(".st-key-errors .point").nth(2))
    expect(step_label(prune)).to_contain_text("Step 2 of")
    assert places(prune) == pytest.approx(before, abs=1)
    press(prune, "Alpha and cp", "tab")
    row = prune.locator(".ts-choices tr[data-value='4']")
    enter(prune, "Type an alpha", row.locator("button").inner_text())
    expect(row).to_have_class("chosen ")
    prune.get_by_role("button", name="1-SE rule").click()
    expect(prune.locator(".ts-sentence")).to_contain_text("the 1-SE rule's choice")
    press(prune, "Use it")
    press(prune, "Step through it on Grow", "menuitem")
    expect(prune.locator(".ts-sentence")).to_contain_text("the tree is finished, with 3 leaves")


def test_a_click_cuts_a_node_and_another_restores_it(prune):
    choose(prune, "Pruning method", "By hand")
    prune.locator("#node-2").click()
    expect(prune.locator(".ts-sentence")).to_contain_text("You cut node 2")
    expect(prune.locator("#node-2 .footer")).to_have_text("pruned")
    prune.locator("#node-2").click()
    expect(prune.locator(".node.ghost")).to_have_count(0)
