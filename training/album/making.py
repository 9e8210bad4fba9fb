"""Making an album: cut views from each design, and embed each distinct picture once."""

from collections.abc import Iterable
from random import Random
from typing import Protocol

import numpy as np
from PIL import Image

from layoutsmith.core.errors import Refusal
from layoutsmith.core.frame import Box
from layoutsmith.core.layout import Floats, Kind
from layoutsmith.core.render import colour_of
from layoutsmith.core.vision.encoder import Lens, PictureEncoder, content_key, swatch_of
from layoutsmith.core.vision.pictures import encoded, shrunk
from layoutsmith.training.album.store import Album, Pictured, View
from layoutsmith.training.corpus import SPLITS, Record, fingerprint
from layoutsmith.training.views import Page

TRIES = 4
"""Views tried for each screenful of a design."""
PENDING = 256


class Design(Protocol):
    @property
    def record(self) -> Record: ...

    def fill(self, window: Box) -> str: ...

    def picture(self, members: list[int], box: Box) -> Image.Image: ...


class _Pictures:
    def __init__(self, encoder: PictureEncoder) -> None:
        self.encoder, self.rows, self.pending = encoder, dict[tuple[bytes, int], int](), list[Image.Image]()
        self.files, self.swatches, self.embeddings = list[bytes](), list[Floats](), list[Floats]()

    def row(self, image: Image.Image, side: int) -> int:
        """`side` is that of the copy that is kept."""
        image = shrunk(image)
        if (key := (content_key(image), side)) not in self.rows:
            self.rows[key] = len(self.files)
            self.files.append(encoded(image.resize((side, side), Image.Resampling.BILINEAR), "WEBP"))
            self.swatches.append(swatch_of(image))
            self.pending.append(image)
            self.embed(PENDING)
        return self.rows[key]

    def embed(self, least: int) -> None:
        if len(self.pending) >= least:
            self.embeddings += list(self.encoder(self.pending))
            self.pending = []


def make(designs: Iterable[Design], encoder: PictureEncoder, side: int = 16) -> Album:
    """Training pictures are kept at `side` pixels, and held-out ones large enough to be judged by."""
    pictures, views = _Pictures(encoder), list[View]()
    for kind in Kind:
        pictures.row(Image.new("RGBA", (side, side), colour_of(kind)), side)
    seen: dict[bytes, int] = {}
    for number, design in enumerate(designs):
        record, random, rows = design.record, Random(number), dict[tuple[int, ...], int]()
        page, rank = Page(record), SPLITS.index(record.split)
        for _ in range(round(TRIES * min(max(record.layout.height / record.fold, 1), 5))):
            if (cut := page.cut(random)) is None or seen.get(fingerprint(cut[0]), len(SPLITS)) <= rank:
                continue
            layout, groups, window = cut
            seen[fingerprint(layout)] = rank
            for group, box in zip(groups, layout.boxes.tolist()):
                if tuple(group) not in rows:
                    image = design.picture(group, Box(*box).moved(*window[:2]))
                    rows[tuple(group)] = pictures.row(image, max(side, 64) if rank else side)
            pictured = Pictured.having(layout, np.array([rows[tuple(one)] for one in groups]), design.fill(window))
            views.append(View(pictured, record.source, record.group, record.split))
    views = [view for view in views if seen[fingerprint(view.layout)] == SPLITS.index(view.split)]
    if not (trained := [view.layout.pictures for view in views if view.split == "train"]):
        raise Refusal("bad_data", "There are no training designs with pixels. Give --harvest, or a graphic/ folder.")
    pictures.embed(1)
    embeddings = np.array(pictures.embeddings)
    lens = Lens.fitted(encoder.name, embeddings[np.unique(np.concatenate(trained))])
    return Album(views, lens, lens.looks(embeddings, np.array(pictures.swatches)), pictures.files)
