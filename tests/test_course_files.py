"""Files as R, Orange, the UCI repository and spreadsheets write them."""

import csv
import io

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from tables import ROOT

from core import read_table
from core.data.features import Feature
from core.reading.delimited import split_cells
from core.reading.files import read_bytes
from core.reading.questions import Dialogue


def read(text, **answers):
    return read_table(text.replace(" / ", "\n").replace("→", "\t").encode(), **answers)


def rows_of(table):
    return table.astype(object).where(table.notna(), None).to_numpy().tolist()


FROM_R = sorted((ROOT / "tests" / "files" / "r").glob("write_*"))


@pytest.mark.parametrize("path", FROM_R, ids=lambda path: path.stem)
def test_what_r_saved_reads_as_r_had_it(path):
    table = read_table(path)
    if "no_row_names" not in path.name:
        assert table.pop("column 1").tolist() == [1, 2, 3, 4, 5]
    assert list(table) == ["height", "leaves", "region", "note", "alive"]
    assert rows_of(table) == [
        [1.5, 4, "NA", "tall, thin", "TRUE"],
        [None, 10, "EU", 'the "best"', "FALSE"],
        [12.25, None, None, "in full sun", None],
        [3, 2, "EU", "a;b", "TRUE"],
        [7.5, 6, "NA", None, "TRUE"],
    ]


