"""Quick clicks on a slow network: the screen, the address and each download still agree."""

import json
import re

import numpy as np
import pytest
from actions import fetch, press, settle_slowly, step_label, upload
from playwright.sync_api import expect
from tables import dataset

from benchmarks.harness import choose, open_list
from core.export.link import Link
from pages.lessons.stages import set_stage
from pages.state.store import Memo


def expect_the_tree_of_its_address(page, **settings):
    """Grown apart from the server. On a busy machine the last click may still be on its way."""
    for _ in range(10):
        settle_slowly(page)
        cursor = set_stage(Memo(), Link.read(page.url)).cursor
        addressed = {name: getattr(cursor.study.settings, name) for name in settings}
        picture = page.locator(".st-key-tree_view .frame").evaluate("it => it.view.data.token")
        found = addressed, picture, step_label(page).inner_text()
        wanted = settings, cursor.study.token, f"Level {cursor.step} of {cursor.last}"
        if found == wanted:
            break
    assert found == wanted


def test_a_third_file_over_a_refused_second_is_the_one_that_opens(open_tab, network):
    page = open_tab(f"{network.address}/data")
    upload(page, dataset("iris").to_csv(index=False).encode(), "first.csv")
    settle_slowly(page)
    choose(page, "Kind of column 1", "Ordered")
    upload(page, b"name,age,buys\nAnn,30,yes\nLee, Bob,41,no\n", "second.csv")
    expect(page.get_by_role("alert")).to_contain_text("second.csv")
    upload(page, dataset("zoo").to_csv(index=False).encode(), "third.csv")
    settle_slowly(page)
    expect(page.locator(".ts-title")).to_contain_text("third.csv: 101 rows")
    choose(page, "Data", "Your file: first.csv")
    expect(page.locator(".ts-title")).to_contain_text("first.csv: 150 rows")
    expect(page.get_by_role("combobox", name="Kind of column 1")).to_have_value("Ordered")


def test_a_slow_tree_that_is_abandoned_is_not_shown(open_tab, network):
    page = open_tab(f"{network.address}/?data=checkerboard&n_rows=10000&noise=1.0&max_depth=null")
    page.get_by_text("Advanced").click()
    page.get_by_text("Allow oblique splits").click()
    page.wait_for_timeout(400)
    page.get_by_text("Allow oblique splits").click()
    expect_the_tree_of_its_address(page, slanted=False)
    expect(page.get_by_role("switch", name="Allow oblique splits")).not_to_be_checked()


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(2))
def test_settings_and_presses_in_quick_succession_all_count(open_tab, network, seed):
    page, random = (
        open_tab(f"{network.address}/?data=titanic&pace=level"),
        np.random.default_rng(seed),
    )
    for _ in range(12):
        criterion = str(random.choice(["Gini", "Entropy", "CHAID"]))
        page.get_by_role("radio", name=criterion).click()
        page.wait_for_timeout(int(random.integers(250)))
        page.keyboard.press(str(random.choice(["PageDown", "PageUp"])))
        page.wait_for_timeout(int(random.integers(250)))
    expect_the_tree_of_its_address(page, criterion=criterion.lower())
    expect(page.get_by_role("radio", name=criterion)).to_be_checked()


def test_a_press_does_not_take_back_what_a_method_has_just_set(open_tab, network):
    page = open_tab(f"{network.address}/?data=titanic")
    page.get_by_text("Advanced", exact=True).click()
    settle_slowly(page)  # until it has unfolded
    open_list(page.get_by_role("combobox", name="Algorithm"))
    page.get_by_role("option", name="CHAID", exact=True).click()
    for _ in range(12):
        page.keyboard.press("PageDown", delay=30)
    expect_the_tree_of_its_address(page, criterion="chaid", max_depth=None)
    expect(page.get_by_role("spinbutton", name="Maximum depth")).to_have_value("")


def test_a_sheet_and_its_key_have_the_number_that_was_just_typed(open_tab, network):
    page = open_tab(f"{network.address}/practice?view=Worksheet&variants=1")
    page.get_by_text("More options").click()
    for first in (17, 4, 230):
        page.get_by_role("spinbutton", name="First variant").fill(str(first))
        for name in ("Worksheet", "Answer key"):
            variants = re.findall(rb"[Vv]ariant (\d+)", fetch(page, name))
            assert set(variants) == {str(first).encode()}


def test_share_and_its_setup_follow_a_key_press(open_tab, network):
    page = open_tab(f"{network.address}/?data=iris")
    press(page, "Share")
    link = page.get_by_role("textbox", name="A link to this view")
    expect(link).to_have_value(f"{network.address}/?data=iris")
    network.delay = 1.0
    page.keyboard.press("ArrowRight")
    expect(link).to_have_value(f"{network.address}/?data=iris&step=1", timeout=900)
    expect(page).to_have_url(f"{network.address}/?data=iris&step=1", timeout=500)
    network.delay = 0.1
    page.keyboard.press("ArrowRight")
    assert json.loads(fetch(page, "Save this setup"))["places"]["grow"] == {"step": 2}


@pytest.mark.parametrize("delay", [0, 0.1])
def test_a_double_click_makes_one_split(open_tab, network, delay):
    page = open_tab(f"{network.address}/practice?data=iris")
    network.delay, split = delay, page.get_by_role("button", name="Split", exact=True)
    split.dblclick(delay=120)
    settle_slowly(page)
    expect(page.locator(".st-key-standings")).to_contain_text("Yours, 2 leaves")
    network.delay = 0.5
    split.click()
    page.wait_for_timeout(700)  # nothing seems to happen, so one clicks again
    split.click()
    page.wait_for_timeout(1_000)
    settle_slowly(page)
    expect(page.locator(".st-key-standings")).to_contain_text("Yours, 3 leaves")


def test_a_step_straight_after_another_cost_counts(open_tab, network):
    page = open_tab(f"{network.address}/prune?data=moons&max_depth=null")
    page.get_by_role("button", name="Options").click()
    page.get_by_text("Impurity (scikit-learn)").click()
    page.keyboard.press("PageDown")
    settle_slowly(page)
    expect(step_label(page)).to_contain_text("Step 1 of")
    expect(page).to_have_url(re.compile("cost=impurity&step=1$"))


def test_quick_cuts_by_hand_and_a_change_of_page_lose_none(open_tab, network):
    page = open_tab(f"{network.address}/prune?data=titanic&method=by_hand")
    for node in (4, 5, 6):
        page.locator(f"#node-{node}").dispatch_event("click")
    page.get_by_role("link", name="Grow", exact=True).click()
    settle_slowly(page)
    press(page, "Prune", "link")
    expect(step_label(page)).to_have_text("Step 3 of 3")


def test_a_row_deleted_straight_after_another_is_deleted_too(open_tab, network):
    page = open_tab(f"{network.address}/data?data=iris")
    settle_slowly(page)
    grid = page.get_by_test_id("stDataFrame").bounding_box()
    for _ in range(3):
        page.mouse.click(grid["x"] + 15, grid["y"] + 35 + 14)
        page.wait_for_timeout(100)
        page.keyboard.press("Delete")
        page.wait_for_timeout(250)
    expect(page.locator(".ts-title")).to_contain_text("147 rows")


def test_a_field_keeps_the_focus_when_its_value_is_tidied(open_tab, address):
    page = open_tab(f"{address}/predict?data=iris")
    field = page.get_by_role("textbox", name="petal_length")
    field.fill("2.0")
    field.press("Enter")
    settle_slowly(page)  # until the run is over, the old field may stand beside the new
    expect(field).to_have_value("2")
    expect(field).to_be_focused()
