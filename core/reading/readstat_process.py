"""Read one SPSS or Stata file from standard input, and write its columns to standard output.

This is run as a program of its own, because some damaged files crash pyreadstat's C code, and
that would end the server for every visitor. So that it starts quickly, it imports nothing of ours.
"""

import io
import pickle
import sys
from typing import Any

import numpy as np
import pyreadstat


def read_file(
    raw: bytes, program: str, encoding: str, most_rows: int, most_columns: int, most_bytes: int
) -> dict[str, Any]:
    """What the file declares and how large it is; and its columns, if it is within the limits."""
    read: Any = pyreadstat.read_sav if program == "SPSS" else pyreadstat.read_dta
    options = {
        "encoding": encoding or None,
        "output_format": "dict",
        "disable_datetime_conversion": True,  # pyreadstat knows only some of the date formats
    }
    _, about = read(io.BytesIO(raw), metadataonly=True, user_missing=True, **options)
    found = {"about": vars(about), "n_rows": about.number_rows or 0, "text_size": 0}
    most_rows = min(most_rows, most_bytes // (2 * max(about.number_columns, 1)))
    if found["n_rows"] > most_rows or about.number_columns > most_columns:
        return found
    # A file need not say how many rows it has, so one row past the limit is asked for.
    columns, counted = read(io.BytesIO(raw), row_limit=most_rows + 1, **options)
    found["n_rows"] = counted.number_rows
    for name, cells in columns.items():
        if about.readstat_variable_types[name] == "string":
            found["text_size"] += sum(len(cell or "") for cell in cells)
        else:
            columns[name] = np.asarray(cells, float)
    return found if found["text_size"] > most_bytes else found | {"columns": columns}


if __name__ == "__main__":
    try:
        answer = read_file(*pickle.load(sys.stdin.buffer))
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError) as error:
        answer = {"error": str(error)}
    pickle.dump(answer, sys.stdout.buffer)
