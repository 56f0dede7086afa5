"""ARFF files to read, and how to hold our reading of one against Weka's."""

import numpy as np
import pandas as pd

from core import read_table


def arff(*lines, attributes=("x numeric", "y {p,q}")):
    header = [f"@attribute {attribute}" for attribute in attributes]
    return "\n".join(["@relation r", *header, "@data", *lines, ""])


def dated(pattern, *dates):
    rows = [f'"{date}",p' for date in dates]
    return arff(*rows, attributes=(f'day date "{pattern}"', "y {p,q}"))


READABLE = {
    "separators": arff("1,p,", "2 q", "3\tp", " 4 ,, q ", ",5,p"),
    "comments": arff("1,p % note", "% a whole line", "", "2,q%first", "  % it's {here}"),
    "a comment after @data": arff("1,p").replace("@data", "@DATA % x"),
    "a row beside @data": arff("1,p", "2,q").replace("@data\n", "@data "),
    "Windows line ends": arff("1,p", "2,q").replace("\n", "\r\n"),
    "a quoted type": arff("1,p", attributes=("'ab' 'numeric'", '"y z"{p,q}')),
    "a range after a type": arff("1,2", attributes=("x REAL [0,10]", "y Integer [1, 5] % n")),
    "numbers": arff("+1,p", "-.5,p", "2.,p", "1e3,p", "3f,q", "'4',q", "?,q", "NaN,q", "007,p"),
    "levels": arff("1,low", "2,high", attributes=("x real", "y { low medium, 'high' }")),
    "numbers as levels": arff("1,01", "2,1.0", attributes=("x real", "y {1.0,01,1}")),
    "markers as levels": arff("NA,'?'", "na,?", attributes=("x {NA,na}", "y {'?',p}")),
    "escapes": arff(
        r"'it\'s','a\tb\nc'",
        r""""it's",'\101\%\\'""",
        r"é,' two  spaces '",
        r"é,C:\new",
        attributes=(r"'o\'clock' {'it\'s',é}", "y string"),
    ),
    "quoted braces": arff("'{','}'", "'a,b','50%'", attributes=("x string", "y string")),
    "sparse among dense": arff("1,q", "{0 2}", "{}", "{1 q}", "{0 ?, 1 ?}", "3,p"),
    "an escaped default": arff("{0 1}", r"{1 'a\'b'}", attributes=("x real", r"y {'a\'b',c}")),
    "a sparse date": arff("{1 q}", "{0 2024}", attributes=("day date yyyy", "y {p,q}")),
    "weights": arff("1,p,{2}", "2,q", "{0 3}, {3}", "4 q { 0 }", "5,q,{1.0} % one"),
    "the default date": arff("2024-02-01T09:30:05,p", "?,q", attributes=("d date", "y {p,q}")),
    "yy-MM-dd": dated("yy-MM-dd", "24-02-01", "98-12-31", "2024-2-1"),
    "yyyyMMdd": dated("yyyyMMdd", "20240201", "19991231"),
    "yyyy-MM": dated("yyyy-MM", "2024-02", "2024-03-15"),
    "month first": dated("MM/dd/yyyy h:mm a", "03/04/2024 12:05 AM", "3/4/2024 1:05 pm"),
    "names": dated("EEE, d MMM ''yy", "Thu, 1 Feb '24", "friday, 1 March '24"),
    "thousandths": dated("yyyy-MM-dd'T'HH:mm:ss.SSS", "2024-02-01T01:02:03.5"),
    "zones": dated("yyyy-MM-dd HH:mm Z", "2024-02-01 09:00 +0130", "2024-02-01 09:00 PST"),
    "ISO zones": dated("yyyy-MM-dd HH:mmXXX", "2024-02-01 09:00-05:00", "2024-02-01 09:00Z"),
    "a day of the year": dated("yyyy.DDD", "2024.060", "2024.366"),
    "a time alone": dated("kk:mm", "24:00", "09:30"),
}
REFUSED = {
    "no such day": dated("yyyy-MM-dd", "2023-02-29"),
    "no such hour": dated("yyyy hh:mm", "2023 13:00"),
    "the wrong weekday": dated("EEE yyyy-MM-dd", "Mon 2024-02-01"),
    "an undeclared level": arff("1,p", "2,P"),
    "a word among numbers": arff("1,p", "NA,q"),
    "a short row": arff("1,p", "2"),
    "an empty cell": arff("1,p", ",q"),
    "falling indices": arff("{1 p, 0 2}"),
    "an index too large": arff("{2 p}"),
    "an unknown type": arff("1,p", attributes=("petal width numeric", "y {p,q}")),
}
CASES = READABLE | REFUSED

_PIECES = [*"{}{}''\"\",,  \t\n%?\\01.-epqé", "@data", "@attribute ", "{2}", "\\n", "date"]


def mutated(random):
    """A readable case with one or two characters dropped, added or replaced."""
    text = list(READABLE.values())[random.integers(len(READABLE))]
    start = text.lower().index("@data") if random.random() < 0.7 else 0
    for _ in range(random.integers(1, 3)):
        place = random.integers(start, len(text) + 1)
        piece = _PIECES[random.integers(len(_PIECES))] * (random.random() < 0.7)
        text = text[:place] + piece + text[place + random.integers(2) :]
    return text


def differences(raw, weka):
    """Where our table differs from Weka's reading, which has weights that repeat its rows."""
    table = read_table(raw, weights="round")
    repeats = np.floor(np.array(weka["weights"]) + 0.5).astype(int)
    names = [" ".join(attribute["name"].split()) for attribute in weka["attributes"]]
    if list(table) != names:
        return [f"names: {list(table)}"]
    found = []
    for attribute, (name, column) in zip(weka["attributes"], table.items(), strict=True):
        expected = np.repeat(np.array(attribute["cells"], object), repeats).tolist()
        if _cells(column, attribute["kind"]) != expected:
            found.append(f"cells of {name}: {column.tolist()[:9]}")
        if attribute["kind"] == "nominal" and list(column.cat.categories) != attribute["levels"]:
            found.append(f"levels of {name}: {list(column.cat.categories)}")
    return found


def _cells(column, kind):
    if kind == "date":
        column = column.dt.as_unit("ms").astype("int64").mask(column.isna())
    return [None if pd.isna(cell) else cell for cell in column.tolist()]
