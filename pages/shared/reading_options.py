"""How a file was read. Changing any of it reads the file again."""

from collections.abc import Callable

import streamlit as st

from core.data.delimited import NO_SEPARATOR, SPACES

from .inbox import Upload, choose_sheet

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8, marked",
    "utf-16": "UTF-16",
    "cp1252": "Western (cp1252)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "mac-roman": "Mac Roman",
    "cp850": "DOS Western",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp932": "Japanese",
    "cp949": "Korean",
}
SEPARATORS = {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar", SPACES: "Spaces"}
NAMES = {
    "encoding": ENCODINGS,
    "separator": SEPARATORS | {NO_SEPARATOR: "None"},
    "decimal": {".": "Point: 1.5", ",": "Comma: 1,5"},
    "header_row": {"0": "No header"} | {str(row): f"Row {row}" for row in range(1, 101)},
}
LABELS = {
    "encoding": "Encoding",
    "separator": "Separator",
    "decimal": "Decimal mark",
    "header_row": "Header",
}


def choose_options(upload: Upload, read_again: Callable[[Upload], None]) -> bool:
    """Only the options that this kind of file has. False if it has none."""
    used, answers = upload.dialogue.used, upload.dialogue.answers
    options: list[str] = [name for name in ("encoding", "separator") if name in used]
    options += ["decimal", "header_row"] * ("separator" in used or "sheet" in used)
    with st.container(key="options", horizontal=True, vertical_alignment="bottom"):
        choose_sheet(upload, read_again, "option-sheet")
        for name in options:
            choose_option(name, upload, read_again, LABELS[name])
        if answers:
            st.button(
                "Forget my answers",
                help="Read the file as at first, and ask again where it is unclear.",
                on_click=read_again,
                args=[Upload(upload.name, upload.raw)],
            )
    return bool(options or answers)


def choose_option(
    name: str, upload: Upload, read_again: Callable[[Upload], None], label: str
) -> None:
    key, dialogue = f"option-{label}", upload.dialogue
    chosen = st.session_state[key] = dialogue.answers.get(name, dialogue.used.get(name))
    names = NAMES[name] | ({chosen: chosen} if chosen and chosen not in NAMES[name] else {})
    st.selectbox(
        label,
        names,
        format_func=names.__getitem__,
        key=key,
        placeholder="not needed" if name == "decimal" else "not known",
        on_change=lambda: read_again(upload.told({name: st.session_state[key]})),
    )
