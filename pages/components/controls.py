"""Widgets that show a value and report a change to it. None of them owns its value.

Streamlit's way to set a widget is not safe on a slow network: the browser's old value comes back
and counts as a change. So a widget is never set. When its value has changed by other means, a new
widget takes its place, and a report counts only if it differs from that widget's last.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.export.link import Between

from ..state.files import REFUSED_TYPE
from ..state.keys import Form
from .session import Shown, current_session, listen, tell
from .streamlit_internals import forget_upload, session_value

type Options = Mapping[Any, str] | Iterable[Any]  # a mapping gives each its title


class Binding(NamedTuple):
    name: str  # unique on the page, and the start of the widget's class for the style sheets
    value: Any
    on_change: Callable[[Any], object]
    allowed: Any = ()


def bound(form: Form, name: str) -> Binding:
    on_change = partial(form.choose, name)
    return Binding(f"{form.section}-{name}", form[name], on_change, form.allowed(name))


def select(label: str, binding: Binding, options: Options | None = None, **looks: Any) -> None:
    titles, wiring = _wire_options(binding, options)
    index = list(titles).index(binding.value) if binding.value in titles else None
    st.selectbox(label, titles, index, **wiring, **looks)


def radio(label: str, binding: Binding, options: Options | None = None, **looks: Any) -> None:
    titles, wiring = _wire_options(binding, options)
    st.radio(label, titles, list(titles).index(binding.value), **wiring, **looks)


def pills(label: str, binding: Binding, options: Options | None = None, **looks: Any) -> None:
    titles, wiring = _wire_options(binding, options, takes_none=True)
    default = binding.value if binding.value in titles else None
    st.pills(label, titles, default=default, **wiring, **looks)


def segments(label: str, binding: Binding, options: Options | None = None, **looks: Any) -> None:
    titles, wiring = _wire_options(binding, options)
    looks.setdefault("label_visibility", "collapsed")
    st.segmented_control(label, titles, default=binding.value, required=True, **wiring, **looks)


def slider(label: str, binding: Binding, options: Options | None = None, **looks: Any) -> None:
    titles, wiring = _wire_options(binding, options)
    st.select_slider(label, titles, binding.value, **wiring, **looks)


def multiselect(label: str, binding: Binding, options: list[str], **looks: Any) -> None:
    st.multiselect(label, options, binding.value, **_wire(binding, options), **looks)


def toggle(label: str, binding: Binding, **looks: Any) -> None:
    st.toggle(label, bool(binding.value), **_wire(binding), **looks)


def checkbox(label: str, binding: Binding) -> None:
    st.checkbox(label, binding.value, **_wire(binding))


def text(label: str, binding: Binding, **looks: Any) -> None:
    st.text_input(label, binding.value, **_wire(binding), **looks)


def text_area(label: str, binding: Binding, **looks: Any) -> None:
    st.text_area(label, binding.value, **_wire(binding), **looks)


def select_or_type(label: str, binding: Binding, options: Iterable[str], **looks: Any) -> None:
    """It can be cleared, too."""
    wiring = _clearable(binding, listed := list(options))
    st.selectbox(label, listed, None, accept_new_options=True, **wiring, **looks)


def number(label: str, binding: Binding, limits: Between | None = None, **looks: Any) -> None:
    """With a `placeholder` it can be cleared."""
    (least, most), value = limits or binding.allowed, binding.value
    if value is not None:  # a link can go beyond what is offered
        least, most = min(least, value), max(most, value)
    looks.setdefault("format", "%d" if isinstance(least, int) else "%g")
    if "placeholder" in looks:
        st.number_input(label, least, type(least)(most), None, **_clearable(binding), **looks)
    else:
        st.number_input(label, least, type(least)(most), value, **_wire(binding), **looks)


def tabs(binding: Binding, options: Options | None = None) -> DeltaGenerator:
    """The open tab's container."""
    titles = _titles(binding, options)
    values = {title: value for value, title in titles.items()}  # Streamlit knows a tab by its title
    title = titles[binding.value]
    by_title = Binding(binding.name, title, lambda title: binding.on_change(values[title]))
    wiring = _wire_options(by_title, list(values))[1]
    st.session_state.setdefault(wiring["key"], title)
    del wiring["format_func"]
    return st.tabs(list(values), **wiring)[list(values).index(title)]


