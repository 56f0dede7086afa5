"""Streamlit's insides are touched only in the files named after it, and of one minor version."""

import re

import streamlit
from tables import ROOT

INSIDES = re.compile(
    r"streamlit\.(runtime|web|proto|config|elements)|data-test|data-stale|\bst[A-Z]\w+|rc-overflow"
)


def test_only_its_own_files_know_streamlits_insides():
    sources = (
        path for kind in ("py", "js", "css", "html") for path in ROOT.glob(f"pages/**/*.{kind}")
    )
    knowing = {path.name for path in sources if INSIDES.search(path.read_text("utf-8"))}
    assert knowing == {
        "streamlit_internals.py",
        "streamlit_runs.py",
        "streamlit_delivery.py",
        "streamlit.css",
    }


def test_the_requirement_is_the_minor_version_under_test():
    major, minor = map(int, streamlit.__version__.split(".")[:2])
    wanted = f"streamlit>={major}.{minor},<{major}.{minor + 1}"
    assert wanted in (ROOT / "requirements.txt").read_text("utf-8").splitlines()
