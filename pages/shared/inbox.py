"""A file on its way in: the reader's questions about it, or the reason that it was refused."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import streamlit as st

from core.data.features import Feature
from core.data.questions import AmbiguousFileError, Dialogue
from core.data.reading import Reading, read_bytes

from .text import say

MOST_NOTES = 4


@dataclass(frozen=True, eq=False)
class Upload:
    """A file, with what has been said about it and what the reader found."""

    name: str
    raw: bytes = field(repr=False)
    dialogue: Dialogue = field(default_factory=lambda: Dialogue({}))

    def told(self, answers: Mapping[str, str]) -> "Upload":
        return Upload(self.name, self.raw, Dialogue({**self.dialogue.answers, **answers}))

    def read(self, features: Sequence[Feature] = ()) -> "Reading | Problem":
        try:
            with st.spinner("Reading the file.", show_time=True):
                return read_bytes(self.raw, self.dialogue, features)
        except AmbiguousFileError as error:
            message = f"A question about {self.name}. {error.question}"
            return Problem(self, message, error.key, error.choices)
        except ValueError as error:
            return Problem(self, f"Cannot use {self.name}. {error}")

    @property
    def notes(self) -> str:
        notes = self.dialogue.notes
        more = [f"And {len(notes) - MOST_NOTES:,} more such notes."] * (len(notes) > MOST_NOTES)
        return " ".join(notes[:MOST_NOTES] + more)


class Problem(NamedTuple):
    """Only the words are kept. The exception would hold on to all the cells read so far."""

    upload: Upload
    message: str
    key: str = ""
    choices: Mapping[str, str] = {}


def show_problem(
    problem: Problem,
    read_again: Callable[[Upload], None],
    key: str,
    dismiss: Callable[[], None] | None = None,
) -> None:
    """The message, and a button for each answer."""
    upload = problem.upload
    say(problem.message, "problem")
    with st.container(horizontal=True, vertical_alignment="center"):
        for answer, meaning in problem.choices.items():
            told = upload.told({problem.key: answer})
            st.button(meaning, key=f"{key}-{answer}", on_click=read_again, args=[told])
        if dismiss:
            st.button("Dismiss", key=f"{key}-dismiss", type="tertiary", on_click=dismiss)


def choose_sheet(upload: Upload, read_again: Callable[[Upload], None], key: str) -> None:
    """Another sheet is another table, so the answers about this one are dropped."""
    if len(upload.dialogue.sheets) > 1:
        st.session_state[key] = upload.dialogue.used.get("sheet")
        fresh = Upload(upload.name, upload.raw)
        st.selectbox(
            "Sheet",
            upload.dialogue.sheets,
            key=key,
            on_change=lambda: read_again(fresh.told({"sheet": st.session_state[key]})),
        )


def read_rows(name: str, raw: bytes, features: Sequence[Feature], key: str) -> Reading | None:
    """Rows for a tree with these features. None while a question or a refusal is shown instead."""
    state, wanted = f"{key}-reading", [(own.name, own.kind) for own in features]

    def read(upload: Upload) -> None:
        st.session_state[state] = (upload, wanted, upload.read(features))

    upload, read_for, _ = st.session_state.get(state, (None, None, None))
    if upload is None or (upload.name, upload.raw) != (name, raw):
        read(Upload(name, raw))
    elif read_for != wanted:
        read(upload.told({}))
    upload, _, result = st.session_state[state]
    choose_sheet(upload, read, f"{key}-sheet")
    if isinstance(result, Reading):
        say(upload.notes)
        return result
    show_problem(result, read, f"{key}-answer")
    return None