def button(label: str, act: Callable[[], object], name: str = "", **looks: Any) -> None:
    """A press counts only while a button of its `name` is on the page."""
    listen(name := name or label, act)
    st.button(label, name, on_click=tell, args=(name,), **looks)


def menu(
    label: str, options: Mapping[str, str], act: Callable[[str], object], **looks: Any
) -> None:
    """`options` gives, by title, what `act` is told."""
    listen(label, lambda: act(options[session_value(label)]))
    st.menu_button(label, options, key=label, on_click=tell, args=(label,), **looks)


def uploader(label: str, name: str, take: Callable[[str, bytes], object], **looks: Any) -> None:
    """It hands a file's name and bytes to `take`, and is then empty again."""

    def on_change(file: Any) -> None:
        forget_upload(file.file_id)
        if file.type == REFUSED_TYPE:
            raise ValueError(file.getvalue().decode())
        take(file.name, file.getvalue())

    st.file_uploader(label, **_wire(Binding(name, None, on_change)), **looks)


def folded(label: str, draw: Callable[[], object]) -> None:
    """A section that is drawn only while it is open. It stays so from page to page."""
    unfolded = current_session().unfolded

    def on_change(is_open: bool) -> None:
        (unfolded.add if is_open else unfolded.discard)(label)

    binding = Binding(f"section-{label}", label in unfolded, on_change)
    with st.expander(label, binding.value, **_wire(binding)):
        if binding.value:
            draw()


def popover(label: str, key: str, **looks: Any) -> DeltaGenerator | None:
    """Its inside, while it is open. Shut, it costs a click only one small element."""
    inside = st.popover(label, key=key, on_change="rerun", **looks)
    return inside if inside.open else None


def kept_place(name: str) -> DeltaGenerator:
    """A container that is there even when empty, so that what follows it is never rebuilt."""
    return st.container(key=f"place_{name}")


def _wire(binding: Binding, options: object = None) -> dict[str, Any]:
    session, name = current_session(), binding.name
    shown = session.shown.get(name)
    if shown is None or (shown.value, shown.options) != (binding.value, options):
        session.n_widgets += 1
        key = f"{name}-{session.token}-{session.n_widgets}"
        shown = session.shown[name] = Shown(key, binding.value, options)
    listen(name, binding.on_change)
    return {"key": shown.key, "on_change": _report, "args": (name, shown)}


def _titles(binding: Binding, options: Options | None) -> Mapping[Any, str]:
    options = binding.allowed if options is None else options
    return options if isinstance(options, Mapping) else {it: str(it) for it in options}


def _wire_options(
    binding: Binding, options: Options | None, takes_none: bool = False
) -> tuple[Mapping[Any, str], dict[str, Any]]:
    titles = _titles(binding, options)

    def on_change(value: Any) -> None:
        if value in titles or (takes_none and value is None):  # it may come from an older widget
            binding.on_change(value)

    wiring = _wire(binding._replace(on_change=on_change), dict(titles))
    return titles, wiring | {"format_func": titles.__getitem__}


def _clearable(binding: Binding, options: object = None) -> dict[str, Any]:
    """Only a widget whose default is None can be cleared, so its value goes in by its key."""
    wiring = _wire(binding, options)
    st.session_state.setdefault(wiring["key"], binding.value)
    return wiring | {"persist_state": "session"}  # which sends it until the browser has it


def _report(name: str, shown: Shown) -> None:
    value = session_value(shown.key)
    is_file = hasattr(value, "file_id")
    if (value.file_id if is_file else value) != shown.value:
        shown.value = value.file_id if is_file else value
        tell(name, value)
