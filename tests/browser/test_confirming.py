"""The confirmation of an upload, in a browser."""

from actions import press, upload
from inspection import illegible_text
from playwright.sync_api import expect
from tables import dataset

from benchmarks.harness import choose


def test_the_confirmation_leaves_the_step_bar_and_the_tree_in_view(page):
    upload(page, dataset("titanic").head(200).to_csv(index=False).encode())
    choose(page, "How to test", "Use a second file")
    expect(page.get_by_role("button", name="Next", exact=True)).to_be_in_viewport(ratio=1)
    expect(page.locator(".st-key-tree_view")).to_be_in_viewport(ratio=1)
    assert illegible_text(page) == []
    press(page, "Looks right")
    expect(page.locator(".st-key-confirmation")).to_have_count(0)
