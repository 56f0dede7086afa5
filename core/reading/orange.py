"""Orange writes two rows under the names: each column's type, and then its role."""

import re

from .cells import Hint, Row
from .questions import Dialogue

_TYPES: dict[str, Hint | None] = {
    **dict.fromkeys(("d", "discrete", "categorical"), "codes"),
    **dict.fromkeys(("c", "continuous", "numeric", "s", "string", "text", "t", "time", "")),
}
_ROLES = {"c": "class", "m": "meta", "i": "ignore", "w": "weight"}
_ROLE = re.compile(r"((c|class|m|meta|i|ignore|w|weight|\S+=(\\ |\S)+)( |$))*")


def is_orange(types: Row, roles: Row) -> bool:
    """A type may also be the list of a column's labels. Single letters alone could be data."""
    are_types = all(cell in _TYPES or " " in cell for cell in types)
    has_word = any(len(cell) > 1 for cell in [*roles, *_TYPES.keys() & set(types)])
    return are_types and has_word and all(map(_ROLE.fullmatch, roles))


def read_orange(names: list[str], types: Row, roles: Row, dialogue: Dialogue) -> dict[str, Hint]:
    """The hints for the columns. The dialogue gets their roles."""
    for name, cell in zip(names, roles, strict=True):
        for role in (_ROLES.get(word, word) for word in cell.split()):
            if role == "class":
                dialogue.target = dialogue.target or name
            elif role in _ROLES.values():
                dialogue.not_features[name] = f"is marked “{role}” in the file"
    dialogue.notes.append("The two rows under the header are Orange's types and roles.")
    hints = (_TYPES.get(cell, "codes") for cell in types)
    return {name: hint for name, hint in zip(names, hints, strict=True) if hint}
