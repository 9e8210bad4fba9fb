"""The packed corpus: every layout in one compressed file of columns. docs/training.md gives the format."""

import hashlib
import json
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from layoutsmith.core.errors import Refusal
from layoutsmith.core.layout import Domain, Layout

FORMAT_VERSION = 1
SPLITS = ("train", "validation", "test")
QUARTERS = 4
"""Lengths are stored in quarter pixels, so that centred boxes stay centred."""


class Detail(NamedTuple):
    """What Generate learns of an element, beyond its box."""

    use: int = 0
    text: str = ""
    color: str | None = None
    fill: str | None = None
    stroke: str | None = None
    weight: int = 400
    radius: int = 0


@dataclass(frozen=True)
class Record:
    layout: Layout
    source: str
    group: str  # the app, template family or design: all of a group is in one split
    key: str  # the layout's name within its source
    split: str
    fold: float  # the height of one screenful
    details: Sequence[Detail] = ()  # one for each element, or none
    fill: str = ""  # the page's colour; empty where the source has no styles
    category: str = ""


def split_of(group: str) -> str:
    """A stable 80/10/10 split for sources that publish none."""
    return {0: "test", 1: "validation"}.get(hashlib.sha256(group.encode()).digest()[0] % 10, "train")


def without_leaks(records: Iterable[Record]) -> list[Record]:
    """Keep one of each distinct layout, in the earliest split that has it."""
    distinct: dict[bytes, Record] = {}
    for record in sorted(records, key=lambda record: SPLITS.index(record.split)):
        distinct.setdefault(fingerprint(record.layout), record)
    return list(distinct.values())


def fingerprint(layout: Layout) -> bytes:
    """The same for layouts that are equal to within 4 px."""
    rows = np.column_stack([layout.kinds, (layout.boxes / 4).round()]).astype(np.int32)
    return np.unique(rows, axis=0).tobytes()


def write(records: Sequence[Record], path: Path, extra: Mapping[str, Any] | None = None) -> None:
    layouts = [record.layout for record in records]
    columns: dict[str, Any] = {
        **(extra or {}),
        "version": FORMAT_VERSION,
        "counts": np.array([len(layout) for layout in layouts], np.int32),
        "canvas": np.array([[one.layout.width, one.layout.height, one.fold] for one in records], np.float32),
        "domain": np.array([layout.domain for layout in layouts], np.uint8),
        "boxes": (np.concatenate([layout.boxes for layout in layouts]) * QUARTERS).round().astype(np.int32).T.copy(),
        "kinds": np.concatenate([layout.kinds for layout in layouts]).astype(np.uint8),
        "fonts": np.concatenate([layout.fonts for layout in layouts]).astype(np.float16),
        "aligns": np.concatenate([layout.aligns for layout in layouts]).astype(np.uint8),
    }
    for name in ("source", "group", "key", "split", "fill", "category"):
        columns[name] = np.array([getattr(record, name) for record in records])
    columns["details"] = np.frombuffer(json.dumps([record.details for record in records]).encode(), np.uint8)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        np.savez_compressed(file, **columns)


def read(path: Path) -> list[Record]:
    try:
        with np.load(path) as file:
            columns = {name: file[name] for name in file if "/" not in name}
        version = int(columns["version"])
    except (OSError, ValueError, KeyError, zipfile.BadZipFile) as error:
        raise Refusal("bad_corpus", f"{path} is not a packed corpus ({error}).") from error
    if version != FORMAT_VERSION:
        raise Refusal("bad_corpus", f"{path} has corpus format {version}. Update Layoutsmith.")
    counts = columns["counts"]
    table = np.column_stack([columns["boxes"].T / QUARTERS, columns["kinds"], columns["fonts"], columns["aligns"]])
    details = json.loads(columns["details"].tobytes()) if "details" in columns else [()] * len(counts)
    records = []
    for index, rows in enumerate(np.split(table, counts.cumsum()[:-1])):
        width, height, fold = columns["canvas"][index].tolist()
        source, group, key, split = (str(columns[name][index]) for name in ("source", "group", "key", "split"))
        layout = Layout.of(width, height, rows.tolist(), Domain(columns["domain"][index]))
        fill, category = (str(columns[name][index]) if name in columns else "" for name in ("fill", "category"))
        more = [Detail(*row) for row in details[index]], fill, category
        records.append(Record(layout, source, group, key, split, fold, *more))
    return records
