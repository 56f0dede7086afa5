"""The app, which notes in the folder RELEASED when a file or its table has been freed."""

import os
import weakref
from pathlib import Path

import treestep
from pages.state import files

read = files.Upload.__init__


def read_and_watch(upload, *arguments):
    read(upload, *arguments)
    for held in (upload, upload.table, upload.file):
        weakref.finalize(held, (Path(os.environ["RELEASED"]) / type(held).__name__).touch)


files.Upload.__init__ = read_and_watch
treestep.main()
