"""Every example on every page, at three sizes: legible, whole and accessible.

That takes long, so it needs `--every-screen`. Without it, each page is inspected on one example,
and one lesson at each size.
"""

import pytest
from inspection import LAPTOP, PHONE, SIZES, illegible_text, serious_axe_findings, wait_until_drawn
from playwright.sync_api import expect

from core.course.lessons import lesson_files, read_lesson
from core.reading.examples import catalogue

EXAMPLE_FOR = {
    "Grow": "titanic",
    "Prune": "moons",
    "Predict": "zoo",
    "Compare": "penguins",
    "Forest": "sine",
    "Practice": "play_tennis",
    "Data": "hitters",
}


def pytest_generate_tests(metafunc):
    in_full = metafunc.config.getoption("--every-screen")
    if "example" in metafunc.fixturenames:
        sample = [(example, [page]) for page, example in EXAMPLE_FOR.items()]
        cases = [(example, list(EXAMPLE_FOR)) for example in catalogue()] if in_full else sample
        numbered = [pytest.param(n, *case, id=case[0]) for n, case in enumerate(cases)]
        metafunc.parametrize(("number", "example", "pages"), numbered)
    if "lesson" in metafunc.fixturenames:
        sample = [
            (lesson, [size]) for lesson, size in zip(list(lesson_files())[2::3], SIZES, strict=True)
        ]
        cases = [(lesson, list(SIZES)) for lesson in lesson_files()] if in_full else sample
        metafunc.parametrize(("lesson", "sizes"), cases, ids=[lesson for lesson, _ in cases])


def inspect(page, where, turn, sizes=tuple(SIZES)):
    """At each size, starting with the one that the window has. Axe is slow, so they take turns."""
    faults = []
    for name in sizes if page.viewport_size == PHONE else reversed(sizes):
        page.set_viewport_size(SIZES[name])
        found = illegible_text(page)
        found += serious_axe_findings(page) if name == sizes[turn % len(sizes)] else []
        faults += [f"{where}, {name}: {fault}" for fault in found]
    return faults


def test_the_pages_of_an_example(open_tab, address, number, example, pages):
    scheme = ("light", "dark")[number % 2]
    page = open_tab(f"{address}/?data={example}", color_scheme=scheme, reduced_motion="reduce")
    faults = [f"the first step: {fault}" for fault in illegible_text(page)]
    page.keyboard.press("End")
    for turn, name in enumerate(pages):
        on_phone = page.viewport_size == PHONE
        page.get_by_role("button" if on_phone else "link", name=name, exact=True).first.click()
        expect(page.locator(f".st-key-page_{name.lower()}")).to_be_attached()
        expect(page).to_have_title(f"{name} · Treestep, decision trees step by step")
        wait_until_drawn(page)
        expect(page.get_by_role("heading", level=1)).to_have_count(1)
        faults += inspect(page, name, number + turn)
    assert faults == []


def test_every_step_of_a_lesson(open_tab, address, lesson, sizes):
    page, faults = open_tab(f"{address}/lessons?lesson={lesson}", reduced_motion="reduce"), []
    for step in range(1, len(read_lesson(lesson_files()[lesson]).steps) + 1):
        expect(page.locator(".bar .label")).to_contain_text(f"Step {step} of")
        faults += inspect(page, f"step {step}", step, sizes)
        page.keyboard.press("PageDown")
    assert faults == []


def test_the_inspection_finds_what_it_looks_for(page):
    page.set_viewport_size(LAPTOP)
    assert illegible_text(page) + serious_axe_findings(page) == []
    page.locator(".ts-title").evaluate("it => it.style = 'position: relative; top: 1.3rem'")
    page.locator(".ts-sentence").evaluate("it => it.style = 'overflow: hidden; text-indent: -3rem'")
    page.locator(".ts-scores").evaluate("it => it.style.color = '#ddd'")
    page.locator("#node-0 .footer").evaluate("it => it.style.fontSize = '11px'")
    assert {fault.split(":")[0] for fault in illegible_text(page)} == {
        "overlap",
        "clipped",
        "small",
    }
    assert serious_axe_findings(page)[0].startswith("color-contrast")
