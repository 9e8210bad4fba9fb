"""The baseline of plain flow matching on boxes, with their classes given: LayoutFlow's recipe. It is not shipped."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from layoutsmith.core.colay.conditions import Tensors
from layoutsmith.core.layout import Kind, Layout, centres, sizes
from layoutsmith.core.transformer import Shape, Stack, fourier, hidden, mlp

DEPTH, STEPS, L1_WEIGHT, AT_ONCE = 4, 50, 0.2, 64


@dataclass(frozen=True)
class Boxes(Tensors):
    canvas: Tensor  # (B, 2)
    kinds: Tensor  # (B, N); negative past the end
    state: Tensor  # (B, N, 4) centre and size, from -2 to 2

    @classmethod
    def of(cls, layouts: Sequence[Layout]) -> Self:
        states = [
            torch.cat([torch.from_numpy(part(one.boxes) / one.canvas) for part in (centres, sizes)], 1).float() * 4 - 2
            for one in layouts
        ]
        return cls(
            torch.tensor([[one.width, one.height] for one in layouts]).float(),
            pad_sequence([torch.from_numpy(one.kinds) for one in layouts], True, -1),
            pad_sequence(states, True),
        )


class BoxFlow(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.kind, self.box = nn.Embedding(len(Kind), width), mlp(4 * 9, width, width)
        self.setting, self.film = mlp(11 + 2, width, width), nn.Linear(width, DEPTH * 4 * width)
        self.stack, self.out = Stack(Shape(width, dropout=0.05), DEPTH), nn.Linear(width, 4)
        for weights in (*self.film.parameters(), *self.out.parameters()):
            nn.init.zeros_(weights)

    @classmethod
    def load(cls, path: Path) -> Self:
        tensors = load_file(path)
        model = cls(tensors["kind.weight"].shape[1])
        model.load_state_dict(tensors)
        return model.eval()

    def velocity(self, batch: Boxes, state: Tensor, time: Tensor) -> Tensor:
        overall = self.setting(torch.cat([fourier(time, 5), (batch.canvas / 700).log()], -1))
        film = self.film(functional.silu(overall)).unflatten(-1, (DEPTH, 4, -1))
        tokens = self.kind(batch.kinds.clamp(min=0)) + self.box(fourier(state / 4, 4)) + overall[:, None]
        return self.out(self.stack(tokens, hidden(batch.kinds >= 0), None, film))

    def forward(self, batch: Boxes) -> tuple[Tensor]:
        noise, time = torch.randn_like(batch.state), torch.rand_like(batch.canvas[:, :1])
        misses = self.velocity(batch, noise.lerp(batch.state, time[..., None]), time) - (batch.state - noise)
        return ((misses.square() + L1_WEIGHT * misses.abs())[batch.kinds >= 0].mean(),)

    @torch.no_grad()
    def sample(self, layouts: Sequence[Layout], generator: torch.Generator, steps: int = STEPS) -> list[Layout]:
        """New boxes for each layout's kinds and canvas."""
        if len(layouts) > AT_ONCE:
            order = sorted(range(len(layouts)), key=lambda index: len(layouts[index]))
            runs = ([layouts[i] for i in order[at : at + AT_ONCE]] for at in range(0, len(order), AT_ONCE))
            made = dict(zip(order, (one for run in runs for one in self.sample(run, generator, steps))))
            return [made[index] for index in range(len(layouts))]
        batch = Boxes.of(layouts)
        state = torch.randn(batch.state.shape, generator=generator)
        for step in range(steps):
            state += self.velocity(batch, state, torch.full((len(state), 1), step / steps)) / steps
        centre, size = ((state + 2) / 4).clamp(0, 1).chunk(2, -1)
        boxes = torch.cat([centre - size / 2, centre + size / 2], -1).clamp(0, 1) * batch.canvas.repeat(1, 2)[:, None]
        return [replace(one, boxes=rows[: len(one)].double().numpy()) for one, rows in zip(layouts, boxes)]
