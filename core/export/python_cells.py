"""How exported code reads a cell: with a copy of the functions that the app itself uses."""

import ast
import inspect
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ..data import cell_values, markers


class _Definition(NamedTuple):
    source: str
    uses: set[str]
    is_import: bool = False


def copied(names: set[str]) -> tuple[str, list[str]]:
    """The imports and the definitions that some names of `cell_values.py` need, as source."""
    definitions, needed, waiting = _definitions(), set(), set(names)
    while waiting:
        needed.add(name := waiting.pop())
        waiting |= (definitions[name].uses & definitions.keys()) - needed
    chosen = [definition for name, definition in definitions.items() if name in needed]
    imports = dict.fromkeys(it.source for it in chosen if it.is_import)
    return "\n".join(imports), [it.source for it in chosen if not it.is_import]


@cache
def _definitions() -> dict[str, _Definition]:
    """In an order in which they can run."""
    sources = (inspect.getsource(module) for module in (markers, cell_values))
    return dict(entry for source in sources for entry in _top_level(source))


def _top_level(source: str) -> Iterator[tuple[str, _Definition]]:
    lines = source.split("\n")
    for statement in ast.parse(source).body:
        text = "\n".join(lines[statement.lineno - 1 : statement.end_lineno])
        uses = {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
        match statement:
            case ast.Import(names=aliases) | ast.ImportFrom(names=aliases, level=0):
                yield from ((it.name, _Definition(text, uses, is_import=True)) for it in aliases)
            case (
                ast.FunctionDef(name=name)
                | ast.ClassDef(name=name)
                | ast.Assign(targets=[ast.Name(id=name)])
            ):
                yield name, _Definition(text, uses)
