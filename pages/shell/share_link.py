"""The link to the view on show, and its QR code where others can reach the server."""

from functools import lru_cache
from urllib.parse import urlsplit

import segno
import streamlit as st

from ..components.slots import Slot, show
from ..components.stepper import address_slots
from ..components.text import say
from ..state.cursor import Cursor
from .class_address import class_addresses
from .hosts import EVERY_INTERFACE, THIS_COMPUTER


def share_link(cursor: Cursor) -> None:
    data = address_slots(cursor)["share_link"].data
    view = data["query"] and f"/{cursor.page}?{data['query']}"
    say(
        "A link to this very view:"
        if view
        else "A link cannot carry your own table. A saved setup can."
    )
    addresses = [
        {
            "address": address,
            "interface": interface,
            "code": qr_code(address),
            "view_code": view and qr_code(address + view),
        }
        for address, interface in _addresses().items()
    ]
    if view or addresses:
        show("share_link", Slot("share_link", data | {"addresses": addresses}))


@lru_cache(maxsize=64)
def qr_code(link: str) -> str:
    """As the address of a picture; empty if the link is too long. Dark on light in any theme."""
    try:
        return segno.make_qr(link).svg_data_uri(light="white", omitsize=True)
    except segno.DataOverflowError:
        return ""


def _addresses() -> dict[str, str]:
    """An address by which this visitor came from elsewhere is known to work."""
    page = urlsplit(st.context.url or "")
    if page.hostname in (None, *THIS_COMPUTER, *EVERY_INTERFACE):
        return class_addresses()
    path = st.get_option("server.baseUrlPath").strip("/")
    return {f"{page.scheme}://{page.netloc}/{path}".rstrip("/"): ""}
