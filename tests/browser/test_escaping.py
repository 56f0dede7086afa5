"""Users' text stays text on every page and in every tab. The fixture watches for requests."""

from actions import press, upload
from playwright.sync_api import expect
from tables import AWKWARD, awkward_table

from benchmarks.harness import settle
from pages.state.cursor import PAGES

# What the awkward names would turn into, were they read as Markdown, HTML or a formula.
RENDERED = (
    "img[alt=x], a[href=y], :is(b, strong):text-is('x'), em:text-is('b'), "
    ".katex annotation:text-is('in'), tspan[style*=bold]:text-is('x')"
)
WITH_DATA_OF_THEIR_OWN = ("lessons",)


def test_awkward_text_stays_text_everywhere(page):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    upload(page, awkward_table().to_csv(index=False).encode(), "![x](y).csv")
    for name in PAGES:
        press(page, name.title(), "link")
        page.keyboard.press("ArrowRight")
        settle(page)
        main = page.get_by_test_id("stMain")
        if name not in WITH_DATA_OF_THEIR_OWN:
            for text in AWKWARD:
                expect(main).to_contain_text(text)
        for tab in [None, *main.get_by_role("tab").all_inner_texts()[1:]]:
            if tab:
                press(page, tab, "tab")
            assert page.locator(RENDERED).count() == 0, (name, tab)
            assert page.get_by_test_id("stException").count() == 0, (name, tab)
            assert "&amp;" not in main.inner_text(), (name, tab)
    assert not [url for url in fetched if url.endswith("/y")]
