"""Pick an example or upload a file."""

from functools import partial
from itertools import cycle

import streamlit as st

from core.reading.examples import catalogue

from ..components.controls import Binding, bound, kept_place, select, slider, uploader
from ..components.reading_options import choose_option, choose_sheet
from ..components.text import say
from ..state.choices import Choices
from ..state.files import File
from ..state.work import Work

TOO_LARGE = (
    "This file is too large for your browser to keep. After a restart of the server you would "
    "have to upload it again."
)
SLIDER_LABELS = {
    "n_rows": "Rows",
    "noise": "Noise",
    "share": "Rare share",
    "inputs": "Inputs",
    "horizon": "Days ahead",
}


def choose_table(work: Work, is_on_server: bool) -> None:
    source = work.source
    titles = {name: name for name in sorted(work.sources) if work.sources[name].is_own}
    titles |= {name: example.title for name, example in catalogue().items()}
    select("Data", Binding("table", source.name, work.open_by_name), titles)
    with kept_place("table"):
        say(source.example.notice if source.example and not source.is_own else "")
        say(source.upload.notes if source.upload else "")
        say(TOO_LARGE * is_on_server)

    def take(name: str, raw: bytes) -> None:
        work.offer(File.pack(name, raw))

    uploader("Or upload a CSV, Excel or other table", "file", take)
    if upload := work.upload:
        choose_sheet(upload, partial(work.offer_sheet, upload.file), "sheet")
        is_guess = not upload.dialogue.used.get("encoding", "utf").startswith("utf")
        if is_guess or "encoding" in upload.dialogue.answers:
            choose_option(work, upload, "encoding", "Text encoding")


def choose_generated(choices: Choices) -> None:
    if choices.sliders:
        columns = cycle(st.columns(min(len(choices.sliders), 2)))
        for name, column in zip(choices.sliders, columns, strict=False):
            with column:
                slider(SLIDER_LABELS[name], bound(choices, name))
