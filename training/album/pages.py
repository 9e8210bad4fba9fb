"""Harvested pages, cut up as a design tool would export their layers: on a clear background."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image

from layoutsmith.core.colour import from_channels
from layoutsmith.core.frame import Box
from layoutsmith.core.layout import Kind
from layoutsmith.training.corpus import Record
from layoutsmith.training.readers import web


class Screenshot:
    def __init__(self, record: Record, path: Path) -> None:
        self.record, self.pixels = record, np.asarray(Image.open(path).convert("RGB"))

    def _crop(self, box: Box, margin: int = 0) -> np.ndarray:
        height, width, _ = self.pixels.shape
        left, top = min(max(int(box.left) - margin, 0), width - 1), min(max(int(box.top) - margin, 0), height - 1)
        return self.pixels[top : max(int(box.bottom) + margin, top + 1), left : max(int(box.right) + margin, left + 1)]

    def _rim(self, box: Box, margin: int) -> np.ndarray:
        crop = self._crop(box, margin)
        rim = np.concatenate([crop[0], crop[-1], crop[:, 0], crop[:, -1]])
        return np.median(rim, 0).astype(np.int16)

    def fill(self, window: Box) -> str:
        return from_channels(self._rim(window, 0) / 255)

    def picture(self, members: list[int], box: Box) -> Image.Image:
        """What lies behind bare text is taken out, since it would tell the models where the text was."""
        crop, layout = self._crop(box), self.record.layout
        alpha = np.zeros(crop.shape[:2], np.uint8)
        for index in members:
            own = Box(*layout.boxes[index]).clipped(box)
            left, top, right, bottom = (int(edge) for edge in own.moved(-int(box.left), -int(box.top)))
            part = np.s_[top:bottom, left:right]
            if layout.kinds[index] in (Kind.TEXT, Kind.ICON):
                apart = np.abs(crop[part] - self._rim(own, 2)).max(-1).astype(np.float32)
                alpha[part] = ((apart - 14) / max(0.6 * apart.max(initial=0), 20)).clip(0, 1) * 255
            else:
                alpha[part] = 255
        return Image.fromarray(np.dstack([crop, alpha]))


def read(folder: Path) -> Iterator[Screenshot]:
    for path in sorted(folder.glob("*.json")):
        for view in web.views_of(path):
            for record in web.records([view]):
                yield Screenshot(record, folder / Path(view["pixels"]).name)
