"""Posters and stories: Google's Web Stories templates, and Crello as reworked by TextLap."""

import json
import lzma
import re
import statistics
import tarfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from layoutsmith.core.layout import Align, Domain, Kind, Layout
from layoutsmith.training.corpus import Record, split_of

STORY_WIDTH, STORY_HEIGHT, STORY_TOP = 412, 732, -57
CRELLO_SIDE = 640
GLYPH_ASPECT = 0.56


def read(folder: Path) -> Iterator[Record]:
    with tarfile.open(folder / "web-stories.tar.xz") as archive:
        for member in archive:
            if "/templates/" in member.name and (file := archive.extractfile(member)):
                name = Path(member.name).stem
                for number, page in enumerate(json.load(file)["pages"]):
                    if len(layout := story_layout(page)):
                        yield Record(layout, "stories", name, f"{name}/{number}", split_of(name), layout.height)
    with lzma.open(folder / "InstLap_crello_test_float.json.xz") as designs:
        for design in json.load(designs):
            if len(layout := crello_layout(design)):
                yield Record(layout, "crello", design["id"], design["id"], split_of(design["id"]), layout.height)


def story_layout(page: dict[str, Any]) -> Layout:
    rows = [row for element in page["elements"] for row in story_rows(element)]
    return Layout.of(STORY_WIDTH, STORY_HEIGHT, rows, Domain.GRAPHIC)


def story_rows(element: dict[str, Any]) -> list[list[float]]:
    """One row, or none for scenery."""
    if element.get("isBackground") or abs(element.get("rotationAngle", 0)) > 15:
        return []
    left, top = element["x"], element["y"] - STORY_TOP
    box = [left, top, left + element["width"], top + element["height"]]
    if element["type"] == "text":
        align = Align.__members__.get(element.get("textAlign", "").upper(), Align.LEFT)
        return [[*box, Kind.TEXT, element["fontSize"], align]]
    return artwork(box, element["type"] in ("image", "video", "gif"), STORY_WIDTH, STORY_HEIGHT)


def crello_layout(design: dict[str, Any]) -> Layout:
    request, answer = (turn["value"] for turn in design["conversations"])
    listed, _ = json.JSONDecoder().raw_decode(request, request.index("["))
    boxes = json.loads(answer)
    words = {
        element["element_name"]: len(re.sub(r'^A text that says: "|"$', "", element["caption"]))
        for element in listed
        if element["element_name"].startswith("text") and element["element_name"] in boxes
    }
    # The canvas ratio is not given. Short texts are one line, so their boxes imply it.
    ratios = [
        letters * GLYPH_ASPECT * (boxes[name][3] - boxes[name][1]) / max(boxes[name][2] - boxes[name][0], 1e-3)
        for name, letters in words.items()
        if letters <= 18
    ]
    root = min(max(statistics.median_low(ratios or [1]), 0.56), 1.9) ** 0.5
    width, height = round(CRELLO_SIDE * root), round(CRELLO_SIDE / root)
    rows = []
    for name, (left, top, right, bottom) in boxes.items():
        box = [left * width, top * height, right * width, bottom * height]
        if name in words:
            area = max((box[2] - box[0]) * (box[3] - box[1]), 0)
            font = min(box[3] - box[1], (area / (max(words[name], 1) * GLYPH_ASPECT * 1.15)) ** 0.5)
            rows.append([*box, Kind.TEXT, round(font), Align.ANY])
        elif name != "background":
            rows += artwork(box, not name.startswith("svg"), width, height)
    return Layout.of(width, height, [row for row in rows if row[2] > row[0] and row[3] > row[1]], Domain.GRAPHIC)


def artwork(box: list[float], photo: bool, width: float, height: float) -> list[list[float]]:
    """A row for a picture or shape; none for a shape that bleeds off the page, which is scenery."""
    seen = [max(box[0], 0), max(box[1], 0), min(box[2], width), min(box[3], height)]
    across, down = seen[2] - seen[0], seen[3] - seen[1]
    bleeds = min(seen[0], seen[1], width - seen[2], height - seen[3]) < 2
    if min(across, down) <= 0 or (bleeds and not photo):
        return []
    kind = Kind.DIVIDER if down <= 6 else Kind.ICON if max(across, down) <= 80 else Kind.IMAGE
    return [[*seen, kind, 0, Align.ANY]]
