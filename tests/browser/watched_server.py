"""The app, which notes in the folder RELEASED when an upload or its table has been freed."""

import os
import weakref
from pathlib import Path

import treestep
from pages.shared import visitor

open_upload = visitor.open_upload


def open_and_watch(upload, table):
    for held in (upload, table):
        weakref.finalize(held, (Path(os.environ["RELEASED"]) / type(held).__name__).touch)
    return open_upload(upload, table)


visitor.open_upload = open_and_watch
treestep.main()
