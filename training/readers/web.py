"""Web pages rendered at phone, tablet and desktop widths. Screens are cut from them afresh while training."""

import gzip
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from layoutsmith.core.colour import WHITE, mix
from layoutsmith.core.errors import Refusal
from layoutsmith.core.frame import Box
from layoutsmith.core.generate.uses import use_of
from layoutsmith.core.layout import Align, Kind, Layout
from layoutsmith.training.corpus import Detail, Record

HARVEST_VERSION = 1

# With 27 families of very different sizes, a hashed split could hold out half the data or none of it.
HELD_OUT = {
    **dict.fromkeys(["tailgrids", "sneat", "postmark"], "validation"),
    **dict.fromkeys(["bulma-templates", "stisla", "mdl"], "test"),
}
ALIGNS = {"center": Align.CENTER, "-webkit-center": Align.CENTER, "right": Align.RIGHT, "end": Align.RIGHT}


def read(folder: Path) -> Iterator[Record]:
    with gzip.open(folder / "pages.jsonl.gz", "rt", encoding="utf-8") as lines:
        yield from records(map(json.loads, lines))


def read_harvest(folder: Path) -> Iterator[Record]:
    for path in sorted(folder.glob("*.json")):
        yield from records(views_of(path))


def views_of(path: Path) -> list[dict[str, Any]]:
    harvested = json.loads(path.read_bytes())
    if harvested.get("version") != HARVEST_VERSION:
        raise Refusal("bad_data", f"{path} is not a harvested page of format {HARVEST_VERSION}.")
    return harvested["views"]


def records(pages: Iterable[dict[str, Any]]) -> Iterator[Record]:
    for page in pages:
        layout, details = page_layout(page)
        if len(layout):
            key = f"{re.sub(r'@[0-9][^@]*$', '', page['source'])}/{page['page']}@{page['viewport']}"
            split, fill = HELD_OUT.get(page["family"], "train"), _colour(page["page_bg"]) or WHITE
            yield Record(layout, "web", page["family"], key, split, page["h"], details=details, fill=fill)


def page_layout(page: dict[str, Any]) -> tuple[Layout, list[Detail]]:
    width, height = page["w"], page["page_h"]
    rows, details = [], []
    fixed = [Box(*element["b"]) for element in page["els"] if element["fx"]]
    docked = [box for box in fixed if box.top <= 8 or (box.top <= 100 and box.height > 0.8 * page["h"])]
    for element in page["els"]:
        left, top, right, bottom = element["b"]
        if left < -2 or right > width + 2 or top < -2 or bottom > height + 2 or right <= left or bottom <= top:
            continue
        if element["fx"] and not any(box.contains(Box(*element["b"])) for box in docked):
            continue  # Floating buttons and banners lie over the page, not in it.
        kind = _kind(element, width, height)
        font = element["fs"] if kind in (Kind.TEXT, Kind.BUTTON, Kind.INPUT) else 0
        align = ALIGNS.get(element["al"], Align.LEFT) if kind == Kind.TEXT else Align.ANY
        rows.append([max(left, 0), max(top, 0), min(right, width), min(bottom, height), kind, font, align])
        text = element.get("tx", "")
        colours = [_colour(element.get(name)) for name in ("fg", "bg", "bd")]
        use = use_of(kind, text, f"{element.get('hint', '')} {element['tag']}")
        details.append(
            Detail(use, text, colours[0], colours[1], colours[2], element["fw"], round(element.get("r") or 0))
        )
    return Layout.of(width, height, rows), details


def _colour(rgba: list[int] | None) -> str | None:
    """As it shows on white."""
    return mix(WHITE, "#" + bytes(rgba[:3]).hex(), rgba[3] / 255) if rgba and rgba[3] > 8 else None


def _kind(element: dict[str, Any], page_width: float, page_height: float) -> Kind:
    left, top, right, bottom = element["b"]
    width, height = right - left, bottom - top
    kind = Kind[element["c"].upper()]
    if kind == Kind.INPUT and (sort := element.get("hint", "").split(" ")[0]) in ("checkbox", "radio", "range"):
        return {"radio": Kind.RADIO, "range": Kind.SLIDER}.get(
            sort, Kind.SWITCH if width > 1.5 * height else Kind.CHECKBOX
        )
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
