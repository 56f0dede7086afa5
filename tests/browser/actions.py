"""What a person does on the page."""

from playwright.sync_api import expect

from benchmarks.harness import settle
from benchmarks.harness import upload as upload

expect.set_options(timeout=20_000)


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()
    settle(page)


def enter(page, label, value):
    field = page.get_by_role("spinbutton", name=label)
    field.fill(str(value))
    field.press("Enter")
    settle(page)


def click_on(page, target):
    """Plotly lays a pane over its charts, so click where the target is, not on it."""
    box = target.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
    page.wait_for_timeout(100)
    page.mouse.down()
    page.mouse.up()
    settle(page)


def step_label(page):
    return page.locator(".bar .label")


def fetch(page, name):
    """The file that a button downloads."""
    with page.expect_download() as coming:
        page.get_by_role("button", name=name, exact=True).click()
    return coming.value.path().read_bytes()


def settle_slowly(page):
    """On a slow network the page is idle, too, while a click is on its way."""
    page.wait_for_timeout(500)
    settle(page)


def jump(page, key):
    """Home or End, on the step bar."""
    page.get_by_role("slider", name="Step", exact=True).press(key)
    settle(page)
