"""The glossary as HTML."""

from collections.abc import Mapping

from ..course.glossary import Term, glossary
from .text import for_html


def glossary_html(lessons: Mapping[str, int], first: Term | None) -> str:
    """`lessons` has each lesson's place, which a click on it reports. `first` stands out on top."""

    def entry(term: Term) -> str:
        place = lessons[term.lesson]
        link = f'<button class="ts-link" data-value="{place}">Lesson {place + 1}</button>'
        return f"<div><dt>{for_html(term.name)}</dt><dd>{for_html(term.meaning)} {link}</dd></div>"

    top = f'<dl class="ts-glossary ts-hint">{entry(first)}</dl>' if first else ""
    return f'{top}<dl class="ts-glossary">{"".join(map(entry, glossary().values()))}</dl>'
