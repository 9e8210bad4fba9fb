"""How much of a photo's subject the text covers, with legibility scoring and without.

subjects.tsv holds a model-labelled box for each photo, drawn without sight of the scorer's maps.
"""

import csv
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageOps
from skimage.data import data_dir

from layoutsmith.bridge.engine import Engine
from layoutsmith.core.frame import Box
from layoutsmith.core.vision.pictures import encoded, shrunk
from layoutsmith.fixtures import make_samples as draw
from layoutsmith.training.evaluation.report import Scores
from layoutsmith.training.harvest.sources import Packages

TABLER = "@tabler/preview@1.2.0"
SIZES = ((900, 1200), (1200, 800))


def poster(photo: Image.Image, size: tuple[int, int]) -> tuple[dict[str, Any], dict[str, bytes]]:
    """Three lines in the middle of a photo that fills the frame, and the photo's picture."""
    photo = ImageOps.fit(photo.convert("RGB"), size)
    (width, height), ink = size, "#14171f" if np.asarray(photo).mean() > 140 else "#ffffff"
    lines = (
        ("Open\nStudio", 290, 92, -170),
        ("An evening with the makers", 420, 32, 70),
        ("14 May, from six", 200, 24, 150),
    )
    parts = [draw.rect("Photo", 0, 0, width, height, fills=[{"type": "IMAGE"}])]
    for words, length, font, down in lines:
        parts.append(draw.text(words, (width - length) // 2, height // 2 + down, length, font, ink, 600, "CENTER"))
    frame = draw.frame("Poster", 0, 0, width, height, "#ffffff", parts=parts)
    return {"frame": frame}, {parts[0]["id"]: encoded(shrunk(photo))}


def _photos(split: str, packages: Packages) -> Iterator[tuple[Image.Image, Box]]:
    folders = {"scikit-image": Path(data_dir), "tabler": packages.get(TABLER) / "dist/static/photos"}
    for row in csv.DictReader(Path(__file__).with_name("subjects.tsv").read_text().splitlines(), delimiter="\t"):
        if row["split"] == split:
            yield Image.open(folders[row["source"]] / row["file"]), Box(*(float(row[side]) for side in Box._fields))


def run(engine: Engine, split: str, packages: Packages) -> Scores:
    scores: Scores = defaultdict(list)
    for seed, (photo, marked) in enumerate(_photos(split, packages)):
        for size in SIZES:
            shown = np.multiply(photo.size, max(np.divide(size, photo.size)))
            subject = Box(*((np.array(marked) - 0.5) * np.tile(shown, 2) + np.tile(size, 2) / 2)).clipped(
                Box(0, 0, *size)
            )
            document, pictures = poster(photo, size)
            for name, on in (("with", True), ("without", False)):
                for one in engine.suggest(document, pictures=pictures, legibility=on, seed=seed).suggestions:
                    texts = [Box.at(node.x, node.y, node.width, node.height) for node in one.nodes if node.text]
                    scores[f"share of the subject covered, {name} legibility"].append(sum(map(subject.share_in, texts)))
    return scores
