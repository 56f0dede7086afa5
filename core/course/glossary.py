"""The terms of `glossary.toml`, and where they stand in a sentence."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple


class Term(NamedTuple):
    name: str
    meaning: str
    lesson: str  # the one that teaches it
    also: Sequence[str] = ()  # other forms of it, as sentences have them
    synonyms: Sequence[str] = ()  # what books and programs call it
    is_plain: bool = False  # so common that a computed sentence does not point to it

    @property
    def words(self) -> tuple[str, ...]:
        return self.name, *self.also, *self.synonyms


@cache
def glossary() -> dict[str, Term]:
    entries = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {name: Term(name, **entries[name]) for name in sorted(entries, key=str.lower)}


def index() -> dict[str, Term]:
    """Each term under its name and under each synonym, in alphabetical order."""
    terms = {name: term for term in glossary().values() for name in (term.name, *term.synonyms)}
    return {name: terms[name] for name in sorted(terms, key=str.lower)}


@cache
def known_words() -> frozenset[str]:
    """All that a link can ask for: each word as the glossary spells it, and in lower case."""
    return frozenset({*_by_word(), *(word for term in glossary().values() for word in term.words)})


def look_up(word: str) -> Term:
    if (term := _by_word().get(word.lower())) is None:
        raise ValueError(f"The glossary has no term “{word}”.")
    return term


def find_terms(text: str) -> list[tuple[str, Term | None]]:
    """The text in pieces, with the first mention of each technical term set apart."""
    pieces, seen = [], set()
    for place, piece in enumerate(_technical_words().split(text)):
        term = look_up(piece) if place % 2 else None
        pieces.append((piece, term if term and term.name not in seen else None))
        seen.add(term and term.name)
    return pieces


@cache
def _by_word() -> dict[str, Term]:
    return {word.lower(): term for term in glossary().values() for word in term.words}


@cache
def _technical_words() -> re.Pattern[str]:
    terms = (term for term in glossary().values() if not term.is_plain)
    words = sorted((word for term in terms for word in (term.name, *term.also)), key=len)
    return re.compile(rf"(?<![\w-])({'|'.join(map(re.escape, words[::-1]))})(?![\w-])", re.I | re.A)
