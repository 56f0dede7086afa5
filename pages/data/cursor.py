"""A visitor's place on the Data page."""

from core.export.link import Between

from ..state.cursor import Cursor
from ..state.keys import Key

TABLE = "Table"
TABS = (TABLE, "Draw points", "Paste cells")


class DataCursor(Cursor):
    page = section = "data"

    tab = Key(TABLE, TABS, any_table=True)
    pasted = Key("", str, any_table=True, in_link=False)  # until it is used
    first_row = Key(1, Between(1), in_link=False)  # in the grid
    first_column = Key(0, Between(0), in_link=False)  # in the list
