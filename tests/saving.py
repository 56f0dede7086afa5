"""Write tables as spreadsheets and other programs save them."""

import csv
import io
from datetime import date

import numpy as np
import pandas as pd
import xlwt

WORDS = ["Zürich", "São Paulo", "red, dark", 'the "best"', "a;b", "Na", "None", "it's", "x|y", "né"]


def plain_table(random):
    """Columns of each kind in a random order, with blanks. The first row leaves no doubt."""
    n = int(random.integers(6, 40))
    days = pd.Timestamp("2023-01-13") + pd.to_timedelta(random.integers(0, 700, n), "D")
    table = pd.DataFrame(
        {
            "amount": (random.normal(size=n) * 10 ** random.integers(0, 7)).round(2),
            "count": random.integers(0, 10 ** random.integers(1, 8), n).astype(float),
            "day": days.as_unit("us"),
            "place, or word": random.choice(WORDS, n),
        }
    )
    table = table.mask(random.random(table.shape) < random.choice([0, 0.15]))
    table.iloc[0] = [1234.25, 7, pd.Timestamp("2023-12-25"), WORDS[0]]
    table["paid"] = random.choice(["yes", "no"], n)
    return table[random.permutation(table.columns)]


def as_text_file(table, random):
    """In a random locale, with the clutter that people add."""

    def one_of(*options):
        return options[random.integers(len(options))]

    decimal, thousands = one_of(".,", ",.", (".", ""), (",", ""), ",\u00a0", ".'")
    money, day = one_of("{}", "{} €", "${}"), one_of("%Y-%m-%d", "%d.%m.%Y", "%m/%d/%y", "%d %b %Y")
    blank, pad = one_of("", "", "?", "NA", "#N/A"), one_of("", "", " ")

    def write(name, value):
        if name in ("amount", "count", "day") and pd.isna(value):
            return blank
        if name == "day":
            return value.strftime(day)
        if name in ("amount", "count"):
            text = f"{value:,.{2 * (name == 'amount')}f}".translate({44: thousands, 46: decimal})
            return money.format(text) if name == "amount" else text
        return "" if pd.isna(value) else value

    rows = [[pad + write(*cell) + pad for cell in row.items()] for _, row in table.iterrows()]
    rows.insert(random.integers(len(rows)), one_of([], [""] * 5))
    above = one_of(
        [], [["Sales, 2023"], []], [["Sales", "", "", "", ""], ["By:", "us", "", "", ""]]
    )
    left, right = one_of([], [], ["", ""]), one_of([], [], [""])
    file = io.StringIO()
    csv.writer(
        file,
        delimiter=one_of(*",;\t|"),
        lineterminator="\n",
        quoting=one_of(csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_ALL),
    ).writerows(left + row + right for row in [*above, list(table.columns), *rows])
    text = file.getvalue().replace("\n", one_of("\n", "\r\n", "\r"))
    return text.encode(one_of("utf-8", "utf-8-sig", "utf-16"))


def as_workbook(sheets, kind="xlsx", top=0, left=0):
    file = io.BytesIO()
    if kind != "xls":
        with pd.ExcelWriter(file, engine={"xlsx": "openpyxl", "ods": "odf"}[kind]) as writer:
            for name, table in sheets.items():
                table.to_excel(writer, sheet_name=name, index=False, startrow=top, startcol=left)
        return file.getvalue()
    book, dated = xlwt.Workbook(), xlwt.easyxf(num_format_str="D-MMM-YY")
    for name, table in sheets.items():
        sheet = book.add_sheet(name)
        for row, cells in enumerate([table.columns, *table.astype(object).to_numpy()], top):
            for place, cell in enumerate(cells, left):
                if not pd.isna(cell):
                    sheet.write(row, place, cell, *[dated] * isinstance(cell, date))
    book.save(file)
    return file.getvalue()


def as_arff(table):
    kinds = {"f": "numeric", "M": 'date "yyyy-MM-dd"'}
    lines = ["% made for a test", "@RELATION\tsales"]
    lines += [f"@attribute '{n}'\t{kinds.get(c.dtype.kind, 'string')}" for n, c in table.items()]
    quoted = table.map(lambda cell: "'{}'".format(str(cell).replace("'", r"\'")), "ignore")
    rows = np.where(table.isna(), "?", quoted)
    return "\n".join([*lines, "@data", *map(", ".join, rows)]).encode()
