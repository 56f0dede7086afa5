"""Have LibreOffice calculate and save one small table, plain and with each kind of summary.

Needs `soffice` (Debian's libreoffice-calc). Run `python tests/files/libreoffice/make.py`.
"""

import subprocess
import tempfile
from datetime import date, timedelta
from pathlib import Path

import openpyxl

HERE = Path(__file__).parent
FORMATS = ("xlsx", "xls", "ods", "csv:Text - txt - csv (StarCalc):44,34,76")  # 76 is UTF-8
HEADER = ["shop", "day", "items", "price", "returned"]
ORDERS = [
    [
        ["Zürich", "Le Mans", "Cork, West"][order % 3],
        date(2024, 1, 15) + timedelta(9 * order),
        order * 7 % 11 + 1,
        order * 37 % 23 + 0.25 * (order % 4) + 3,
        "yes" if order % 5 in (0, 3) else "no",
    ]
    for order in range(20)
]


def summary(word, function):
    return [word, None, f"={function}(C2:C21)", f"={function}(D2:D21)"]


SHEETS = {
    "plain": [HEADER, *ORDERS],
    "autosum": [HEADER, *ORDERS, summary(None, "SUM")],
    "total_count": [HEADER, *ORDERS, summary("Total", "SUM"), summary("Count", "COUNT")],
    "summary_block": [
        *[HEADER, *ORDERS, [], []],
        ["Items sold", "=SUM(C2:C21)"],
        ["Dearest order", "=MAX(D2:D21)"],
        ["Returns", '=COUNTIF(E2:E21,"yes")'],
    ],
    "postcodes": [["town", "postcode"], ["a", 2134], ["a", 2134], ["b", 90210], ["c", 501]],
}


def write_uncalculated(name, path):
    book = openpyxl.Workbook()
    for row in SHEETS[name]:
        book.active.append(row)
    if name == "postcodes":
        for cell in book.active["B"]:
            cell.number_format = "00000"
    book.save(path)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sources = [Path(folder, f"{name}.xlsx") for name in SHEETS]
        for source in sources:
            write_uncalculated(source.stem, source)
        office = ["soffice", f"-env:UserInstallation={Path(folder, 'profile').as_uri()}"]
        for kind in FORMATS:
            options = ["--headless", "--convert-to", kind, "--outdir", HERE]
            subprocess.run([*office, *options, *sources], check=True)
