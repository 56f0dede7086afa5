"""A table that a visitor has opened, with the choices that it opens on."""

import codecs
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pandas as pd

from core import Settings
from core.data.columns import default_target, id_like_columns
from core.data.examples import Example
from core.data.reading import read_bytes

UPLOAD_DEPTH = 4


class Upload(NamedTuple):
    name: str
    raw: bytes
    answers: Mapping[str, str]
    encoding: str | None = None


@dataclass(frozen=True, eq=False)
class Source:
    title: str
    table: pd.DataFrame
    target: str
    settings: Settings
    example: Example | None = None
    notes: list[str] = field(default_factory=list)
    doubtful: Upload | None = None  # kept while its encoding is a guess that may need changing
    generated: dict[str, Any] = field(default_factory=dict)  # where a generator's sliders stand
    # Part of every widget's key, so that a new table starts afresh even under an old name.
    token: str = field(default_factory=lambda: secrets.token_hex(4))
    _left_out: dict[str, dict[str, str]] = field(default_factory=dict)

    def left_out(self, target: str) -> dict[str, str]:
        """The columns that are no features until asked for, each with the reason."""
        if target not in self._left_out:
            ids = id_like_columns(self.table, target)
            reasons = {name: f"looks like an ID: {why}" for name, why in ids.items()}
            twins = self.example.give_aways(target) if self.example else []
            self._left_out[target] = reasons | dict.fromkeys(twins, "gives the target away")
        return self._left_out[target]

    def opening_features(self, target: str) -> list[str]:
        if self.example and self.example.features and target == self.target:
            return self.example.features
        return [name for name in self.table if name not in (target, *self.left_out(target))]  # type: ignore[misc]


def open_example(example: Example) -> Source:
    settings = Settings(**example.settings)
    return Source(example.title, example.table(), example.target, settings, example)


def open_upload(upload: Upload) -> Source:
    table, notes, encoding = read_bytes(upload.raw, upload.answers, upload.encoding)
    encoding = codecs.lookup(encoding).name
    is_sure = upload.encoding is None and (encoding.startswith("utf") or upload.raw.isascii())
    doubtful = None if is_sure else upload._replace(encoding=encoding)
    settings = Settings(max_depth=UPLOAD_DEPTH)
    return Source(
        upload.name, table, default_target(table), settings, notes=notes, doubtful=doubtful
    )
