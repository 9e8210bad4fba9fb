"""Drafting: Euler steps along the flow, in the vector domain alone or in both."""

from collections.abc import Iterator
from dataclasses import dataclass

import torch
from torch import Tensor

from layoutsmith.core.batch import Batch
from layoutsmith.core.vlc.denoiser import Denoiser, to_boxes, to_state, unknown
from layoutsmith.core.vlc.dual import Dual, Guess

STEPS = 4
GUIDANCE = 1.0
"""The weight of appearance. At 1 the pass without pictures is not needed, and 2 was worse on validation data."""


@dataclass(frozen=True)
class Start:
    """Boxes that a draft is held to, under its noise, until a time."""

    boxes: Tensor  # (B, N, 4)
    until: Tensor  # (B, N)


class _Flow:
    def __init__(self, batch: Batch, generator: torch.Generator, start: Start | None) -> None:
        self.batch, self.start, given = batch, start, to_state(batch, batch.box)
        self.noise = torch.where(unknown(batch), torch.randn(given.shape, generator=generator).to(given.device), given)
        self.state = self.noise

    def step(self, velocity: Tensor, time: Tensor, steps: int) -> Tensor:
        """Go on, and return the best guess at the boxes."""
        if self.start:
            held = (time + 0.5 / steps < self.start.until)[..., None] & unknown(self.batch)
            velocity = torch.where(held, to_state(self.batch, self.start.boxes) - self.noise, velocity)
        guess, self.state = self.state + (1 - time) * velocity, self.state + velocity / steps
        return to_boxes(self.batch, guess)


def drafts(
    model: Denoiser | Dual,
    batch: Batch,
    generator: torch.Generator,
    start: Start | None = None,
    guidance: float = GUIDANCE,
    steps: int = STEPS,
) -> Iterator[Tensor]:
    """Yield the best guess at the boxes (B, N, 4) after each step. The last is the draft. `Dual` has its own steps."""
    if isinstance(model, Dual):
        yield from (boxes for boxes, _ in paintings(model, batch, generator, start, guidance))
        return
    flow, batches = _Flow(batch, generator, start), _guided(batch, guidance)
    reads = [model.read(one) for one in batches]
    for time in torch.arange(steps, device=batch.box.device) / steps:
        velocities = [model(batch, read, flow.state, time)[0] for read in reads]
        yield flow.step(velocities[-1].lerp(velocities[0], guidance), time, steps)


def paintings(
    dual: Dual,
    batch: Batch,
    generator: torch.Generator,
    start: Start | None = None,
    guidance: float = GUIDANCE,
    *,
    reference: tuple[Tensor, float] | None = None,
    shown: Tensor | None = None,
    same_noise: bool = False,
    exchange: bool = True,
) -> Iterator[tuple[Tensor, Guess]]:
    """The boxes and the image domain's guess after each step.

    `reference` is a picture to start from (figure 12), and how much of it is left under the noise.
    """
    flow, steps, device = _Flow(batch, generator, start), dual.preset.steps, batch.box.device
    reads = [dual.read(one, shown) for one in _guided(batch, guidance)]
    picture, lead = reference or (torch.zeros(3, dual.preset.side, dual.preset.side), 0)
    clean = dual.painter.encode(picture[None].to(device))
    noise = torch.randn((1 if same_noise else len(batch.box), *clean.shape[1:]), generator=generator).to(device)
    latent = noise.lerp(clean, lead).expand(len(batch.box), -1, -1, -1)
    times = (torch.arange(steps + 1, device=device) / steps).view(-1, 1, 1, 1).expand(-1, len(latent), 1, 1)
    clocks = dual.picture_time(times).clamp(min=lead)
    for time, now, later in zip(times, clocks, clocks[1:]):
        guesses = [dual.step(read, flow.state, time, latent, now, exchange) for read in reads]
        latent = latent.lerp(
            guesses[-1].latent.lerp(guesses[0].latent, guidance), ((later - now) / (1 - now))[..., None]
        )
        yield flow.step(guesses[-1].velocity.lerp(guesses[0].velocity, guidance), time[0], steps), guesses[0]


def _guided(batch: Batch, guidance: float) -> list[Batch]:
    return [batch, batch.blind()] if guidance != 1 and batch.look.any() else [batch]
