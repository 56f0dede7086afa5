"""Links, saved setups, presenting and the lecture file, in Chromium."""

import re

import pytest
from actions import press, step_label, upload
from playwright.sync_api import expect
from tables import awkward_table, random_table

from benchmarks.harness import PROJECTOR, choose, settle


def download(page, name, path):
    with page.expect_download() as started:
        page.get_by_role("button", name=name).click()
    started.value.save_as(path)
    return path


def test_the_address_follows_a_clicker_and_reopens_the_view(page):
    choose(page, "Data", "Titanic passengers")
    small, n_visits = page.locator(".ts-sentence").bounding_box(), page.evaluate("history.length")
    press(page, "Present")
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    assert page.locator(".ts-sentence").bounding_box()["height"] > 1.1 * small["height"]
    for key in ("PageDown", "PageDown", "PageDown", "PageUp"):
        page.keyboard.press(key)
    settle(page)
    page.locator("#node-1").click()
    expect(page).to_have_url(re.compile(r"\?data=titanic&present=true&step=2&node=1$"))
    assert page.evaluate("history.length") == n_visits
    page.reload()
    expect(page.locator(".ts-title")).to_contain_text("Node 1: sex = female")
    expect(step_label(page)).to_have_text("Level 2 of 3")
    expect(page.locator(".ts-key").first).to_be_in_viewport(ratio=0.99)
    expect(page.get_by_role("button", name="Leave")).to_be_visible()  # Escape is its shortcut
    settle(page)
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("stSidebar")).to_be_visible()


@pytest.mark.slow
def test_a_saved_setup_brings_back_an_upload_at_its_step(page, address, tmp_path):
    upload(page, random_table(1, n_rows=200).to_csv(index=False).encode())
    press(page, "Entropy", "radio")
    press(page, "Next")
    sentence = page.locator(".ts-sentence").inner_text()
    press(page, "Share")
    saved = download(page, "Save this setup", tmp_path / "setup.json")
    page = page.context.new_page()
    page.goto(address)
    press(page, "Share")
    page.get_by_test_id("stPopoverBody").locator("input[type=file]").set_input_files(saved)
    expect(page.locator(".ts-sentence")).to_have_text(sentence)


def test_the_lecture_file_steps_with_the_network_off(page, browser, tmp_path):
    table = awkward_table().assign(secret=[f"person {n}" for n in range(30)])
    upload(page, table.to_csv(index=False).replace("a_b_c", "</script>").encode())
    press(page, "It names the columns")
    expect(page.locator(".ts-key").first).to_contain_text("</script>")
    press(page, "Next")
    sentence = page.locator(".ts-sentence").inner_text()
    press(page, "Share")
    lecture = download(page, "Download a lecture", tmp_path / "lecture.html")
    assert not re.search(r"person 1|row \d+: |\"slots\":\{\"rows\"", lecture.read_text("utf-8"))
    with browser.new_context(viewport=PROJECTOR, offline=True) as context:
        tab, faults = context.new_page(), []
        tab.on("pageerror", lambda error: faults.append(error))
        tab.on("request", lambda request: faults.append(request.url))
        tab.goto(lecture.as_uri())
        tab.keyboard.press("PageDown")
        expect(tab.locator(".ts-sentence")).to_have_text(sentence)
        tab.locator("#node-0").click()
        expect(tab.locator(".st-key-ranking .yaxislayer-above")).to_contain_text("</script>")
        tab.get_by_role("button", name="Calculation").click()
        expect(tab.locator(".ts-working")).to_contain_text("Subtract")
        tab.get_by_role("button", name="Prune", exact=True).click()
        tab.keyboard.press("End")
        expect(tab.locator(".ts-sentence")).to_contain_text("now has 1 leaf")
        expect(tab.locator(".node.ghost").first).to_be_attached()
        assert faults == [lecture.as_uri()]
