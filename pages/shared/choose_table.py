"""Pick an example or upload a file."""

import os
from pathlib import Path

import streamlit as st

from core.data.examples import catalogue
from core.data.reading import load

from .inbox import Problem, Upload, choose_sheet, show_problem
from .reading_options import choose_option
from .source import OWN_FILE, Source, open_example
from .text import say
from .visitor import Visitor

OPENING_FILE = "TREESTEP_FILE"  # the environment variable that `treestep FILE` sets
FILE_KINDS = "CSV, TSV, Excel, ods, ARFF or Parquet. To paste cells or draw points, open Data."


def choose_table(visitor: Visitor) -> None:
    if "table" not in st.session_state and (path := os.environ.get(OPENING_FILE)):
        _open_path(visitor, Path(path))
    source = visitor.source
    titles = {name: _own_title(own) for name, own in visitor.own.items()}
    titles |= {name: example.title for name, example in catalogue().items()}
    st.session_state.table = source.name
    st.selectbox(
        "Data", titles, format_func=titles.__getitem__, key="table", on_change=_pick, args=[visitor]
    )
    if source.example and not source.before:
        say(source.example.notice)
    say(source.upload.notes if source.upload else "")
    st.file_uploader(
        "Or your own file", key="file", help=FILE_KINDS, on_change=_upload, args=[visitor]
    )
    if upload := visitor.upload:
        choose_sheet(upload, visitor.read, "sheet")
        is_guess = not upload.dialogue.used.get("encoding", "utf").startswith("utf")
        if is_guess or "encoding" in upload.dialogue.answers:
            choose_option("encoding", upload, visitor.read, "Text encoding")


def show_file_problem(visitor: Visitor) -> None:
    if visitor.problem:
        show_problem(visitor.problem, visitor.read, "answer", visitor.dismiss)


def _own_title(source: Source) -> str:
    if source.example:
        return f"Your copy: {source.title}"
    return f"Your file: {source.title}" if source.name == OWN_FILE else source.title


def _open_path(visitor: Visitor, path: Path) -> None:
    try:
        visitor.read(Upload(path.name, load(path)))
    except ValueError as error:
        visitor.problem = Problem(Upload(path.name, b""), str(error))


def _pick(visitor: Visitor) -> None:
    name = st.session_state.table
    visitor.open(visitor.own.get(name) or open_example(catalogue()[name]))


def _upload(visitor: Visitor) -> None:
    if (file := st.session_state.file) is None:
        visitor.dismiss()
    else:
        visitor.read(Upload(file.name, file.getvalue()))
