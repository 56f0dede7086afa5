"""The glossary as HTML."""

from collections.abc import Mapping

from ..course.glossary import Term, glossary
from ..explain.wording import series
from .text import for_html


def glossary_html(lessons: Mapping[str, int], first: Term | None) -> str:
    """`lessons` has each lesson's place, which a click on it reports. `first` stands out on top."""

    def entry(term: Term) -> str:
        place = lessons[term.lesson]
        link = f'<button class="ts-link" data-value="{place}">Lesson {place + 1}</button>'
        names = series([f"“{name}”" for name in term.synonyms], len(term.synonyms), "or")
        meaning = for_html(f"{term.meaning} It is also called {names}." if names else term.meaning)
        return f"<div><dt>{for_html(term.name)}</dt><dd>{meaning} {link}</dd></div>"

    top = f'<dl class="ts-glossary ts-hint">{entry(first)}</dl>' if first else ""
    return f'{top}<dl class="ts-glossary">{"".join(map(entry, glossary().values()))}</dl>'
