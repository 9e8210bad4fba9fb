"""The real pixels behind a stage, and what it costs to put a unit on any part of them."""

from collections.abc import Mapping

import numpy as np
from PIL import Image, ImageOps

from layoutsmith.core.briefing import canvas_of
from layoutsmith.core.colour import WHITE, luminance
from layoutsmith.core.frame import Layer
from layoutsmith.core.layout import Floats, Kind, areas
from layoutsmith.core.read.stages import Stage
from layoutsmith.core.read.units import Unit
from layoutsmith.core.vision.pictures import SIDE, collage, pixels_of
from layoutsmith.core.vision.saliency import busyness, saliency

CELLS, LEAST_CONTRAST, PLAIN = 96, 3, 0.04
COVERING, BUSY, FAINT, LOST = 1.0, 0.3, 0.25, 0.35


def ink_of(unit: Unit) -> str | None:
    """The colour of text that lies straight on what is behind the unit."""
    texts = [text for layer in unit.layers for text in layer.texts if unit.kind in (Kind.TEXT, Kind.CONTAINER)]
    return max(texts, key=lambda text: text.box.area).fill if texts else None


class Ground:
    def __init__(self, stage: Stage, rgb: Floats, photo: bool) -> None:
        """Only a photo has a subject. Flat shapes and gradients count for their contrast alone."""
        self.photo = photo and bool(busyness(rgb).mean() > PLAIN)
        self.zoom = np.array([own / max(whole, 1) for own, whole in zip(rgb.shape[1::-1], canvas_of(stage).size)] * 2)
        self.free = np.array([not unit.fixed for unit in stage.units])
        linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
        light, subject, busy = (
            linear @ (0.2126, 0.7152, 0.0722) + 0.05,
            saliency(rgb) * self.photo,
            busyness(rgb) * self.photo,
        )
        inks = [ink_of(unit) for unit in stage.units]
        tables = {}
        for ink in set(inks):
            faint = np.abs(np.log(light / (luminance(ink or WHITE) + 0.05))) < np.log(LEAST_CONTRAST)
            maps = np.dstack([subject, busy * bool(ink), faint * bool(ink)])
            tables[ink] = np.pad(maps.cumsum(0).cumsum(1), ((1, 0), (1, 0), (0, 0)))
        self.tables, self.rows = np.array(list(tables.values())), np.array([list(tables).index(ink) for ink in inks])

    @classmethod
    def of(cls, stage: Stage, pictures: Mapping[str, Image.Image]) -> "Ground | None":
        """None unless a backdrop has a picture, and the picture is more than a plain colour."""
        canvas = canvas_of(stage)
        if not any(layer.id in pictures and layer.box.hits(canvas) for layer in stage.backdrops):
            return None
        pieces = [(image, layer.box) for layer in stage.backdrops if (image := _drawn(layer, pictures))]
        size = tuple(max(side, 4) for side in pixels_of(canvas.size, CELLS))
        rgb = np.asarray(collage(pieces, canvas, (size[0], size[1]), WHITE), np.float32)[..., :3] / 255
        photo = any(one.picture for layer in stage.backdrops for one in ([layer] if layer.texts else layer.walk()))
        return cls(stage, rgb, photo) if np.ptp(rgb, axis=(0, 1)).max() > 0.1 else None

    def under(self, boxes: Floats) -> Floats:
        """(..., N, 3): the mean saliency, busyness and share of faint contrast under each unit."""
        limits = np.array(self.tables.shape[2:0:-1]) - 1
        start = (boxes[..., :2] * self.zoom[:2]).round().clip(0, limits - 1).astype(int)
        end = (boxes[..., 2:] * self.zoom[:2]).round().clip(start + 1, limits).astype(int)
        (left, top), (right, bottom), table = np.moveaxis(start, -1, 0), np.moveaxis(end, -1, 0), self.tables
        total = table[self.rows, bottom, right] - table[self.rows, top, right]
        total -= table[self.rows, bottom, left] - table[self.rows, top, left]
        return total / (end - start).prod(-1, keepdims=True)

    def cost(self, boxes: Floats) -> Floats:
        """(...) from 0 to about 1, for boxes (..., N, 4)."""
        weights = areas(boxes).clip(1) ** 0.75 * self.free
        under = self.under(boxes)
        mean = (under @ (COVERING, BUSY, FAINT) * weights).sum(-1) / weights.sum(-1).clip(1)
        return mean + LOST * (under[..., 2] ** 2 * self.free).max(-1)  # One unreadable line spoils it, however small.


def _drawn(layer: Layer, pictures: Mapping[str, Image.Image]) -> Image.Image | None:
    """A picture fills its layer as an image fill does: cropped, and never stretched."""
    if layer.id in pictures:
        return ImageOps.fit(pictures[layer.id], pixels_of(layer.box.size, SIDE))
    return (
        Image.new("RGBA", (1, 1), f"{layer.fill}{round(255 * min(max(layer.opacity, 0), 1)):02x}")
        if layer.fill
        else None
    )
