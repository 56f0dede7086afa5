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
    jump(page, "Home")
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    expect(step_label(page)).to_have_text("Tree 3 of 50")
    expect(page.locator(".ts-sentence")).to_contain_text("The vote of 3 trees")
    settle(page)
    in_sight(page, ".ts-draws", ".frame", ".st-key-forest_map", ".st-key-forest_errors .ts-plot")
    click_on(page, page.locator(".st-key-forest_map .point").last)
    expect(page.locator(".st-key-forest_votes")).to_contain_text("This training row")
    expect(page.locator(".st-key-forest_votes .point")).to_have_count(3)
    click_on(page, page.locator(".st-key-forest_votes .point").nth(1))
    expect(step_label(page)).to_have_text("Tree 2 of 50")
    press(page, "Open on Grow")
    expect(page.get_by_text("This is tree 2 of the random forest")).to_be_visible()


def test_work_out_a_features_importance_and_choose_how_many_are_drawn(open_tab, address):
    page = open_tab(f"{address}/forest?data=iris&trees=10")
    press(page, "Importance", "tab")
    press(page, "sepal_width")
    expect(page.locator(".st-key-forest_importance")).to_contain_text("Shuffle sepal_width")
    in_sight(page, ".st-key-forest_importance table", ".st-key-forest_importance .ts-working")
    press(page, "Features drawn", "tab")
    points = page.locator(".st-key-forest_drawn .point")
    expect(points).to_have_count(8)
    click_on(page, points.nth(2))
    expect(page.locator(".st-key-forest_drawn")).to_contain_text("forest that draws 3 features")
    expect(page).to_have_url(re.compile("drawn=3"))


def test_two_trees_step_together_and_a_change_regrows_one(page):
    choose(page, "Data", "Titanic passengers")
    press(page, "Compare", "link")
    choose(page, "What to compare", "One row changed")
    expect(page.locator(".node.cut.selected")).to_have_count(2)
    in_sight(page, ".st-key-tree_1 .frame", ".st-key-ranking_1 .ts-chart")
    page.locator(".st-key-tree_1 #node-1").click()
    expect(page.locator(".st-key-tree_0 #node-1")).to_have_class(re.compile("selected"))
    jump(page, "Home")
    expect(page.locator(".node:not(.hidden)")).to_have_count(2)
    page.get_by_role("button", name="Change B").click()
    choose(page, "Algorithm of B", "ID3")
    expect(page.get_by_text("B: ID3; one row changed")).to_be_visible()


def test_on_a_phone_no_control_runs_off_and_a_scrolling_table_takes_the_keyboard(page):
    page.set_viewport_size({"width": 390, "height": 800})
    address = page.url.split("?")[0].rsplit("/", 1)[0]
    for link in ("forest?data=iris&trees=5", "compare?data=penguins&tab=Disagreement"):
        page.goto(f"{address}/{link}")
        page.locator(".ts-plot .point").first.wait_for()
        settle(page)  # the chart is drawn before the controls under it
        controls = page.locator("[class*=st-key-page_]").locator("button, input")
        expect(
            controls.nth(8)
        ).to_be_attached()  # Streamlit fetches a widget's code when it is used
        edges = controls.evaluate_all("all => all.map(it => it.getBoundingClientRect().right)")
        assert len(edges) > 8 and max(edges) <= 390
    table = page.get_by_role("region", name="The rows on which the trees disagree")
    table.focus()
    expect(table).to_be_focused()
