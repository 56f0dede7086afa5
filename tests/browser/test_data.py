"""The main journeys of the Data page, in Chromium."""

import sys
import time
from pathlib import Path

from actions import press, step_label, upload
from playwright.sync_api import expect
from saving import as_workbook
from tables import ROOT, dataset

from benchmarks.harness import open_list, server, settle


def type_in(page, row, across, text):
    """The grid is a canvas, so a cell is found by its place."""
    grid = page.get_by_test_id("stDataFrame").bounding_box()
    page.mouse.click(grid["x"] + across, grid["y"] + 35 + 28 * row + 14)
    expect(page.locator("td[aria-selected=true]")).to_be_attached()
    page.keyboard.press("Enter")
    field = page.locator("#portal textarea")
    field.fill(text)
    field.press("Enter")
    settle(page)


def test_open_a_workbook_edit_cells_and_undo(page):
    press(page, "Data", "link")
    upload(page, as_workbook({"one": dataset("iris"), "two": dataset("play_tennis")}), "book.xlsx")
    open_list(page.get_by_role("combobox", name="Sheet").last)
    press(page, "two", "option")
    for part in (".ts-balance", ".ts-column >> nth=4", "[data-testid=stDataFrame]"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    type_in(page, 0, 550, "Yes")
    type_in(page, 5, 550, "Maybe")
    expect(page.locator(".ts-key")).to_contain_text("Maybe: 1 (7.1%)No: 3 (21.4%)Yes: 10")
    press(page, "Undo")
    expect(page.locator(".ts-key")).to_contain_text("No: 4 (28.6%)Yes: 10")
    press(page, "Grow", "link")
    expect(page.locator(".ts-sentence")).to_contain_text("4 No and 10 Yes")


def test_no_click_on_the_canvas_is_lost_and_its_tree_can_be_stepped_through(page):
    press(page, "Data", "link")
    press(page, "Draw points", "tab")
    canvas = page.get_by_role("application", name="Canvas").bounding_box()
    for name, across in (("A", 0.3), ("B", 0.7)):
        page.get_by_role("button", name=name, exact=True).click()
        for down in range(1, 13):
            place = canvas["width"] * across, canvas["height"] * down / 15
            page.mouse.click(canvas["x"] + place[0], canvas["y"] + place[1])
    expect(page.locator(".ts-title")).to_have_text("Your points: 24 rows, 3 columns")
    expect(page.locator(".regions rect")).to_have_count(2)
    expect(page.locator(".node.leaf")).to_have_count(2)
    page.get_by_role("application", name="Canvas").focus()
    for key in ["ArrowRight"] * 6 + ["Enter"]:
        page.keyboard.press(key)
    expect(page.locator(".ts-title")).to_have_text("Your points: 25 rows, 3 columns")
    expect(page.locator('.points circle[cx="8"][cy="5"]')).to_have_count(1)
    press(page, "Step through this tree")
    expect(step_label(page)).to_have_text("Level 0 of 1")


def test_two_visitors_keep_their_own_uploads_and_leaving_frees_them(browser, tmp_path):
    command = [sys.executable, str(Path(__file__).with_name("watched_server.py"))]
    env = {"RELEASED": str(tmp_path), "PYTHONPATH": str(ROOT)}
    env["STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL"] = "1"
    with server(command, env) as address, browser.new_context() as context:
        tabs = {name: context.new_page() for name in ("ann", "bob")}
        for name, tab in tabs.items():
            tab.goto(f"{address}/data")
            tab.locator(".ts-column").first.wait_for(timeout=90_000)
            upload(tab, f"x,y\n1,{name}\n2,both\n3,both\n".encode())
        for (name, tab), other in zip(tabs.items(), ("bob", "ann"), strict=True):
            press(tab, "Grow", "link")
            expect(tab.locator(".ts-key").first).to_contain_text(name)
            expect(tab.get_by_text(f"1 {other}")).to_have_count(0)
        assert not list(tmp_path.iterdir())
        tabs["ann"].close()
        deadline = time.monotonic() + 20
        while len(list(tmp_path.iterdir())) < 3 and time.monotonic() < deadline:
            time.sleep(0.2)
        assert {path.name for path in tmp_path.iterdir()} == {"Upload", "DataFrame", "File"}
        press(tabs["bob"], "Next")
        expect(tabs["bob"].locator(".ts-key").first).to_contain_text("bob")
