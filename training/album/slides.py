"""SlidesCarnival's decks. A slide's text box is cut down to its words, as a designer's would be."""

import json
import tarfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pptx import Presentation

from layoutsmith.core.frame import Box
from layoutsmith.core.layout import Align, Kind
from layoutsmith.core.lettering import width_of
from layoutsmith.core.vision.pictures import decode
from layoutsmith.training.album.drawn import Drawn, Sprite, lettered, lines_of, shaped
from layoutsmith.training.readers.graphic import artwork

WIDTH, POINT = 800, 12700
INK, SHAPE = "#333333", "#9aa5b1"
"""For what takes its colour from the deck's theme."""


def read(path: Path) -> Iterator[Drawn]:
    with tarfile.open(path) as archive:
        files = {Path(member.name).name: file for member in archive if (file := archive.extractfile(member))}
        usable = {(row["file"], row["slide"]) for row in map(json.loads, files["slides.jsonl"]) if row["usable"]}
        for name in sorted({name for name, _ in usable}):
            deck: Any = Presentation(files[name])
            zoom = WIDTH / deck.slide_width
            size = WIDTH, round(deck.slide_height * zoom)
            for number, slide in enumerate(deck.slides, 1):
                sprites = [one for shape in slide.shapes for one in _sprites(shape, slide, zoom, size)]
                if (name, number) in usable and sprites:
                    yield Drawn.of(sprites, size, "#ffffff", "slides", name.split("_")[0])


def _sprites(shape: Any, slide: Any, zoom: float, size: tuple[int, int]) -> list[Sprite]:
    if None in (edges := (shape.left, shape.top, shape.width, shape.height)):
        return []
    box = Box.at(*(edge * zoom for edge in edges))
    if shape.has_text_frame and shape.text_frame.text.strip():
        return [] if shape.element.xpath(".//a:fld") else [_text(shape, slide, box, zoom)]  # not the slide's number
    photo = decode(shape.image.blob) if shape.element.tag.endswith("}pic") else None
    if shape.is_placeholder and not photo:
        return []
    fill = next(iter(shape.element.xpath(".//a:solidFill/a:srgbClr/@val")), SHAPE[1:])
    image = photo or shaped(f"#{fill}", bool(shape.element.xpath("./p:spPr/a:prstGeom[@prst='ellipse']")))
    return [(row, image) for row in artwork(list(box), bool(photo), *size)]


def _text(shape: Any, slide: Any, box: Box, zoom: float) -> Sprite:
    models = slide.slide_layout.placeholders if shape.is_placeholder else ()
    lineage = [shape, *(one for one in models if one.placeholder_format.idx == shape.placeholder_format.idx)]

    def setting(path: str, default: str) -> str:
        return next((value for one in lineage for value in one.element.xpath(path)), default)

    font = int(setting(".//a:rPr/@sz | .//a:lvl1pPr/a:defRPr/@sz", "1800")) / 100 * POINT * zoom
    side = {"ctr": 1, "r": 2}.get(setting(".//a:pPr/@algn | .//a:lvl1pPr/@algn", "l"), 0)
    level = {"ctr": 0.5, "b": 1}.get(setting(".//a:bodyPr/@anchor", "t"), 0)
    ink = setting(".//a:rPr//a:srgbClr/@val | .//a:lvl1pPr//a:srgbClr/@val", INK[1:])
    lines = lines_of(shape.text_frame.text, box.width, font)
    width, height = min(max(width_of(line, font) for line in lines), box.width), 1.2 * font * len(lines)
    box = Box.at(box.left + (box.width - width) * side / 2, box.top + (box.height - height) * level, width, height)
    align = Align(Align.LEFT + side)
    return [*box, Kind.TEXT, font, align], lettered(lines, box, font, align, f"#{ink}")
