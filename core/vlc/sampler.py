"""Drafting: Euler steps along the denoiser's flow."""

from collections.abc import Iterator

import torch
from torch import Tensor

from layoutsmith.core.batch import Batch
from layoutsmith.core.vlc.denoiser import Denoiser, to_boxes, to_state, unknown

STEPS = 8


def drafts(denoiser: Denoiser, batch: Batch, generator: torch.Generator, steps: int = STEPS) -> Iterator[Tensor]:
    """Yield the best guess at the boxes (B, N, 4) after each step. The last is the draft."""
    given = to_state(batch, batch.box)
    state = torch.where(unknown(batch), torch.randn(given.shape, generator=generator).to(given.device), given)
    read = denoiser.read(batch)
    for time in torch.arange(steps, device=state.device) / steps:
        velocity, _ = denoiser(batch, read, state, time)
        yield to_boxes(batch, state + (1 - time) * velocity)
        state = state + velocity / steps
