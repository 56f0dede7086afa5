"""A visitor's place on the Data page."""

from core.export.link import Between

from ..state.cursor import Cursor
from ..state.keys import Key

TABLE, DRAW, PASTE = TABS = ("Table", "Draw points", "Paste cells")


class DataCursor(Cursor):
    page = section = "data"

    tab = Key(TABLE, TABS, any_table=True)
    first_row = Key(1, Between(1), in_link=False)  # in the grid
    first_column = Key(0, Between(0), in_link=False)  # in the list
