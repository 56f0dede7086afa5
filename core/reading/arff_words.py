"""A line of an ARFF file as words, by the rules of Weka's tokeniser.

Commas, spaces and tabs all separate words, and a run of them counts as one. A % starts a comment.
"""

import re

GAP = r"\x00-\x20,"  # the inside of a character class
_WORD = re.compile(
    rf"""( [^{GAP}%'"{{}}]+ | [{{}}]
    | '(?:[^'\\]|\\.)*+' | "(?:[^"\\]|\\.)*+"
    | %.* | ['"]  # a comment, or a quotation mark that is never closed
    )""",
    re.VERBOSE,
)
_ESCAPE = re.compile(r"\\([0-3][0-7]{0,2}|[4-7][0-7]?|.)")
_CONTROLS = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))


def split_words(line: str, number: int, most: int = 0) -> list[str]:
    """Quoted words keep their marks, since '?' and '{' are text while ? and { are not.

    With `most`, it stops after so many words.
    """
    words = _WORD.split(line, maxsplit=most)[1::2]
    if "'" in words or '"' in words:
        raise ValueError(
            f"Line {number:,} opens a quotation mark and does not close it. "
            "A value with an apostrophe needs double quotation marks around it."
        )
    return words[:-1] if words and words[-1].startswith("%") else words


def unquoted(word: str) -> str:
    if word[0] not in "'\"":
        return word
    return _ESCAPE.sub(_unescaped, word[1:-1]) if "\\" in word else word[1:-1]


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[1]
    return chr(int(code, 8)) if code[0] in "01234567" else _CONTROLS.get(code, code)
