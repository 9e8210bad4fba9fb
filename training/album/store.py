"""The album file: views of designs, with a picture and an embedding for each unit. docs/training.md has the format."""

import io
import zipfile
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from PIL import Image

from layoutsmith.core.errors import Refusal
from layoutsmith.core.frame import Box
from layoutsmith.core.layout import Bools, Domain, Floats, Ints, Layout
from layoutsmith.core.vision.encoder import Lens
from layoutsmith.core.vision.pictures import collage, pixels_of

FORMAT_VERSION = 1


@dataclass(frozen=True, kw_only=True)
class Pictured(Layout):
    pictures: Ints  # (N,) rows of the album; the first rows are the colour blocks of the kinds
    fill: str = "#ffffff"

    @classmethod
    def having(cls, layout: Layout, pictures: Ints, fill: str = "#ffffff") -> Self:
        return cls(**vars(layout), pictures=pictures, fill=fill)

    def take(self, index: Ints | Bools | list[int]) -> Self:
        return replace(super().take(index), pictures=self.pictures[index])


@dataclass(frozen=True)
class View:
    layout: Pictured
    source: str
    group: str
    split: str


class Album:
    def __init__(self, views: list[View], lens: Lens, looks: Floats, files: list[bytes]) -> None:
        self.views, self.lens, self.looks, self.files = views, lens, looks, files
        self.picture = cache(lambda row: Image.open(io.BytesIO(files[row])).convert("RGBA"))

    def composed(self, layout: Layout, side: int) -> Image.Image:
        """The layout's pictures in its boxes, with this longest side."""
        assert isinstance(layout, Pictured)
        pieces = [(self.picture(row), Box(*box)) for row, box in zip(layout.pictures, layout.boxes.tolist())]
        canvas = Box(0, 0, layout.width, layout.height)
        return collage(pieces, canvas, pixels_of(canvas.size, side), layout.fill)

    def write(self, path: Path) -> None:
        layouts = [view.layout for view in self.views]
        columns: dict[str, Any] = {
            name: np.concatenate([getattr(layout, name) for layout in layouts]).astype(form)
            for names, form in (("boxes fonts", np.float32), ("kinds aligns holds pictures", np.int32))
            for name in names.split()
        }
        columns |= {name: [getattr(one, name) for one in layouts] for name in ("canvas", "domain", "fill")}
        columns |= {name: [getattr(one, name) for one in self.views] for name in ("source", "group", "split")}
        columns |= {name: value.numpy() for name, value in self.lens.state_dict().items()}
        columns |= {"version": FORMAT_VERSION, "encoder": self.lens.encoder, "counts": list(map(len, layouts))}
        columns |= {"looks": self.looks.astype(np.float16), "file_sizes": list(map(len, self.files))}
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            np.savez_compressed(file, files=np.frombuffer(b"".join(self.files), np.uint8), **columns)

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            with np.load(path) as file:
                columns = dict(file)
            version, encoder = int(columns["version"]), str(columns["encoder"])
        except (OSError, ValueError, KeyError, zipfile.BadZipFile) as error:
            raise Refusal("bad_corpus", f"{path} is not an album ({error}).") from error
        if version != FORMAT_VERSION:
            raise Refusal("bad_corpus", f"{path} has album format {version}. Update Layoutsmith.")
        lens = Lens(encoder, len(columns["mean"]))
        lens.load_state_dict({name: torch.from_numpy(columns[name]) for name in ("mean", "axes")})
        views = []
        for index, end in enumerate(columns["counts"].cumsum()):
            rows = slice(end - columns["counts"][index], end)
            own = {name: columns[name][rows].astype(float) for name in ("boxes", "fonts")}
            own |= {name: columns[name][rows].astype(int) for name in ("kinds", "aligns", "holds", "pictures")}
            fill, *about = (str(columns[name][index]) for name in ("fill", "source", "group", "split"))
            width, height = columns["canvas"][index].tolist()
            views.append(
                View(Pictured(width, height, domain=Domain(columns["domain"][index]), fill=fill, **own), *about)
            )
        files = [part.tobytes() for part in np.split(columns["files"], columns["file_sizes"].cumsum()[:-1])]
        return cls(views, lens, columns["looks"].astype(np.float32), files)
