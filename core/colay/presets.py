"""CoLay's sizes and objective: the paper's, and the compact ones that ship."""

from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from layoutsmith.core.transformer import Shape


@dataclass(frozen=True)
class Preset:
    vae: Shape  # reading is its encoder, and working its decoder
    encoders: Shape  # of counts and guidelines
    denoiser: Shape
    latent: int
    one_hot: bool  # whether the VAE takes each number as a class
    ordered: bool  # whether slots know their place in the reading order
    objective: Literal["flow", "noise"]
    steps: int
    text_model: str
    text_width: int
    grid: int = 1024  # the most classes that a one-hot attribute has

    @classmethod
    def of(cls, saved: dict[str, Any]) -> Self:
        shapes: dict[str, Any] = {name: Shape(**saved[name]) for name in ("vae", "encoders", "denoiser")}
        return cls(**saved | shapes)


PRESETS = {
    "compact": Preset(
        vae=Shape(64, 2, 1, 1, 2, 0),
        encoders=Shape(48, 2, 2, 0, 2, 0),
        denoiser=Shape(128, 4, 0, 4, 3, 0),
        latent=16,
        one_hot=False,
        ordered=True,
        objective="flow",
        steps=4,
        text_model="sentence-transformers/all-MiniLM-L6-v2",
        text_width=384,
    ),
    "paper": Preset(
        vae=Shape(512, 8, 4, 4, 4, 0),
        encoders=Shape(512, 8, 2, 0, 4, 0),
        denoiser=Shape(512, 8, 0, 4, 4, 0),
        latent=32,
        one_hot=True,
        ordered=False,
        objective="noise",
        steps=100,
        text_model="google-bert/bert-base-uncased",
        text_width=768,
    ),
}
PRESETS["baseline"] = replace(
    PRESETS["compact"], one_hot=True, grid=64, ordered=False, objective="noise", steps=100, latent=16
)
"""The paper's recipe, at a size that a CPU can train."""
