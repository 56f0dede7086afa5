"""Text as categories. Spellings of one label become its commonest spelling."""

import re
from collections import defaultdict
from collections.abc import Collection

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..data.cell_values import GENOTYPE, case_folded, tidied
from ..data.markers import AMONG_LABELS
from .questions import Dialogue, quote

_YES_OR_NO = ("yes", "no", "true", "false")
# Two spaces, another kind of space, or an accent that is stored apart from its letter.
_UNTIDY = "  |[\t-\r\x85\xa0\u2000-\u200a\u2028\u2029\u202f\u3000\u0300-\u036f]"
# The company in which a marker may well be a label: NA beside EU, and ? beside !.
_LOOK_ALIKES = {"NA": "(?!NO$|YES$|TRUE$|MALE$)[A-Z]{2,4}", "?": r"[^\w\s?]"}


def read_labels(column: pd.Series, known_labels: Collection[str], dialogue: Dialogue) -> pd.Series:
    """`known_labels` are no missing markers, whatever they look like."""
    typed = _without_markers(column.astype("category"), known_labels, dialogue)
    written = typed.cat.categories
    if _is_plain(pa.array(written)):
        return typed
    counts = np.bincount(typed.cat.codes.to_numpy(np.int64) + 1, minlength=len(written) + 1)[1:]
    spellings: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for spelling in written[np.argsort(-counts, kind="stable")].tolist():
        tidy = tidied(spelling)
        spellings[case_folded(tidy)][tidy].append(spelling)
    label_of = {}
    for folded, forms in spellings.items():
        merge = len(forms) > 1 and _same_label(folded, list(forms), str(column.name), dialogue)
        for tidy, written_forms in forms.items():
            label_of.update(dict.fromkeys(written_forms, next(iter(forms)) if merge else tidy))
    is_changed = any(spelling != label for spelling, label in label_of.items())
    return typed.astype("str").map(label_of).astype("category") if is_changed else typed


def _without_markers(
    column: pd.Series, known_labels: Collection[str], dialogue: Dialogue
) -> pd.Series:
    name, labels = str(column.name), column.cat.categories
    markers = [it for it in labels[labels.isin(AMONG_LABELS)] if it not in known_labels]
    others = labels.drop(markers)[:100]
    for marker in markers:
        answer, alike = dialogue.answer("markers", name), _LOOK_ALIKES.get(marker, "(?!)")
        if answer is None and any(re.fullmatch(alike, other) for other in others):
            question = (
                f"In column “{name}”, {quote(marker)} stands among labels such as "
                f"{quote(others[0])}. It could be one of them, or mark a missing value."
            )
            answer = dialogue.ask("markers", question, name)
        dialogue.used["markers"] = answer or "missing"
        if answer != "label":
            column = column.cat.remove_categories(marker)
            dialogue.notes.append(f"In “{name}”, {quote(marker)} counts as a missing value.")
    return column


def _is_plain(labels: pa.Array) -> bool:
    """A quick test that no label needs tidying and no two are alike."""
    if pc.any(pc.match_substring_regex(labels, _UNTIDY)).as_py():
        return False
    folded = pc.utf8_rtrim(pc.utf8_lower(pc.utf8_normalize(labels, "NFKC")), ".")
    return bool(pc.count_distinct(folded).as_py() == len(labels))


def _same_label(folded: str, forms: list[str], name: str, dialogue: Dialogue) -> bool:
    listed = " and ".join(map(quote, forms[:4]))
    if folded not in _YES_OR_NO:
        if GENOTYPE.fullmatch(folded):
            return False
        how = "letter case" if len({form.casefold() for form in forms}) == 1 else "small ways"
        question = f"Column “{name}” has labels that differ only in {how}: {listed}."
        if dialogue.ask("letter_case", question, name) == "keep":
            return False
    dialogue.notes.append(f"In “{name}”, {listed} were read as one label.")
    return True
