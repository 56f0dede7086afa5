"""What people and programs write in a cell that has no value."""

_SPREADSHEET_ERRORS = ("#N/A", "#NV", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NAME?")

# Among labels, in just this letter case: Na is sodium, Nan is a name, and None is an amount.
AMONG_LABELS = (
    *("NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>", "\\N", "?"),
    *_SPREADSHEET_ERRORS,
)
# Among numbers and dates, in any letter case.
AMONG_NUMBERS = (
    *("NA", "N/A", "N.A.", "NAN", "NULL", "NONE", "<NA>", "NAT", "\\N", "?", ".", "..", "-", "--"),
    *("\u2013", "\u2014", *_SPREADSHEET_ERRORS),
)
