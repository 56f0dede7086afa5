"""The example notebook runs, and its steppers work offline in JupyterLab and in its export."""

import json
import os
import secrets
import socket
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

import nbformat
import pytest
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from playwright.sync_api import expect
from tables import AWKWARD, ROOT, awkward_table

from benchmarks.harness import PROJECTOR, wait_for
from core import open_app


@contextmanager
def jupyter_lab(folder):
    """It keeps its settings in `folder`, and trusts the notebook there."""
    places = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR")
    env, token = os.environ | dict.fromkeys(places, str(folder / ".jupyter")), secrets.token_hex()
    trust = "from nbformat.sign import TrustNotebookApp as App; App.launch_instance()"
    subprocess.run([sys.executable, "-c", trust, "saved.ipynb"], cwd=folder, env=env, check=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = [
        f"--port={port}",
        f"--IdentityProvider.token={token}",
        "--no-browser",
        "--allow-root",
    ]
    offline = [
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    command = [sys.executable, "-m", "jupyterlab", *options, *offline]
    with subprocess.Popen(command, cwd=folder, env=env, stderr=subprocess.DEVNULL) as process:
        try:
            wait_for(port, process)
            yield f"http://localhost:{port}/doc/tree/saved.ipynb?token={token}"
        finally:
            process.terminate()


def use_both_steppers(page):
    first, second = (page.locator("iframe[sandbox]").nth(it).content_frame for it in (0, 1))
    first.get_by_role("button", name="Next").click(timeout=60_000)
    first.locator("#node-0").click()
    expect(first.locator(".ts-why")).to_contain_text("scikit-learn broke the tie at random")
    expect(first.locator(".trace").first).to_be_visible()
    first.get_by_role("button", name="Calculation").click()
    expect(first.locator(".ts-working")).to_contain_text("0.3333")
    second.get_by_role("button", name="Prune").click()
    expect(second.get_by_text("Step 0 of")).to_be_visible()
    expect(first.get_by_text("Level 1 of 3")).to_be_visible()  # the second has not moved it


@pytest.mark.slow
def test_two_steppers_work_in_the_saved_notebook_and_its_export_with_no_network(browser, tmp_path):
    notebook = nbformat.read(ROOT / "docs" / "example.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": ROOT}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.output_type for output in outputs] == ["execute_result"] * 3  # so no warning
    assert "image/svg+xml" in outputs[1].data
    assert len(json.dumps(outputs[0])) < 6_000_000
    nbformat.write(notebook, tmp_path / "saved.ipynb")
    (tmp_path / "saved.html").write_text(HTMLExporter().from_notebook_node(notebook)[0], "utf-8")
    with browser.new_page(viewport=PROJECTOR) as page, jupyter_lab(tmp_path) as address:
        page.route(
            lambda url: urlsplit(url).hostname not in ("localhost", None), lambda it: it.abort()
        )
        page.goto(address)
        use_both_steppers(page)
        page.goto((tmp_path / "saved.html").as_uri())
        use_both_steppers(page)


def test_one_call_opens_the_app_on_a_dataframe(open_tab):
    app = open_app(awkward_table(), AWKWARD[1], browser=False)
    try:
        page = open_tab(app.url)
        expect(page.locator(".ts-sentence")).to_contain_text(
            f"predict {AWKWARD[1]}?", timeout=60_000
        )
        page.close()
    finally:
        app.stop()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("localhost", urlsplit(app.url).port))
