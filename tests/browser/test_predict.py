"""The main journey of the Predict page, in Chromium."""

from actions import fetch, jump, press, step_label, upload
from inspection import AXE, wait_until_drawn
from playwright.sync_api import expect
from readers import csv_rows, run_python
from tables import awkward_table

from benchmarks.harness import choose, open_list, settle


def test_follow_a_row_then_predict_a_file_and_take_the_tree_away(page):
    press(page, "Predict", "link")
    choose(page, "Outlook", "Rain")
    press(page, "Next")
    expect(step_label(page)).to_have_text("Question 1 of 2")
    expect(page.locator(".selected")).to_contain_text("Wind?")
    open_list(page.get_by_role("combobox", name="Wind"))
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("Gale")
    page.get_by_role("option", name="Gale").click()
    settle(page)
    jump(page, "End")
    expect(page.locator(".ts-sentence")).to_contain_text(
        "Wind is Gale. The split at node 2 never saw"
    )
    for part in (".bar", ".frame", ".ts-shares", ".ts-change", ".st-key-answer .ts-caution"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)

    press(page, "New rows", "tab")
    raw = b"note,Wind,Outlook,Humidity\n=1+1,Strong,Rain,High\n-5,,Overcast,\n"
    file = {"name": "new.csv", "mimeType": "text/csv", "buffer": raw}
    page.locator("[class*=st-key-new_file] input[type=file]").set_input_files(file)
    saved = fetch(page, "Download predictions")
    assert saved.splitlines()[1].startswith(b"'=1+1,Strong,Rain,High,No,")
    assert [(row["note"], row["P(Yes)"]) for row in csv_rows(saved)] == [
        ("=1+1", "0.0"),
        ("-5", "1.0"),
    ]

    page.locator(".st-key-downloads button").first.click()
    assert run_python(fetch(page, "Python").decode(), csv_rows(raw)) == ["No", "Yes"]
    assert fetch(page, "PNG").startswith(b"\x89PNG")
    page.keyboard.press("Escape")

    press(page, "One row", "tab")  # a name such as ![x](y) stays text in a field's label
    upload(page, awkward_table().iloc[:, [3, 5, 6, 9]].to_csv(index=False).encode())
    expect(page.locator("[class*=st-key-cell-] label")).to_have_text(
        ["cost $ in $", "![x](y)", "<b>x</b>"]
    )


def test_the_row_form_has_enough_contrast(open_tab, address):
    page = open_tab(f"{address}/predict?data=titanic")
    expect(page.get_by_text("3 more features that the tree never checks")).to_be_visible()
    wait_until_drawn(page)
    page.evaluate(AXE)
    found = page.evaluate("axe.run('.st-key-panel', { runOnly: 'color-contrast' })")
    assert found["passes"] and found["violations"] == []
