"""The main journeys of the Compare and Forest pages, in Chromium."""

import re

from actions import click_on, jump, press, step_label
from playwright.sync_api import expect

from benchmarks.harness import choose, settle


def in_sight(page, *parts):
    for part in parts:
        expect(page.locator(part).first).to_be_in_viewport(ratio=0.95)


def test_step_through_a_forest_ask_about_a_row_and_open_a_member(page):
    press(page, "Forest", "link")
    press(page, "Open data that overfits")
    press(page, "Random forest", "radio")
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    expect(step_label(page)).to_have_text("Tree 3 of 50")
    expect(page.locator(".ts-sentence")).to_contain_text("The vote of 3 trees")
    settle(page)
    in_sight(page, ".ts-draws", ".frame", ".st-key-forest_map", ".st-key-forest_errors .ts-plot")
    click_on(page, page.locator(".st-key-forest_map .point").last)
    expect(page.locator(".st-key-forest_votes")).to_contain_text("A training row")
    expect(page.locator(".st-key-forest_votes .point")).to_have_count(3)
    click_on(page, page.locator(".st-key-forest_votes .point").nth(1))
    expect(step_label(page)).to_have_text("Tree 2 of 50")
    press(page, "Open on Grow")
    expect(page.get_by_text("This is tree 2 of the random forest")).to_be_visible()


def test_two_trees_step_together_and_a_change_regrows_one(page):
    choose(page, "Data", "Titanic passengers")
    press(page, "Compare", "link")
    press(page, "One row changed", "radio")
    expect(page.locator(".node.cut.selected")).to_have_count(2)
    in_sight(page, ".st-key-tree_1 .frame", ".st-key-ranking_1 .ts-chart")
    page.locator(".st-key-tree_1 #node-1").click()
    expect(page.locator(".st-key-tree_0 #node-1")).to_have_class(re.compile("selected"))
    jump(page, "Home")
    expect(page.locator(".node:not(.hidden)")).to_have_count(2)
    page.get_by_role("button", name="Change B").click()
    choose(page, "Method of B", "ID3")
    expect(page.get_by_text("B: ID3; one row changed")).to_be_visible()
