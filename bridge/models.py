"""The models that answer a request: the shipped ones, a run's, or a style's. Each is loaded when first needed."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import torch

from layoutsmith.core import weights
from layoutsmith.core.colay.text import TextEncoder
from layoutsmith.core.errors import Refusal
from layoutsmith.core.generate.pipeline import Models
from layoutsmith.core.precision import lighten, quicken
from layoutsmith.core.sequencer.model import Sequencer
from layoutsmith.core.vlc.dual import Dual


@dataclass(eq=False)
class Shelf:
    path: Path | None
    device: torch.device
    base: "Shelf | None" = None  # of a style, which has only some models of its own
    accent: str | None = None

    def _file(self, name: str) -> Path:
        if self.base and self.path and not (self.path / f"{name}.safetensors").exists():
            return self.base._file(name)
        return weights.locate(name, self.path)

    def move_to_cpu(self) -> None:
        self.device = torch.device("cpu")
        for name in ("models", "sequencer", "dual", "generators"):
            vars(self).pop(name, None)
        torch.cuda.empty_cache()

    @cached_property
    def models(self) -> weights.Models:
        models = weights.load(self._file("arrange"), self.device)
        quicken(models.denoiser.reader.blocks, models.denoiser.worker.blocks, models.typesetter.reader.blocks)
        lighten(models.typesetter.worker.blocks)
        return models

    @cached_property
    def sequencer(self) -> Sequencer:
        return weights.load_sequencer(self._file("sequencer"), self.device)

    @cached_property
    def dual(self) -> Dual:
        return weights.load_dual(self._file("dual"), self.device)

    @cached_property
    def generators(self) -> Models:
        colay = weights.load_colay(self._file("colay"), self.device)
        composer = weights.load_composer(self._file("composer"), self.device)
        if composer.text_model != colay.preset.text_model:
            raise Refusal(
                "bad_weights", "CoLay and the composer were trained with different presets. Use one for both."
            )
        quicken(colay.stack.blocks, composer.memory)
        lighten(composer.stack.blocks)
        if self.base and self.base.generators.text.name == composer.text_model:
            return replace(self.base.generators, colay=colay, composer=composer, accent=self.accent)
        return Models(colay, composer, TextEncoder(composer.text_model), accent=self.accent)
