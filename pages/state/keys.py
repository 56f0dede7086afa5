"""Keys: each declares one choice, for the widgets, the links and the store alike.

There is one rule for stale state. A value is filed under what it is about, such as a tree, and
is seen only while that is on show and the value fits it. Otherwise the key gives its default.
Nothing is erased, so work on a tree is there again whenever the tree is.
"""

from collections.abc import Callable
from dataclasses import dataclass
from types import FunctionType
from typing import TYPE_CHECKING, Any

from core.export.link import YES_OR_NO, Allowed, Values, pick

if TYPE_CHECKING:
    from .source import Source


@dataclass
class Key[Value]:
    """`default` and `allowed` may be functions of the form, and `about` always is one."""

    default: Value | Callable[[Any], Value]
    allowed: Allowed | Callable[[Any], Allowed] = YES_OR_NO
    about: Callable[[Any], object] | None = None  # None for the table as a whole
    any_table: bool = False  # it holds for the browser tab, whichever table is open
    any_page: bool = False
    in_link: bool = True

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, form: Form, owner: type) -> Value:
        value: Value = form[self.name]
        return value

    def __set__(self, form: Form, value: Value) -> None:
        form[self.name] = value

    def __delete__(self, form: Form) -> None:
        del form[self.name]


@dataclass
class derived[Value]:
    """A property of a form that is worked out once, and again only after the store has changed."""

    work_out: Callable[[Any], Value]

    def __get__(self, form: Form, owner: type) -> Value:
        known, name = form.known(), self.work_out.__qualname__
        if name not in known:
            known[name] = self.work_out(form)
        value: Value = known[name]
        return value


class Form:
    """Some keys, read from and written to a source's store. A form owns no values."""

    section: str  # of the store
    keys: dict[str, Key[Any]] = {}  # noqa: RUF012 (each subclass gets its own)

    def __init_subclass__(cls) -> None:
        members = (member for base in reversed(cls.__mro__) for member in vars(base).items())
        cls.keys = {name: key for name, key in members if isinstance(key, Key)}

    def __init__(self, source: Source) -> None:
        self.source = source
        self._known: dict[str, Any] = {}
        self._known_for: tuple[Values, Values] = {}, {}

    def known(self) -> dict[str, Any]:
        """What has been worked out since the store last changed. A step asks hundreds of times."""
        stored, of_tab = self.source.store.values, self.source.tab_store.values
        if (stored, of_tab) != self._known_for:
            self._known, self._known_for = {}, (dict(stored), dict(of_tab))
        return self._known

    def __getitem__(self, name: str) -> Any:
        if name not in (known := self.known()):
            known[name] = self._look_up(name)
        return known[name]

    def _look_up(self, name: str) -> Any:
        values, path = self._where(name)
        if path in values:
            allowed = self.allowed(name)
            try:
                return pick(name, values[path], allowed)
            except ValueError:
                pass
        return self.default(name)

    def __setitem__(self, name: str, value: object) -> None:
        values, path = self._where(name)
        values[path] = value

    def __delitem__(self, name: str) -> None:
        values, path = self._where(name)
        values.pop(path, None)

    def __contains__(self, name: str) -> bool:
        values, path = self._where(name)
        return path in values

    def is_set_aside(self, name: str) -> bool:
        """Whether the key has not been set here, but has a value that is about something else."""
        values, start, end = self.source.store.values, f"{self.section}/", f"/{name}"
        elsewhere = (path for path in values if path.startswith(start) and path.endswith(end))
        return name not in self and any(values[path] for path in elsewhere)

    def default(self, name: str) -> Any:
        return self._resolve(self.keys[name].default)

    def allowed(self, name: str) -> Any:
        return self._resolve(self.keys[name].allowed)

    def choose(self, name: str, value: object) -> None:
        """What a widget calls."""
        self[name] = value

    def values(self) -> Values:
        """For a link: what differs from the defaults."""
        chosen = {name: self[name] for name in self._link_keys() if name in self}
        return {name: value for name, value in chosen.items() if value != self.default(name)}

    def write(self, values: Values) -> None:
        """Take a link's values, and defaults for the rest. A key may be about earlier keys."""
        for name in self._link_keys():
            if name in values:
                self[name] = values[name]
            else:
                del self[name]

    def check(self, values: Values) -> None:
        """Once they are written: name the first of a link's values that does not fit."""
        for name in self._link_keys():
            if name in values and values[name] != self.default(name):
                pick(name, values[name], self.allowed(name))

    def _link_keys(self) -> list[str]:
        return [name for name, key in self.keys.items() if key.in_link]

    def _where(self, name: str) -> tuple[Values, str]:
        key = self.keys[name]
        store = self.source.tab_store if key.any_table else self.source.store
        section = "" if key.any_page else self.section
        return store.values, f"{section}/{key.about(self) if key.about else ''}/{name}"

    def _resolve(self, given: object) -> Any:
        return given(self) if isinstance(given, FunctionType) else given
