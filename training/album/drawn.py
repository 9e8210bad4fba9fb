"""Designs that come as shapes and words, drawn an element at a time."""

from dataclasses import dataclass
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from layoutsmith.core.frame import Box
from layoutsmith.core.layout import Align, Domain, Layout
from layoutsmith.core.lettering import wrap
from layoutsmith.core.vision.pictures import SIDE, collage, pixels_of
from layoutsmith.training.corpus import Record, split_of

Sprite = tuple[list[float], Image.Image]
"""A row for `Layout.of`, and its picture."""


@dataclass(frozen=True)
class Drawn:
    record: Record
    images: list[Image.Image]

    @classmethod
    def of(cls, sprites: list[Sprite], size: tuple[float, float], fill: str, source: str, group: str) -> "Drawn":
        layout = Layout.of(*size, [row for row, _ in sprites], Domain.GRAPHIC)
        record = Record(layout, source, group, group, split_of(group), layout.height, fill=fill)
        return cls(record, [image for _, image in sprites])

    def fill(self, _: Box) -> str:
        return self.record.fill

    def picture(self, members: list[int], box: Box) -> Image.Image:
        boxes = [Box(*row) for row in self.record.layout.boxes.tolist()]
        held = [i for i, one in enumerate(boxes) if i in members or any(boxes[m].contains(one) for m in members)]
        return collage([(self.images[i], boxes[i]) for i in held], box, pixels_of(box.size, SIDE))


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def lines_of(text: str, width: float, font: float) -> list[str]:
    return [line for paragraph in text.splitlines() for line in wrap(paragraph, width, font)]


def lettered(lines: list[str], box: Box, font: float, align: Align, ink: str, fill: str | None = None) -> Image.Image:
    image = Image.new("RGBA", (max(round(box.width), 1), max(round(box.height), 1)), fill or 0)
    side, step = max(align - Align.LEFT, 0), image.height / max(len(lines), 1)
    for row, line in enumerate(lines):
        at, face = (image.width * side / 2, (row + 0.5) * step), _font(max(round(min(font, step)), 4))
        ImageDraw.Draw(image).text(at, line, ink, face, anchor="lmr"[side] + "m")
    return image


def shaped(fill: str, round_: bool = False) -> Image.Image:
    image = Image.new("RGBA", (64, 64))
    pen = ImageDraw.Draw(image)
    (pen.ellipse if round_ else pen.rectangle)((0, 0, 63, 63), fill)
    return image
