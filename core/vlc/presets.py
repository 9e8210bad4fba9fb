"""The sizes of the dual-domain model: ours, and the paper's."""

from dataclasses import dataclass, field
from typing import Any, Self

from layoutsmith.core.transformer import Shape

STABLE_DIFFUSION = "stable-diffusion-v1-5/stable-diffusion-v1-5"


@dataclass(frozen=True)
class Preset:
    vector: Shape = field(default_factory=lambda: Shape(128, 4, 1, 4))
    base: str = ""  # a Stable Diffusion model's name or folder; without one the image branch starts from scratch
    side: int = 64  # of the picture, in pixels
    channels: tuple[int, ...] = (64, 96)  # of a UNet that starts from scratch
    shift: float = 3  # slows the picture, whose many pixels would give the layout away long before the boxes do
    steps: int = 8

    @classmethod
    def of(cls, saved: dict[str, Any]) -> Self:
        return cls(**{**saved, "vector": Shape(**saved["vector"]), "channels": tuple(saved["channels"])})


PRESETS = {"compact": Preset(), "paper": Preset(Shape(2048, 16, 1, 4), STABLE_DIFFUSION, 512, (), 1, 50)}