FILES = {
    "R's row names": (
        '"x" "y" / "1" 1.5 "a" / "2" 2.5 "b"',
        {"column 1": [1, 2], "x": [1.5, 2.5], "y": ["a", "b"]},
    ),
    "R's labels alone": (
        '"x" "y" / "u" "a b" / NA "c" / "u" "c"',
        {"x": ["u", None, "u"], "y": ["a b", "c", "c"]},
    ),
    "spaces and a tab": (
        'mpg cyl name / 18.0  8→"ab cd" / 15.0  6→"ef gh"',
        {"mpg": [18, 15], "cyl": [8, 6], "name": ["ab cd", "ef gh"]},
    ),
    "single quotes": ("x,y / 'u','p' / 'v, w','it''s'", {"x": ["u", "v, w"], "y": ["p", "it's"]}),
    "apostrophes": ("x,y / '90s,1 / boys',2", {"x": ["'90s", "boys'"], "y": [1, 2]}),
    "a quoted word": ('x→y / "Jaws" remake→1 / Up→2', {"x": ['"Jaws" remake', "Up"], "y": [1, 2]}),
    "inches": ('x,y / a 5" disk,1 / a 3" disk,2', {"x": ['a 5" disk', 'a 3" disk'], "y": [1, 2]}),
    "pasted commas": (
        "height, m→weight, kg / 1,75→70,5",
        {"height, m": [1.75], "weight, kg": [70.5]},
    ),
    "a tab after each comma": ("x,→y / 1,→a / 2,→b", {"x": [1, 2], "y": ["a", "b"]}),
    "UCI": (
        "|1x3 Cross validator / 25, Private, no / 38, ?, yes / 28, Private, no / 44, State, yes",
        {
            "column 1": [25, 38, 28, 44],
            "column 2": ["Private", None, "Private", "State"],
            "column 3": ["no", "yes", "no", "yes"],
        },
    ),
    "readr's NA": (
        "x,y / 1,male / 2,NA / 3,female",
        {"x": [1, 2, 3], "y": ["male", None, "female"]},
    ),
    "a rule": ("x,z,y / -,-,- / 1,5,a / 2,6,b", {"x": [1, 2], "z": [5, 6], "y": ["a", "b"]}),
    "Markdown": (
        "| sky | play | / |---|---| / | sun | no | / | rain | yes |",
        {"sky": ["sun", "rain"], "play": ["no", "yes"]},
    ),
    "wide gaps": (
        "Home owner  Status      Income / Yes         Not married    125 / No          Married  70",
        {"Home owner": ["Yes", "No"], "Status": ["Not married", "Married"], "Income": [125, 70]},
    ),
    "a pandas printout": (
        "   sepal length  iris kind / 0           5.1     setosa / 1           7.0  virginica",
        {"column 1": [0, 1], "sepal length": [5.1, 7], "iris kind": ["setosa", "virginica"]},
    ),
    "scratch work in the margin": (
        "x,y,,, / 1,a,,, / 2,b,,mean,2.5 / 3,a,,, / 4,b,,, / ,,,check,",
        {"x": [1, 2, 3, 4], "y": [*"abab"]},
    ),
    "a named column beyond an empty one": (
        "x,,y / 1,,a / 2,, / 3,, / 4,,",
        {"x": [1, 2, 3, 4], "y": ["a", None, None, None]},
    ),
    "a rule at the end": ("x,y / 1,a / 2,b / ===,===", {"x": [1, 2], "y": ["a", "b"]}),
    "negative tests": ("p,q / -,- / +,- / -,+ / +,+", {"p": [*"-+-+"], "q": [*"--++"]}),
    "a label among a few numbers": (
        "doors,y" + " / 2,a / 3,b / 4,a / 5more,b" * 2,
        {"doors": ["2", "3", "4", "5more"] * 2, "y": ["a", "b"] * 4},
    ),
    "a last row that happens to add up": (
        "x,y / 1,2 / 2,1 / 3,3",
        {"x": [1, 2, 3], "y": [2, 1, 3]},
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_a_course_file_reads_without_a_question(name):
    text, columns = FILES[name]
    table = read(text)
    assert dict(zip(table, rows_of(table.T), strict=True)) == columns


def test_a_marker_can_be_a_label_and_is_asked_about_among_its_like():
    for text in ("x,y / NA,1 / EU,2", "x,y / ?,1 / !,2"):
        with pytest.raises(ValueError, match="or mark a missing value"):
            read(text)
        assert [read(text, markers=it)["x"].count() for it in ("missing", "label")] == [1, 2]
    assert read("x,y / NA,1 / Europe,2", markers="label")["x"].tolist() == ["NA", "Europe"]


def test_dashes_that_may_be_data_are_asked_about():
    text = "x,y / -,- / -,a / 1,b / 2,b"
    with pytest.raises(ValueError, match=r"Row 2, .* nothing but dashes"):
        read(text)
    assert [len(read(text, dashes=answer)) for answer in ("drop", "keep")] == [3, 4]


def test_orange_names_the_kinds_the_target_and_what_is_no_feature():
    assert rows_of(read("sex→y / d→d / →class / m→no / f→yes")) == [["m", "no"], ["f", "yes"]]
    dialogue = Dialogue({})
    text = (
        "y\tlegs\tsize\tname\nno yes\td\tc\tstring\nclass\t\t\tmeta\nno\t4\t1\tcat\nyes\t?\t2\then"
    )
    table = read_bytes(text.encode(), dialogue).table
    assert rows_of(table) == [["no", "4", 1, "cat"], ["yes", None, 2, "hen"]]
    assert (dialogue.target, list(dialogue.not_features)) == ("y", ["name"])
    assert len(read("x,y / d,c / c,m / d,m / c,c")) == 4


def test_a_sorted_file_with_no_header_keeps_its_like_rows():
    assert len(read("yes,red / " * 300 + "no,blue")) == 301


SIZES, COUNTS = np.arange(20) * 1.25 - 3, np.arange(20) % 7
SHEET = "size,count,kind" + "".join(
    f" / {size},{count},{'ab'[count % 2]}" for size, count in zip(SIZES, COUNTS, strict=True)
)
SUMS, MEANS = f"{SIZES.sum()},{COUNTS.sum()}", f"{SIZES.mean():.2f},{COUNTS.mean():.2f}"


@pytest.mark.parametrize(
    "summary",
    [
        f"{SUMS},",
        f",{COUNTS.sum()},",
        f"{SUMS},all",
        f"{MEANS},",
        f"{SUMS}, / {MEANS},",
        f",, / {SUMS},",
        f"Total,{COUNTS.sum()}, / Count,20,",
        "Class average,2.85,",
        "Average,2.85, / Min,0, / Max,6,",
        ",, / ,, / kind,rows, / a,11, / b,9,",
        ",, / Zusammenfassung,, / Zeilen,20,",
    ],
)
def test_a_summary_under_a_sheet_is_asked_about(summary):
    with pytest.raises(ValueError, match=r"Row 2[234], .* total"):
        read(f"{SHEET} / {summary}")
    assert_frame_equal(read(f"{SHEET} / {summary}", last_row="drop"), read(SHEET))
    assert len(read(f"{SHEET} / {summary}", last_row="keep", stray_cells="blank")) > 20


def test_subtotals_go_with_the_grand_total():
    text = "side,n,y / N,1,a / N,2,b / N Total,3, / S,4,a / S,5,b / S Total,9, / Grand Total,12,"
    with pytest.raises(ValueError, match=r"Row 7, .* totals"):
        read(text)
    assert read(text, last_row="drop")["n"].tolist() == [1, 2, 4, 5]
    assert len(read(text, last_row="keep")) == 7


@pytest.mark.parametrize("place", range(3))
def test_ditto_marks_do_not_swallow_a_row(place):
    rows = [["sky", "wind", "play"], *(["sun", "weak", "no"] for _ in range(5))]
    rows[2][place] = rows[3][place] = '"'
    text = " / ".join(map(",".join, rows))
    with pytest.raises(ValueError, match="Line 3 seems to have a ditto mark"):
        read(text)
    assert len(read(text, ditto_marks="quotes", first_row="names")) == 4


@pytest.mark.parametrize(
    "headers",
    [
        "id,sex,travel,,happy / ,Response,Bus,Car,Response",
        'id,Q1,Q2,Q3,Q4 / Number,Sex?,Bus?,Car?,Happy? / {"q":0},{"q":1},{"q":2},{"q":3},{"q":4}',
    ],
    ids=["SurveyMonkey", "Qualtrics"],
)
def test_the_further_headers_of_a_survey_are_asked_about(headers):
    text = headers + " / 1,f,Bus,,4 / 2,m,,Car,5" * 3
    with pytest.raises(ValueError, match=r"Row 2, .* more names"):
        read(text)
    assert read(text, units_row="drop")["id"].tolist() == [1, 2] * 3


def test_a_space_in_a_name_is_named_as_the_cause():
    with pytest.raises(ValueError, match="A name that contains a space"):
        read("petal length kind / 1.4 setosa / 4.7 versicolor")


def test_rows_under_an_empty_row_and_people_called_max_are_rows():
    assert len(read(f"{SHEET} / ,, / 1.5,3,a / 2.5,,b")) == 22
    assert len(read("name,age / Ann,3 / Bo,9 / Cy,4 / Max,5")) == 4


def test_rows_to_predict_keep_their_cells_as_written():
    features = [Feature("x", "number")]
    cells = read_bytes(b"x,note\n 1.50 , a \n2,\n", Dialogue({}), features).cells
    assert rows_of(cells) == [[" 1.50 ", " a "], ["2", ""]]


@pytest.mark.parametrize("seed", range(30))
def test_cells_are_split_as_pythons_csv_module_splits_them(seed):
    random = np.random.default_rng(seed)
    separator, pieces = str(random.choice([*",;\t|§"])), [*'ab1 ,;|\t"\né§\\', '""']

    def cell():
        return "".join(random.choice(pieces, random.integers(4)))

    widths = random.choice([0, 2, 3, 3, 3, 3, 3, 5], 40)
    rows, file = [[cell() for _ in range(width)] for width in widths], io.StringIO()
    csv.writer(file, delimiter=separator, lineterminator="\n").writerows(rows)
    grid = split_cells(file.getvalue(), Dialogue({"separator": separator}))
    found = pd.DataFrame(column.to_pylist() for column in grid.written).T.to_numpy().tolist()
    assert [row[:n] for row, n in zip(found, grid.lengths, strict=True)] == [
        row or [""] for row in rows
    ]
