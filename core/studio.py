"""What one request arranges with: the models, its layers' pictures and its random numbers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np
import torch
from PIL import Image

from layoutsmith.core.frame import Box, Layer
from layoutsmith.core.layout import LOOK, Floats
from layoutsmith.core.read.stages import Stage
from layoutsmith.core.sequencer.model import Sequencer
from layoutsmith.core.typesetter.decode import TRUST
from layoutsmith.core.vision.encoder import Lens, PictureEncoder, swatch_of
from layoutsmith.core.vision.ground import Ground
from layoutsmith.core.vision.pictures import SIDE, collage, pixels_of
from layoutsmith.core.vlc.denoiser import Denoiser
from layoutsmith.core.vlc.dual import Dual
from layoutsmith.core.weights import Models

Pictures = Mapping[str, Image.Image]
"""By layer id. For a backdrop that holds the design, the picture is that of its fill alone."""


@dataclass(frozen=True)
class Studio:
    models: Models
    sequencer: Sequencer
    generator: torch.Generator
    dual: Dual | None = None  # drafts in place of the vector denoiser
    pictures: Pictures = field(default_factory=dict)
    encoders: Mapping[str, PictureEncoder] = field(default_factory=dict)  # those that are loaded and wanted
    legibility: bool = True
    checkpoint: Callable[[], None] = lambda: None  # is called often, and may raise to cancel
    trust: float = TRUST  # in the drafts; at 0 none is sampled, and the typesetter has only a guess from pure noise

    @property
    def drafter(self) -> Denoiser | Dual:
        return self.dual or self.models.denoiser

    def picture_of(self, layers: tuple[Layer, ...]) -> Image.Image | None:
        """None unless at least half of the layers' area has pictures."""
        drawn = [(self.pictures[layer.id], layer.box) for layer in layers if layer.id in self.pictures]
        if 2 * sum(box.area for _, box in drawn) < sum(layer.box.area for layer in layers):
            return None
        box = Box.around(layer.box for layer in layers)
        return drawn[0][0] if len(layers) == 1 else collage(drawn, box, pixels_of(box.size, SIDE))

    def looks(self, stage: Stage, lens: Lens | None) -> Floats | None:
        """(N, LOOK) for a model with this lens."""
        if lens is None or lens.encoder not in self.encoders:
            return None
        images = {index: image for index, unit in enumerate(stage.units) if (image := self.picture_of(unit.seen))}
        looks = np.zeros((len(stage.units), LOOK), np.float32)
        if images:
            embeddings = self.encoders[lens.encoder](list(images.values()), self.checkpoint)
            looks[list(images)] = lens.looks(embeddings, np.array([swatch_of(image) for image in images.values()]))
        return looks

    def ground(self, stage: Stage) -> Ground | None:
        return Ground.of(stage, self.pictures) if self.legibility else None
