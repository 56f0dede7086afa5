"""A view: the data, settings and place on a page, as a flat dictionary that fits in a link."""

import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import asdict, fields, replace
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlencode

from ..data.questions import quote
from ..induction.settings import Settings

View = dict[str, Any]
Value = TypeVar("Value")

# A view's own `task` says what the target is, whatever the criterion.
_FIELDS = [field.name for field in fields(Settings) if field.name != "task"]
_LARGEST = 10**9


class Between(NamedTuple):
    """Whole numbers if the limits are whole, otherwise any."""

    least: float
    most: float = _LARGEST

    def __contains__(self, value: object) -> bool:
        kinds = (int,) if isinstance(self.least, int) else (int, float)
        return type(value) in kinds and self.least <= value <= self.most  # type: ignore[operator]


def pick(view: Mapping[str, Any], name: str, default: Value, allowed: Collection[Any]) -> Value:
    """One of a view's values, which is not trusted."""
    value = view.get(name, default)
    if value == default:
        return default
    if isinstance(allowed, Between):
        if value in allowed:
            return type(allowed.least)(value)  # type: ignore[return-value]
    elif not isinstance(value, list | dict) and value in allowed:
        return next(own for own in allowed if own == value)  # type: ignore[no-any-return]
    raise ValueError(f"{quote(as_text(value))} will not do for “{name}”.")


def pick_list(view: Mapping[str, Any], name: str, allowed: Collection[Any]) -> list[Any]:
    values = view.get(name, [])
    if not isinstance(values, list):
        raise ValueError(f"“{name}” must be a list, such as [1,2].")
    return [pick({name: value}, name, object(), allowed) for value in values]


def settings_in(view: Mapping[str, Any], opening: Settings) -> Settings:
    """The view's preset, or else the opening settings, with the fields that the view gives."""
    changes = {name: view[name] for name in _FIELDS if name in view}
    for name, value in changes.items():
        default = getattr(Settings, name)
        if isinstance(default, bool):
            changes[name] = pick(view, name, default, (False, True))
        elif isinstance(default, int | float):  # the page takes rows as counts, not as shares
            changes[name] = pick(view, name, default, Between(type(default)(0)))
        elif value is not None and not isinstance(value, str):
            pick(view, name, None, Between(0.0))
    if "preset" in view:
        return Settings.preset(str(view["preset"]), **changes)
    return replace(opening, task=None, **changes)


def settings_view(settings: Settings, opening: Settings | None = None) -> View:
    """The fields that differ from the opening settings or, given none, all of them."""
    own = asdict(settings)
    return {n: own[n] for n in _FIELDS if opening is None or own[n] != getattr(opening, n)}


def as_query(view: View) -> str:
    return urlencode({name: as_text(value) for name, value in view.items()}, safe=",:")


def from_query(parameters: Mapping[str, str]) -> View:
    return {name: _from_text(text) for name, text in parameters.items()}


def as_text(value: object) -> str:
    """JSON, except that a word which cannot be taken for JSON goes without quotation marks."""
    if isinstance(value, str) and _from_text(value) == value:
        return value
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def _from_text(text: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    return text
