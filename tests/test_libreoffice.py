"""Files that LibreOffice really saved, by files/libreoffice/make.py."""

from pathlib import Path

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from core import read_table
from core.reading.files import read_bytes
from core.reading.questions import AmbiguousFileError, Dialogue

FILES = Path(__file__).parent / "files" / "libreoffice"
KINDS = ["xlsx", "xls", "ods", "csv"]


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_file_gives_the_table(kind):
    table = read_table(FILES / f"plain.{kind}")
    expected = pd.read_csv(FILES / "plain.csv", parse_dates=["day"])
    assert_frame_equal(table, expected.astype({"shop": "category", "returned": "category"}))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("summary", ["autosum", "total_count", "summary_block"])
def test_a_summary_raises_a_question_and_can_be_dropped(summary, kind):
    path = FILES / f"{summary}.{kind}"
    with pytest.raises(AmbiguousFileError) as raised:
        read_table(path)
    assert raised.value.key == "last_row"
    assert_frame_equal(read_table(path, last_row="drop"), read_table(FILES / "plain.csv"))


@pytest.mark.parametrize("kind", ["xlsx", "ods", "csv"])
def test_a_postcode_keeps_the_zeros_that_its_format_shows(kind):
    postcodes = read_table(FILES / f"postcodes.{kind}")["postcode"]
    assert postcodes.tolist() == ["02134", "02134", "90210", "00501"]


def test_an_xls_file_gives_the_stored_number_whatever_its_format():
    assert read_table(FILES / "postcodes.xls")["postcode"].tolist() == [2134, 2134, 90210, 501]


def test_formulas_with_saved_values_need_no_note():
    read_bytes((FILES / "autosum.xlsx").read_bytes(), dialogue := Dialogue({"last_row": "drop"}))
    assert dialogue.notes == ["The total in row 22 was left out."]
