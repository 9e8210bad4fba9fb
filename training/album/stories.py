"""Web Stories pages with their words, shapes and stickers. Their photos are known only by a mean colour."""

import html
import json
import re
import tarfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PIL import Image

from layoutsmith.core.frame import Box
from layoutsmith.core.layout import Align
from layoutsmith.core.vision.pictures import decode, pixels_of
from layoutsmith.core.vision.svg import rasterised
from layoutsmith.training.album.drawn import Drawn, lettered, lines_of, shaped
from layoutsmith.training.readers.graphic import STORY_HEIGHT, STORY_WIDTH, story_rows


def read(path: Path) -> Iterator[Drawn]:
    with tarfile.open(path) as archive:
        files = {Path(member.name): file.read() for member in archive if (file := archive.extractfile(member))}
    stickers = {name.stem: data for name, data in files.items() if name.parent.name == "stickers"}
    for name in (name for name in files if name.parent.name == "templates"):
        for page in json.loads(files[name])["pages"]:
            sprites = [(row, _drawn(one, row, stickers)) for one in page["elements"] for row in story_rows(one)]
            fill = page["elements"][0].get("resource", {}).get("baseColor") or _colour(page.get("backgroundColor"))
            if sprites:
                yield Drawn.of(sprites, (STORY_WIDTH, STORY_HEIGHT), fill[:7], "stories", name.stem)


def _drawn(element: dict[str, Any], row: list[float], stickers: dict[str, bytes]) -> Image.Image:
    box = Box(*row[:4])
    if element["type"] == "text":
        content, font = element.get("content", ""), element["fontSize"]
        ink = re.search(r"color: (#(?:[0-9a-fA-F]{3}){1,2})\b", content)
        lines = lines_of(html.unescape(re.sub("<[^>]*>", "", content)), box.width, font)
        plate = element.get("backgroundTextMode", "NONE") != "NONE"
        fill = _colour(element.get("backgroundColor")) if plate else None
        return lettered(lines, box, font, Align(int(row[6])), ink[1] if ink else "#000000", fill)
    svg = stickers.get(element.get("sticker", {}).get("type"))
    if svg and (sticker := decode(rasterised(svg, pixels_of((element["width"], element["height"]), 112)))):
        return sticker
    fill = element.get("resource", {}).get("baseColor") or _colour(element.get("backgroundColor"))
    return shaped(fill, element.get("mask", {}).get("type", "rectangle") != "rectangle")


def _colour(paint: dict[str, Any] | None) -> str:
    """A gradient counts as its first stop."""
    colour = (paint.get("stops") or [paint])[0]["color"] if paint else {"r": 196, "g": 196, "b": 196}
    return "#" + bytes([*(round(colour[name]) for name in "rgb"), round(255 * colour.get("a", 1))]).hex()
