"""PubLayNet's journal pages, one a line: `label left top right bottom | ...` on a grid of 128."""

import lzma
from collections.abc import Iterator
from pathlib import Path

from layoutsmith.core.layout import Align, Domain, Kind, Layout
from layoutsmith.training.corpus import Record

WIDTH, HEIGHT, GRID = 612, 792, 127
KINDS = {"text": Kind.TEXT, "title": Kind.TOOLBAR, "list": Kind.LIST_ITEM, "table": Kind.CARD, "figure": Kind.IMAGE}
"""Five of our kinds stand for its five classes."""


def read(folder: Path) -> Iterator[Record]:
    """Its validation pages are for training, less one in twenty."""
    for name in ("valid", "test"):
        with lzma.open(folder / f"src1_{name}.txt.xz", "rt", encoding="utf-8-sig") as lines:
            for number, line in enumerate(filter(str.strip, lines)):
                split, key = "test" if name == "test" else "train" if number % 20 else "validation", f"{name}/{number}"
                yield Record(page_layout(line), "publaynet", key, key, split, HEIGHT)


def page_layout(line: str) -> Layout:
    rows = []
    for label, *edges in map(str.split, line.split("|")):
        box = [int(edge) / GRID * length for edge, length in zip(edges, (WIDTH, HEIGHT) * 2)]
        rows.append([*box, KINDS[label], 0, Align.ANY])
    return Layout.of(WIDTH, HEIGHT, rows, Domain.GRAPHIC)
