"""Pick an example or upload a file."""

import os
from pathlib import Path

import streamlit as st

from core.data.examples import catalogue
from core.data.questions import AmbiguousFileError

from .source import Upload, open_example
from .text import say
from .visitor import Visitor

ENCODINGS = ["cp1252", "cp1250", "cp1251", "mac-roman", "gb18030", "cp932", "cp949", "utf-8"]
OWN_FILE = "own file"
OPENING_FILE = "TREESTEP_FILE"  # the environment variable that `treestep FILE` sets


def choose_table(visitor: Visitor) -> None:
    if "table" not in st.session_state and (path := os.environ.get(OPENING_FILE)):
        _open_path(visitor, Path(path))
    titles = {name: example.title for name, example in catalogue().items()}
    if visitor.uploaded:
        titles = {OWN_FILE: f"Your file: {visitor.uploaded.title}"} | titles
    example = visitor.source.example
    st.session_state.table = example.name if example else OWN_FILE
    st.selectbox(
        "Data", titles, format_func=titles.__getitem__, key="table", on_change=_pick, args=[visitor]
    )
    say(example.notice if example else " ".join(visitor.source.notes))
    st.file_uploader("Or your own CSV file", key="file", on_change=_upload, args=[visitor])
    if upload := visitor.source.doubtful:
        _choose_encoding(visitor, upload)


def show_file_problem(visitor: Visitor) -> None:
    problem, upload = visitor.file_problem, visitor.unread
    if problem is None or upload is None:
        return
    if not isinstance(problem, AmbiguousFileError):
        say(f"Cannot use {upload.name}. {problem}", "problem")
    else:
        say(f"A question about {upload.name}. {problem.question}", "problem")
    with st.container(horizontal=True):
        for answer, meaning in getattr(problem, "choices", {}).items():
            answered = upload._replace(answers={**upload.answers, problem.key: answer})  # type: ignore[attr-defined]
            st.button(meaning, on_click=visitor.read, args=[answered])
        st.button("Dismiss", type="tertiary", on_click=_dismiss, args=[visitor])


def _choose_encoding(visitor: Visitor, upload: Upload) -> None:
    key = f"encoding-{visitor.source.token}"
    st.selectbox(
        "Text encoding",
        dict.fromkeys([upload.encoding, *ENCODINGS]),
        key=key,
        help="A guess. Change it if accented letters look wrong: cp1252 is Western European.",
        on_change=lambda: visitor.read(upload._replace(encoding=st.session_state[key])),
    )


def _open_path(visitor: Visitor, path: Path) -> None:
    try:
        visitor.read(Upload(path.name, path.read_bytes(), {}))
    except OSError as error:
        visitor.unread, visitor.file_problem = (
            Upload(path.name, b"", {}),
            ValueError(error.strerror),
        )


def _pick(visitor: Visitor) -> None:
    name = st.session_state.table
    own = visitor.uploaded if name == OWN_FILE else None
    visitor.source = own or open_example(catalogue()[name])
    _dismiss(visitor)


def _upload(visitor: Visitor) -> None:
    if (file := st.session_state.file) is None:
        _dismiss(visitor)
    else:
        visitor.read(Upload(file.name, file.getvalue(), {}))


def _dismiss(visitor: Visitor) -> None:
    visitor.unread = visitor.file_problem = None
