"""The image branch's pictures of a frame, by layer."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from PIL import Image

from layoutsmith.core import limits
from layoutsmith.core.batch import Batch
from layoutsmith.core.briefing import canvas_of, for_models, from_models, present_order, variations
from layoutsmith.core.errors import Refusal
from layoutsmith.core.frame import Box
from layoutsmith.core.pipeline import stage_brief
from layoutsmith.core.read.stages import Reading
from layoutsmith.core.studio import Studio
from layoutsmith.core.vlc.painting import paint

MOST_UNITS = 64


@dataclass(frozen=True)
class Painted:
    picture: Image.Image
    boxes: dict[str, Box]  # by the id of each unit's lowest layer, as is `attention`
    attention: dict[str, Image.Image]
    layers: list[Image.Image]  # the bare canvas, then one more unit in each
    styles: list[Image.Image]

    def save(self, folder: Path) -> int:
        """Returns how many files it wrote."""
        named = {"picture": self.picture} | {f"attention-{key}": image for key, image in self.attention.items()}
        named |= {f"layer-{number:02}": image for number, image in enumerate(self.layers)}
        named |= {f"style-{number}": image for number, image in enumerate(self.styles, 1)}
        if folder.exists() and any(folder.iterdir()):
            raise Refusal("bad_file", f"{folder} is not empty. Name a new folder, so that nothing is overwritten.")
        folder.mkdir(parents=True, exist_ok=True)
        for name, image in named.items():
            image.save(folder / (re.sub(r"\W", "-", name)[:200] + ".png"))
        return len(named)


def painted(studio: Studio, reading: Reading, styles: int, fixed: bool) -> Painted:
    """Of the stage with the most units."""
    assert studio.dual is not None
    stage = max(reading.stages, key=lambda stage: len(stage.units))
    if not 0 <= styles <= limits.SUGGESTIONS or len(stage.units) > MOST_UNITS:
        raise Refusal("too_large", f"Painting takes up to {MOST_UNITS} units, and 0 to {limits.SUGGESTIONS} styles.")
    brief, space = stage_brief(reading, stage), (stage.scale, reading.leftward)
    brief = replace(brief, pinned=np.ones_like(brief.pinned)) if fixed else brief
    posed = replace(for_models(brief, *space), looks=studio.looks(stage, studio.dual.lens))
    order = np.full(len(stage.units), -1) if stage.messy else present_order(stage, reading.leftward)
    batch = Batch.of(variations(posed, stage, reading, 1, order[None])).to(studio.models.device)
    made, ids = paint(studio.dual, batch, studio.generator, styles), [unit.layers[0].id for unit in stage.units]
    boxes = from_models(brief, made.boxes.cpu().numpy(), *space) + np.tile(canvas_of(stage)[:2], 2)

    def unmirrored(images: list[Image.Image]) -> list[Image.Image]:
        return [image.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if reading.leftward else image for image in images]

    (picture,), maps, layers, others = map(unmirrored, ([made.picture], made.attention, made.layers, made.styles))
    return Painted(
        picture, {key: Box(*box) for key, box in zip(ids, boxes.tolist())}, dict(zip(ids, maps)), layers, others
    )
