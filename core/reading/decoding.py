"""Bytes to text."""

import codecs
import re

import chardet

from .questions import Dialogue, quote


def decode(raw: bytes, dialogue: Dialogue) -> str:
    """The text, with every kind of line end as a newline."""
    encoding = dialogue.answers.get("encoding") or _detect_encoding(raw)
    try:
        dialogue.used["encoding"] = codecs.lookup(encoding).name
        text = raw.decode(encoding).removeprefix("\ufeff").removesuffix("\x1a")
    except (UnicodeError, LookupError) as error:
        raise ValueError(
            f"The file cannot be read as {encoding} text ({error}). Save it again as “CSV UTF-8”."
        ) from error
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text or text.isspace():
        raise ValueError("The file is empty.")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(
            f"Line {line:,} holds a null character, so the file is damaged or not text."
        )
    if re.match(r'(?i)\s*(<\?xml|<!doctype|<html|<table|\[\s*\{|\{\s*"|%PDF|\{\\rtf)', text):
        raise ValueError(
            "This is a web page, a document or JSON, not a table. Open it in a spreadsheet and "
            "save it as CSV, or copy its cells and paste them on the Data page."
        )
    if "encoding" not in dialogue.answers and not dialogue.used["encoding"].startswith("utf"):
        word = re.search(r"\w{0,20}[^\0-\x7f]\w{0,20}", text)
        dialogue.notes.append(
            f"The file does not name its encoding, so it was read as {encoding}. If "
            f"{quote(word[0] if word else text)} is misspelt, choose another text encoding."
        )
    return text


def _detect_encoding(raw: bytes) -> str:
    if raw.isascii() and b"\0" not in raw:
        return "utf-8"
    era = chardet.EncodingEra.MODERN_WEB
    found = chardet.detect(raw, encoding_era=era, prefer_superset=True, max_bytes=len(raw))
    if found["encoding"] is None:
        raise ValueError(
            "This is not a text file, a spreadsheet or a Parquet file. Save the table as CSV."
        )
    return found["encoding"]
