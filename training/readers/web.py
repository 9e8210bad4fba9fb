"""Web pages rendered at phone, tablet and desktop widths. Screens are cut from them afresh while training."""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from layoutsmith.core.layout import Align, Kind, Layout
from layoutsmith.training.corpus import Record

# With 27 families of very different sizes, a hashed split could hold out half the data or none of it.
HELD_OUT = {
    **dict.fromkeys(["tailgrids", "sneat", "postmark"], "validation"),
    **dict.fromkeys(["bulma-templates", "stisla", "mdl"], "test"),
}
ALIGNS = {"center": Align.CENTER, "-webkit-center": Align.CENTER, "right": Align.RIGHT, "end": Align.RIGHT}


def read(folder: Path) -> Iterator[Record]:
    with gzip.open(folder / "pages.jsonl.gz", "rt", encoding="utf-8") as lines:
        for page in map(json.loads, lines):
            if len(layout := page_layout(page)):
                key = f"{page['source']}/{page['page']}@{page['viewport']}"
                yield Record(layout, "web", page["family"], key, HELD_OUT.get(page["family"], "train"), page["h"])


def page_layout(page: dict[str, Any]) -> Layout:
    width, height = page["w"], page["page_h"]
    rows = []
    for element in page["els"]:
        left, top, right, bottom = element["b"]
        if left < -2 or right > width + 2 or top < -2 or bottom > height + 2 or right <= left or bottom <= top:
            continue
        if element["fx"] and top > 8:
            continue  # Floating buttons and banners lie over the page, not in it.
        kind = _kind(element, width, height)
        font = element["fs"] if kind in (Kind.TEXT, Kind.BUTTON, Kind.INPUT) else 0
        align = ALIGNS.get(element["al"], Align.LEFT) if kind == Kind.TEXT else Align.ANY
        rows.append([max(left, 0), max(top, 0), min(right, width), min(bottom, height), kind, font, align])
    return Layout.of(width, height, rows)


def _kind(element: dict[str, Any], page_width: float, page_height: float) -> Kind:
    left, top, right, bottom = element["b"]
    width, height = right - left, bottom - top
    kind = Kind[element["c"].upper()]
    if kind == Kind.INPUT and max(width, height) <= 26:
        return Kind.CHECKBOX
    if kind != Kind.CONTAINER:
        return kind
    if height <= 5:
        return Kind.DIVIDER
    if width < 0.97 * page_width:
        return Kind.ICON if max(width, height) <= 72 else Kind.CARD
    if top <= 2 and height <= 140:
        return Kind.TOOLBAR
    return Kind.NAV_BAR if bottom >= page_height - 2 and height <= min(600, page_height / 3) else kind
