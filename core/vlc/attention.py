"""The UNet's attention to elements: where the two domains meet, and where pins take hold (sections 3.3 and 4.3)."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

CELLS = 8
"""The side of the maps that the domains exchange."""


def on_square(boxes: Tensor, canvas: Tensor) -> Tensor:
    """Boxes as fractions of the square that the canvas is padded to, with the canvas in its middle."""
    return (boxes - canvas.repeat(1, 1, 2) / 2) / canvas.amax(-1, keepdim=True) + 0.5


def cover(boxes: Tensor, side: int) -> Tensor:
    """(B, N, side, side): how much of each cell each box on the square covers."""
    cells, edges = torch.arange(side, device=boxes.device), boxes[..., None] * side
    across, down = (torch.minimum(edges[..., 2:, :], cells + 1) - edges[..., :2, :].maximum(cells)).clamp(0).unbind(-2)
    return down[..., :, None] * across[..., None, :]


def resampled(maps: Tensor, side: int) -> Tensor:
    """(..., s, s) to (..., side, side)."""
    if maps.shape[-1] == side:
        return maps
    mode = "area" if maps.shape[-1] > side else "bilinear"
    return functional.interpolate(maps.flatten(1, -3), (side, side), mode=mode).view(*maps.shape[:-2], side, side)


Residual = Callable[[int], Tensor]
"""What to add to the elements' scores (B, heads, N, side, side), for a side."""


@dataclass
class Relay:
    """One pass through the UNet. Token 0 is the bare canvas, and the elements follow."""

    valid: Tensor  # (B, N)
    fixed: Tensor  # (B, N): elements whose map is their box
    boxes: Tensor  # (B, N, 4) on the square; an empty box leaves a fixed element out of the picture
    exchange: Callable[[Tensor], Residual | None]  # gets the middle block's maps (B, heads, N, CELLS, CELLS)
    residual: Residual | None = None
    maps: list[Tensor] = field(default_factory=list)  # each layer's, (B, N + 1, side, side)
    unaided: int = 0  # which of them is the middle block's before the exchange

    def __call__(self, scores: Tensor, middle: bool) -> Tensor:
        """From scores (B, heads, N + 1, pixels) to attention."""
        side = math.isqrt(scores.shape[-1])
        scores = scores.float().unflatten(-1, (side, side))
        if middle:
            self.unaided = len(self.maps)
            self.residual = self.exchange(resampled(self._attention(scores)[:, :, 1:], CELLS))
        if self.residual:
            scores = scores + functional.pad(self.residual(side), (0, 0, 0, 0, 1, 0))
        return self._attention(scores).flatten(-2)

    def _attention(self, scores: Tensor) -> Tensor:
        absent = functional.pad(~self.valid | self.fixed, (1, 0))[:, None, :, None, None]
        held = functional.pad(cover(self.boxes, scores.shape[-1]) * self.fixed[..., None, None], (0, 0, 0, 0, 1, 0))
        rest = (1 - held.sum(1, keepdim=True)).clamp(min=0)
        attention = scores.masked_fill(absent, -1e4).softmax(2) * rest[:, None] + held[:, None]
        self.maps.append(attention.mean(1))
        return attention


@dataclass(frozen=True)
class Attend:
    """A diffusers attention processor that passes cross-attention scores through a relay."""

    middle: bool

    def __call__(
        self, layer: Any, pixels: Tensor, encoder_hidden_states: Tensor | None, attention_mask: None, relay: Relay
    ) -> Tensor:
        tokens = pixels if encoder_hidden_states is None else encoder_hidden_states
        query, key, value = (
            part.unflatten(-1, (layer.heads, -1)).transpose(1, 2)
            for part in (layer.to_q(pixels), layer.to_k(tokens), layer.to_v(tokens))
        )
        if encoder_hidden_states is None:
            mixed = functional.scaled_dot_product_attention(query, key, value)
        else:
            mixed = relay(key @ query.mT * layer.scale, self.middle).mT @ value
        return layer.to_out[0](mixed.transpose(1, 2).flatten(2))


def localisation(maps: Tensor, covered: Tensor) -> Tensor:
    """Cross-entropy between where each token is attended and where it lies. Small elements count for extra."""
    weights = covered / (covered.mean((-1, -2), keepdim=True) + 1e-3).sqrt()
    return -(weights * (maps + 1e-4).log()).sum() / weights.sum().clamp(min=1e-6)
