"""Every kind of file gives the same table, and one that is too large or damaged says so."""

import gzip
import io
import time
import zipfile
from contextlib import suppress
from datetime import time as clock
from decimal import Decimal

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pandas.testing import assert_frame_equal
from saving import as_arff, as_text_file, as_workbook, plain_table

from core import read_table
from core.reading import limits
from core.reading.files import read_bytes
from core.reading.limits import MOST_BYTES, MOST_COLUMNS, MOST_ROWS
from core.reading.questions import Dialogue


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, raw in files.items():
            archive.writestr(name, raw)
    return file.getvalue()


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def sheet_of(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def parquet(**columns):
    pq.write_table(pa.table(columns), file := io.BytesIO())
    return file.getvalue()


SAVERS = {
    "xlsx": lambda table: as_workbook({"data": table}),
    "xlsx at C4": lambda table: as_workbook({"data": table}, top=3, left=2),
    "xls": lambda table: as_workbook({"data": table}, "xls", top=1),
    "ods": lambda table: as_workbook({"data": table}, "ods", left=1),
    "arff": as_arff,
    "parquet": lambda table: table.iloc[::-1].iloc[::-1].to_parquet(index=True),
    "gzip": lambda table: gzip.compress(table.to_csv(index=False).encode()),
    "zip": lambda table: zipped({"data/t.csv": table.to_csv(index=False), "__MACOSX/._t": "x"}),
}


def assert_reads_back(raw, table):
    assert_frame_equal(read_table(raw).astype(table.dtypes.to_dict()), table, check_exact=True)


@pytest.mark.parametrize("seed", range(40))
def test_a_random_table_in_a_random_dialect_reads_back(seed):
    random = np.random.default_rng(seed)
    table = plain_table(random)
    assert_reads_back(as_text_file(table, random), table)


@pytest.mark.parametrize("kind", SAVERS)
def test_a_random_table_reads_back_from_each_kind_of_file(kind):
    for seed in range(2):
        table = plain_table(np.random.default_rng(seed))
        assert_reads_back(SAVERS[kind](table), table)


@pytest.mark.parametrize("kind", SAVERS)
def test_a_cut_or_damaged_file_gives_a_message_or_a_table(kind):
    random = np.random.default_rng(0)
    raw = SAVERS[kind](plain_table(random))
    with pytest.raises(ValueError, match=r"damaged|cut off"):
        read_table(raw[: 60 if kind == "arff" else len(raw) // 2])
    for _ in range(10):
        damaged = np.frombuffer(raw, np.uint8).copy()
        damaged[random.integers(len(raw), size=3)] = random.integers(256, size=3)
        with suppress(ValueError):
            assert len(read_table(damaged.tobytes())) > 0


def test_an_archive_with_a_damaged_list_of_files_gives_a_message():
    raw = zipped({"é.csv": "x,y\n1,a\n"})
    for damaged in (raw.replace("é".encode(), b"\xff\xff"), raw[:-3] + b"\x01\0\0"):
        with pytest.raises(ValueError, match="The file is damaged"):
            read_table(damaged)


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_the_first_sheet_with_a_table_opens_and_another_can_be_chosen(kind):
    one, two = pd.DataFrame({"x": [1, 2], "y": ["a", "b"]}), pd.DataFrame({"p": [3], "q": ["c"]})
    raw = as_workbook({"notes": pd.DataFrame({"Read me": ["first"]}), "one": one, "two": two}, kind)
    assert list(read_table(raw)) == ["x", "y"]
    assert list(read_table(raw, sheet="two")) == ["p", "q"]
    with pytest.raises(ValueError, match="The workbook has: notes, one, two"):
        read_table(raw, sheet="three")


def test_what_only_a_spreadsheet_holds():
    book = sheet_of(
        ["group", "stored", "typed", "flag", "at"],
        ["a", 1.234, "1,5", True, clock(9, 30)],
        [None, 12.345, "2,5", False, clock(14, 0)],
        ["b", "#DIV/0!", "3", True, clock(7, 0)],
    )
    book.active.merge_cells("A2:A3")
    book.active["XFD1048576"].number_format = "0.0"  # formatted, but empty
    table = read_table(saved(book))
    assert table.iloc[1].tolist() == ["a", 12.345, 2.5, "FALSE", pd.Timedelta(hours=14)]
    assert table["stored"].isna().tolist() == [False, False, True]


def test_codes_are_read_as_the_chosen_sheet_shows_them():
    book = sheet_of(["x", "y"], [1, 2])
    sheet = book.create_sheet("R&D")
    for row in ([], [None, "code", "long", "n"], [None, 2134, 21340001, 7], [None, 5, 1, 8]):
        sheet.append(row)
    for column, form in {"B": "00000", "C": r"00000\-0000", "D": "0.00"}.items():
        for cell in sheet[column]:
            cell.number_format = form
    assert read_table(saved(book)).iloc[0].tolist() == [1, 2]
    assert read_table(saved(book), sheet="R&D").iloc[0].tolist() == ["02134", "02134-0001", 7]


def test_a_formula_with_no_saved_value_is_named_in_a_note():
    book = sheet_of(["x", "twice", "y"], [1, 2, "a"], [2, "=A3*2", "b"], [3, "=A4*2", "a"])
    table = read_bytes(saved(book), dialogue := Dialogue({})).table
    assert table["twice"].isna().tolist() == [False, True, True]
    assert dialogue.notes[0].startswith("2 formulas, from B3 on, have no saved value")


def test_arff_as_weka_writes_it():
    header = "@relation r\n@attribute ville { Orléans, 'Le Mans' }\n@attribute n integer\n"
    header += "@attribute code {1,2}\n@data\n"
    table = read_table(f"{header}Orléans,1.5,1\n% a comment\n'Le Mans',?,2\n?,3,2\n".encode())
    assert table.astype(object).fillna("").to_numpy().tolist() == [
        ["Orléans", 1.5, "1"], ["Le Mans", "", "2"], ["", 3, "2"],
    ]  # fmt: skip
    sparse = read_table(f"{header}{{1 4}}\n{{0 'Le Mans', 2 2}}\n".encode())
    assert sparse.to_numpy().tolist() == [["Orléans", 4, "1"], ["Le Mans", 0, "2"]]
    with pytest.raises(ValueError, match="Line 7 does not hold one value for each of the 3"):
        read_table(f"{header}Orléans,1,1\nOrléans,2\n".encode())


def test_what_only_parquet_holds():
    sizes = pd.Categorical(["L", "S"], ["S", "L"], ordered=True)
    raw = parquet(
        single=pa.array([5.1, None], pa.float32()),
        exact=[Decimal("1.234"), Decimal("2.500")],
        long=[2**60 + 1, None],
        size=pa.array(sizes),
        nested=[["a"], ["b"]],
    )
    table = read_table(raw)
    assert table.iloc[0].tolist() == [5.1, 1.234, 2**60 + 1, "L"]
    assert table["size"].cat.ordered
    assert table["size"].cat.categories.tolist() == ["S", "L"]


def test_parquet_text_of_any_storage_is_read_and_only_a_null_is_missing():
    words = ["NA", "?", None, "Asia"]
    table = read_table(parquet(view=pa.array(words, pa.string_view()), plain=words))
    for _, column in table.items():
        assert column.dropna().to_dict() == {0: "NA", 1: "?", 3: "Asia"}


def test_parquet_keeps_categories_of_numbers_and_leaves_out_the_row_labels():
    grades = pd.Categorical([10, 2, None], [2, 10], ordered=True)
    written = pd.DataFrame({"grade": grades, "code": pd.Categorical([7, 7, 3])})
    table = read_table(written.set_axis(pd.CategoricalIndex(list("abc"))).to_parquet())
    assert_frame_equal(table, written)


def test_parquet_numbers_count_against_the_limit_as_they_would_in_a_csv(monkeypatch):
    monkeypatch.setattr(limits, "MOST_BYTES", 10_000)
    digits = np.arange(2_000) % 10  # 4,000 bytes as text, and 16,000 in memory
    assert read_table(parquet(x=digits, y=digits))["x"].tolist() == digits.tolist()
    with pytest.raises(ValueError, match="Once unpacked"):
        read_table(parquet(x=digits, y=digits, z=digits))


def far_off_cell():
    book = sheet_of(["x", "y"], [1, 2])
    book.active["BAA1000000"] = 1
    return saved(book)


TOO_LARGE = {
    "bytes": (lambda: bytes(MOST_BYTES + 1), "limit of 200 MB"),
    "rows": (lambda: b"x,y\n" + b'1,"a"\n' * (MOST_ROWS + 2_000), "limit of 2,000,000"),
    "columns": (lambda: (b"1," * MOST_COLUMNS + b"1\n") * 2_000, "2,001 columns"),
    "gzip": (lambda: gzip.compress(bytes(2**20), 1) * 201, "Once unpacked"),
    "zip": (lambda: zipped({"content.xml": bytes(MOST_BYTES + 1)}), "Once unpacked"),
    "a far-off cell": (far_off_cell, "Once unpacked"),
    "a wide sheet": (lambda: saved(sheet_of(range(MOST_COLUMNS + 1))), "2,001 columns"),
    "parquet rows": (lambda: parquet(x=pa.nulls(MOST_ROWS + 1)), "limit of 2,000,000"),
    "parquet text": (
        lambda: parquet(x=pa.DictionaryArray.from_arrays([0] * 3_000, ["a" * 10**5])),
        "Once unpacked",
    ),
}


@pytest.mark.parametrize("name", TOO_LARGE)
def test_a_file_past_a_limit_is_refused_quickly_with_the_cause(name):
    make, cause = TOO_LARGE[name]
    raw, start = make(), time.thread_time()
    with pytest.raises(ValueError, match=cause):
        read_table(raw)
    assert time.thread_time() - start < 2
