"""VLC's vector-domain denoiser (section 3.3), trained by flow matching."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

from layoutsmith.core.batch import Batch
from layoutsmith.core.conditions import RELATIONS, Conditions, fractions, relations
from layoutsmith.core.layout import Flex
from layoutsmith.core.transformer import Shape, Stack, fourier, mlp

SPREAD = 4.0
"""Scales states to about unit variance."""


def to_state(batch: Batch, boxes: Tensor) -> Tensor:
    """(B, N, 3): centre x and y on the canvas, and the log of the change in width."""
    growth = ((boxes[..., 2:3] - boxes[..., :1]).clamp(min=1) / batch.size[..., :1]).log()
    return torch.cat([fractions(batch, boxes)[..., 4:] - 0.5, growth], -1) * SPREAD


def to_boxes(batch: Batch, state: Tensor) -> Tensor:
    centre = (state[..., :2] / SPREAD + 0.5) * batch.canvas
    half = batch.size_at(batch.size[..., 0] * (state[..., 2] / SPREAD).clamp(-1, 1).exp()) / 2
    return torch.cat([centre - half, centre + half], -1)


def unknown(batch: Batch) -> Tensor:
    """(B, N, 3): the parts of the state that the model chooses."""
    free = batch.valid & ~batch.pinned
    return torch.stack([free, free, free & (batch.flex != Flex.FIXED)], -1)


class Denoiser(nn.Module):
    def __init__(self, shape: Shape, sees: bool = False) -> None:
        super().__init__()
        self.conditions = Conditions(shape.width, sees)
        self.reader = Stack(shape, shape.reading_depth, RELATIONS)
        self.noisy = mlp(6 * 9 + 3 + 9 + 4, shape.width, shape.width)
        self.worker = Stack(shape, shape.working_depth, RELATIONS)
        self.velocity = nn.Linear(shape.width, 3)

    def read(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The condition features and attention bias, which hold for every step."""
        related, visible = relations(batch), batch.valid[:, None]
        features = self.reader(self.conditions(batch), self.reader.bias(related, visible))
        return features, self.worker.bias(related, visible)

    def forward(
        self, batch: Batch, read: tuple[Tensor, Tensor], state: Tensor, time: Tensor, seen: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        """The velocity (B, N, 3) from noise, at time 0, toward a layout, at time 1, and the features behind it.

        `seen` are features from the image domain.
        """
        features, bias = read
        boxes = to_boxes(batch, state)
        time = time.expand(*batch.valid.shape, 1)
        inputs = [fourier(fractions(batch, boxes), 4) * time, state, fourier(time, 4), _guide_pull(batch, boxes)]
        hidden = self.worker(features + self.noisy(torch.cat(inputs, -1)) + (0 if seen is None else seen), bias)
        return self.velocity(hidden) * unknown(batch), hidden

    def loss(self, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
        """The loss, with the boxes predicted on the way and their times: the typesetter learns from those."""
        state, time, loss = noised(batch)
        velocity, _ = self(batch, self.read(batch), state, time)
        return loss(velocity), to_boxes(batch, state + (1 - time) * velocity.detach()), time


def noised(batch: Batch) -> tuple[Tensor, Tensor, Callable[[Tensor], Tensor]]:
    """The true boxes part way from noise, how far (B, 1, 1), and the loss of a velocity there."""
    target, free = to_state(batch, batch.box), unknown(batch)
    noise = torch.where(free, torch.randn_like(target), target)
    time = torch.rand(len(target), 1, 1, device=target.device)
    return noise.lerp(target, time), time, lambda v: (v - (target - noise)).square().sum() / free.sum().clamp(min=1)


def _guide_pull(batch: Batch, boxes: Tensor) -> Tensor:
    """(B, N, 4): the way from each edge to its nearest guide, fading with distance."""
    guides = batch.guides.repeat(1, 1, 2, 1)
    way = torch.where(guides >= 0, (guides - boxes[..., None]) / batch.canvas.repeat(1, 1, 2)[..., None], 9.0)
    nearest = way.gather(-1, way.abs().argmin(-1, keepdim=True))[..., 0] * 10
    return 2 * nearest / (1 + nearest.square())
