"""Numbered variants of a worksheet, and their answer key, as web pages made for printing."""

import base64
from collections.abc import Sequence
from pathlib import Path

from ..course.exercises import KINDS, make_exercise
from ..course.exercises.setting import Exercise
from ..drawing.markup import calculation_html, table_html
from ..drawing.text import for_html
from ..induction.tree import Tree
from .pictures import numbered_picture

MOST_VARIANTS = 300


def worksheet(
    title: str, kinds: Sequence[str], criterion: str, variants: range, is_key: bool = False
) -> str:
    """A variant's number is the seed of its exercises. Each variant starts a new page."""
    title = for_html(f"{title}: answer key" if is_key else title)
    sheets = "".join(_variant(title, kinds, criterion, number, is_key) for number in variants)
    styles = Path(__file__).with_name("worksheet.css").read_text(encoding="utf-8")
    head = f'<meta charset="utf-8"><link rel="icon" href="data:,"><title>{title}</title>'
    return f'<!doctype html><html lang="en">{head}<style>{styles}</style>{sheets}</html>'


def _variant(title: str, kinds: Sequence[str], criterion: str, number: int, is_key: bool) -> str:
    fill = _answers if is_key else _questions
    items = "".join(
        f"<section><h2>{place}. {KINDS[kind].title}</h2>"
        f"{fill(make_exercise(kind, criterion, number))}</section>"
        for place, kind in enumerate(kinds, 1)
    )
    name = "" if is_key else "<p>Name <u></u></p>"
    return f"<article><header><h1>{title}, variant {number}</h1>{name}</header>{items}</article>"


def _questions(exercise: Exercise) -> str:
    answer_lines = "".join(
        f"<p>{for_html(question.text)} <u></u></p>" for question in exercise.questions
    )
    if exercise.solved:
        answer_lines = '<p class="tall">Draw your tree here.</p>'
    given = table_html(exercise.table) + _picture(exercise.tree)
    return (
        f'<p>{for_html(exercise.prompt)}</p><div class="beside"><div>{given}</div>'
        f'<div class="room">{answer_lines}</div></div>'
    )


def _answers(exercise: Exercise) -> str:
    keys = "".join(
        f"<p>{for_html(question.text)} <b>{for_html(question.key)}</b></p>"
        for question in exercise.questions
    )
    calculation = calculation_html(exercise.solution)
    return f'{keys}<div class="beside">{calculation}{_picture(exercise.solved)}</div>'


def _picture(tree: Tree | None) -> str:
    if tree is None:
        return ""
    picture = base64.b64encode(numbered_picture(tree)).decode()
    return f'<img alt="The tree" src="data:image/svg+xml;base64,{picture}">'
