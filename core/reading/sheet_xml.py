"""What calamine does not tell of a sheet: numbers shown with leading zeros, and unsaved formulas.

Each is first looked for with a quick search, so that other workbooks are not parsed twice.
"""

import re
from collections.abc import Iterator
from xml.etree import ElementTree
from zipfile import ZipFile

type Place = tuple[int, int]  # a row and a column, counted from 0
_CODE_FORMAT = re.compile("0[0 -]*0")  # as 00000 for a postcode, or 000-00-0000
_CELL = rb"<(?:\w+:)?c (?=[^>]*?\br=\"([A-Z]{1,3})([0-9]{1,7})\")"
_UNSAVED_FORMULA = re.compile(
    _CELL + rb"(?![^>]*\bt=\"str\")[^>]*>\s*<(?:\w+:)?f\b[^>]*(?:/>|>[^<]*</(?:\w+:)?f>)\s*"
    rb"(?:<(?:\w+:)?v\s*(?:/>|></(?:\w+:)?v>)\s*)?</"
)
_ODS_CODE = re.compile(rb'"float"[^<>]*>\s*<text:p>0[0-9 -]*[0-9]<')
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def padded_cells(archive: ZipFile, sheet_name: str, end: Place) -> Iterator[tuple[Place, str]]:
    """The cells up to `end` whose format may add leading zeros, each with a form such as 00000."""
    if "content.xml" in archive.namelist():
        yield from _padded_in_ods(archive.read("content.xml"), sheet_name, end)
    elif forms := _code_styles(archive):
        styled = re.compile(_CELL + rb'[^>]*?\bs="(%s)"' % b"|".join(forms))
        for cell in styled.finditer(_sheet_xml(archive, sheet_name)):
            yield (int(cell[2]) - 1, column_number(cell[1]) - 1), forms[cell[3]]


def unsaved_formulas(archive: ZipFile, sheet_name: str) -> list[str]:
    """Their addresses. A script that writes a formula does not calculate it."""
    xml = _sheet_xml(archive, sheet_name)
    if b"f>" not in xml:
        return []
    return [(cell[1] + cell[2]).decode() for cell in _UNSAVED_FORMULA.finditer(xml)]


def as_shown(number: int, form: str) -> str:
    """2134 as 02134 under the form 00000. The first 0 takes any digits that are left over."""
    digits = list(str(number).zfill(form.count("0")))
    rest = [digits.pop() if mark == "0" else mark for mark in reversed(form[1:])]
    return "".join([*digits, *reversed(rest)])


def column_number(letters: bytes) -> int:
    """1 for A, and 27 for AA."""
    return sum((code - 64) * 26**power for power, code in enumerate(letters[::-1]))


def _elements(archive: ZipFile, member: str, path: str) -> list[ElementTree.Element]:
    if member not in archive.namelist():
        return []
    return ElementTree.fromstring(archive.read(member)).findall(path)


def _sheet_xml(archive: ZipFile, sheet_name: str) -> bytes:
    """Empty unless the workbook is an xlsx."""
    sheets = _elements(archive, "xl/workbook.xml", "{*}sheets/{*}sheet")
    links = {
        link
        for sheet in sheets
        for key, link in sheet.items()
        if sheet.get("name") == sheet_name and key.endswith("}id")
    }
    for relation in _elements(archive, "xl/_rels/workbook.xml.rels", "{*}Relationship"):
        member = "xl/" + relation.get("Target", "").removeprefix("/").removeprefix("xl/")
        if relation.get("Id") in links and member in archive.namelist():
            return archive.read(member)
    return b""


def _code_styles(archive: ZipFile) -> dict[bytes, str]:
    """The forms of the cell styles that pad a number with zeros, by each style's number."""
    forms = {
        it.get("numFmtId"): re.sub(r'[\\"]', "", it.get("formatCode", "").partition(";")[0])
        for it in _elements(archive, "xl/styles.xml", "{*}numFmts/{*}numFmt")
    }
    styles = _elements(archive, "xl/styles.xml", "{*}cellXfs/{*}xf") if forms else []
    return {
        b"%d" % number: form
        for number, style in enumerate(styles)
        if _CODE_FORMAT.fullmatch(form := forms.get(style.get("numFmtId"), ""))
    }


def _padded_in_ods(xml: bytes, sheet_name: str, end: Place) -> Iterator[tuple[Place, str]]:
    """An ods file holds each cell's text as it is shown, and writes equal neighbours once."""
    if not _ODS_CODE.search(xml):
        return
    for sheet in ElementTree.fromstring(xml).iter(f"{_TABLE}table"):
        if sheet.get(f"{_TABLE}name") != sheet_name:
            continue
        for rows, row in _runs(list(sheet.iter(f"{_TABLE}table-row")), "rows", end[0]):
            for columns, cell in _runs(list(row), "columns", end[1]):
                form = re.sub("[0-9]", "0", cell.findtext("{*}p", ""))
                if _CODE_FORMAT.fullmatch(form):
                    yield from (((down, across), form) for down in rows for across in columns)


def _runs(
    elements: list[ElementTree.Element], kind: str, last: int
) -> Iterator[tuple[range, ElementTree.Element]]:
    start = 0
    for element in elements:
        stop = start + int(element.get(f"{_TABLE}number-{kind}-repeated", 1))
        yield range(start, min(stop, last + 1)), element
        start = stop
