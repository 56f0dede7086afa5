"""The memory budget. The tests say how much is in use, so that they need no large files."""

import asyncio
import gzip

import pytest
from driver import App
from saving import as_workbook
from starlette.requests import ClientDisconnect, Request
from tables import dataset

from core.reading.files import read_table
from core.reading.limits import watching
from pages.shell import upload_gate
from pages.state import files, memory
from pages.state.memory import MEGABYTE, Claim, NoRoomError
from pages.state.store import Memo

SHORT = "short of memory"


@pytest.fixture(autouse=True)
def use(monkeypatch):
    """Sets how many of the server's 1,000 MB are in use."""
    monkeypatch.setenv(memory.BUDGET, "1000")
    monkeypatch.setattr(memory, "SMALL", 8_000)  # Play tennis is under it, and iris is over it
    monkeypatch.setattr(memory, "_give_back_sparingly", lambda: None)

    def set_to(megabytes):
        monkeypatch.setattr(memory, "in_use", lambda: megabytes * MEGABYTE)

    set_to(500)
    yield set_to
    assert Claim._claimed == 0


def test_claims_add_up_and_what_they_use_is_not_counted_twice(use):
    with Claim() as first, Claim() as second:
        first.raise_to(300 * MEGABYTE)
        use(750)  # the first is at work
        with pytest.raises(NoRoomError, match="at least 201 MB, and 200 of its 1,000 MB are free"):
            second.raise_to(201 * MEGABYTE)
        second.raise_to(200 * MEGABYTE)
    with Claim() as third, pytest.raises(NoRoomError, match="250 of its"):
        third.raise_to(300 * MEGABYTE)


def test_what_finished_work_has_kept_counts_against_the_next(use):
    with Claim() as slow:
        slow.raise_to(100 * MEGABYTE)
        with Claim() as quick:
            quick.raise_to(400 * MEGABYTE)
            use(800)
        with Claim() as late, pytest.raises(NoRoomError, match="100 of its"):
            late.raise_to(150 * MEGABYTE)


def test_a_packed_file_is_judged_by_what_it_holds():
    raw, found = b"x,y\n" + b"1,a\n2,b\n" * 5_000, []
    with watching(found.append):
        read_table(gzip.compress(raw))
    assert found[-1] == (len(raw), 2 * 10_001, 10_001, False)
    with watching(found.append):
        read_table(as_workbook({"one": dataset("iris")}))
    assert found[-1][1:] == (5 * 151, 151, True)


def test_a_refused_table_or_setup_loses_nothing_and_opens_once_there_is_room(use):
    setup = App().upload(dataset("iris"), "iris.csv").save_setup()
    app = App().set("Criterion", "entropy").move("next")
    before = app.query
    use(1000)
    assert SHORT in app.upload(dataset("iris"), "iris.csv").text
    assert app.work.pending is None  # or the file would stay in memory
    assert SHORT in app.open_setup(setup).text
    assert app.query == before
    use(500)
    assert SHORT not in app.upload(dataset("iris"), "iris.csv").text
    assert len(app.work.source.table) == 150


def test_cross_validation_and_downloads_wait_for_room(use):
    app = App("predict?tab=Scores").upload(dataset("iris"), "iris.csv")
    use(1000)
    assert SHORT in app.open_page("prune").text
    app.open_page("predict").cursor.scored = "cross-validated"
    assert SHORT in app.run().text
    assert SHORT in app.open_menu("share").press("Save this setup").test.toast[0].value
    use(500)
    assert SHORT not in app.run().text + app.open_page("prune").text
    assert app.cursor.last > 0 and app.save_setup()


def test_work_on_a_table_waits_until_it_can_be_read_again(use):
    app = App().upload(dataset("iris"), "iris.csv").set("Maximum depth", 2)
    name = app.work.source.name
    app.work.source.memo = Memo()
    files._uploads.clear()  # as after its visitor has been away
    use(1000)
    app = app.reload()
    assert SHORT in app.text and app.work.source.name != name
    assert SHORT in app.set("Data", name).text
    use(500)
    assert app.set("Data", name).tree.settings.max_depth == 2
    use(1000)
    assert SHORT in app.set("Maximum depth", 3).text
    use(500)
    assert app.run().tree.settings.max_depth == 3


def put(megabytes, receive):
    """The file that Streamlit gets."""
    found = []

    async def streamlit(scope, receive, send):
        async with Request(scope, receive).form() as form:
            found.append((form["file"].content_type, await form["file"].read()))

    headers = [(b"content-length", b"%d" % (megabytes * MEGABYTE))]
    headers.append((b"content-type", b"multipart/form-data; boundary=b"))
    scope = {
        "type": "http",
        "method": "PUT",
        "path": "/_stcore/upload_file/a/b",
        "headers": headers,
    }
    asyncio.run(upload_gate.UploadGate(streamlit)(scope, receive, None))
    return found[0]


def test_an_upload_without_room_reaches_the_page_as_its_refusal():
    async def receive():
        head = (
            b'Content-Disposition: form-data; name="file"; filename="a"\r\nContent-Type: text/csv'
        )
        return {"type": "http.request", "body": b"--b\r\n%s\r\n\r\nx,y\r\n--b--\r\n" % head}

    assert put(10, receive) == ("text/csv", b"x,y")
    kind, reason = put(200, receive)
    app = App()
    app.test.file_uploader[0].set_value(("refused.json", reason, kind))
    assert SHORT in app.run().text and not app.work.source.is_own


def test_a_stalled_upload_gives_up_its_room(monkeypatch):
    monkeypatch.setattr(upload_gate, "PATIENCE", 0.01)
    with pytest.raises(ClientDisconnect):
        put(10, asyncio.Event().wait)
