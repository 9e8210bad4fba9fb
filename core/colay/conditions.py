"""The four conditions as tensors, and their encoders (section 4.1.2)."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from enum import IntEnum
from typing import Self

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from layoutsmith.core.colay.attributes import EMPTY, SLOTS, rows_of
from layoutsmith.core.colay.presets import Preset
from layoutsmith.core.generate.element import Ask
from layoutsmith.core.layout import Kind
from layoutsmith.core.transformer import Stack, fourier, hidden, mlp, packed

MOST_GUIDES = 16
"""An axis, that the models see. The exact pass serves all of them."""


class Condition(IntEnum):
    PROMPT = 0
    COUNTS = 1
    GIVEN = 2
    GUIDES = 3


class Tensors:
    """A dataclass whose fields are tensors with one row for each layout."""

    def to(self, device: torch.device) -> Self:
        return replace(self, **{one.name: getattr(self, one.name).to(device) for one in fields(self)})  # type: ignore

    def __getitem__(self, rows: Tensor) -> Self:
        return replace(self, **{one.name: getattr(self, one.name)[rows] for one in fields(self)})  # type: ignore


@dataclass(frozen=True)
class Conditions(Tensors):
    canvas: Tensor  # (B, 3) width, height, and whether colours are known
    on: Tensor  # (B, 4) by Condition
    words: Tensor  # (B, T, text width); zero past the end
    counts: Tensor  # (B, kinds) given elements included; negative where not named
    given: Tensor  # (B, G, 17)
    guides: Tensor  # (B, M, 2) axis and share of the canvas; the axis is negative past the end

    @classmethod
    def of(cls, asks: Sequence[Ask], words: Sequence[Tensor | None], text_width: int) -> Self:
        counts, guides = torch.full((len(asks), len(Kind)), -1.0), []
        for row, ask in zip(counts, asks):
            for kind, count in ask.counts.items():
                row[kind] = count + sum(element.kind == kind for element in ask.given)
            lines = [(a, at / ask.canvas.size[a]) for a in (0, 1) for at in thinned(ask.guides[a], MOST_GUIDES)]
            guides.append(torch.tensor(lines or [(-1, 0)], dtype=torch.float32))
        on = [[w is not None, bool(ask.counts), bool(ask.given), any(ask.guides)] for ask, w in zip(asks, words)]
        most_given = min(max(1, *(len(ask.given) for ask in asks)), SLOTS)
        return cls(
            canvas=torch.tensor([[ask.width, ask.height, ask.styled] for ask in asks], dtype=torch.float32),
            on=torch.tensor(on),
            words=pad_sequence([torch.zeros(1, text_width) if w is None else w.float() for w in words], True),
            counts=counts,
            given=rows_of([ask.given for ask in asks], asks, most_given),
            guides=pad_sequence(guides, True, -1),
        )

    def seen(self, condition: Condition) -> Tensor:
        """(B, N): which of a condition's tokens count."""
        real = {
            Condition.PROMPT: lambda: self.words.ne(0).any(-1),
            Condition.COUNTS: lambda: self.counts >= 0,
            Condition.GIVEN: lambda: self.given[..., 0] != EMPTY,
            Condition.GUIDES: lambda: self.guides[..., 0] >= 0,
        }
        return real[condition]() & self.on[:, condition, None]

    def pooled(self) -> Tensor:
        """(B, text width): the prompt's mean embedding, with values of about unit size."""
        total = (self.words * self.seen(Condition.PROMPT)[..., None]).sum(1)
        return functional.normalize(total) * total.shape[-1] ** 0.5

    def setting(self) -> Tensor:
        """(B, 12): the canvas, and which conditions there are."""
        sides = (self.canvas[:, :2] / 700).log().clamp(-2, 2)
        device = torch.stack([self.canvas[:, 0] < 600, self.canvas[:, 0] > 1050], -1)
        return torch.cat([sides, sides.square(), sides.diff(), device, self.canvas[:, 2:], self.on], -1)


def thinned(values: Sequence[float], most: int) -> Sequence[float]:
    return values if len(values) <= most else [values[i * len(values) // most] for i in range(most)]


class Encoders(nn.Module):
    def __init__(self, preset: Preset) -> None:
        super().__init__()
        shape, width = preset.encoders, preset.denoiser.width
        self.words, self.whole = nn.Linear(preset.text_width, width), nn.Linear(preset.text_width, width)
        self.setting = mlp(12 + 2 * len(Kind), width, width)
        self.embed = nn.ModuleList([nn.Linear(len(Kind) + 9, shape.width), nn.Linear(1 + 13, shape.width)])
        self.stacks = nn.ModuleList(Stack(shape, shape.reading_depth) for _ in range(2))
        self.widen = nn.ModuleList(nn.Linear(shape.width, width) for _ in range(2))

    def forward(self, conditions: Conditions) -> tuple[Tensor, Tensor, Tensor]:
        """Tokens for joint attention (B, M, width), which of them count (B, M), and one vector for FiLM."""
        named = conditions.seen(Condition.COUNTS)
        amounts = conditions.counts.clamp(min=0).log1p() * named
        kinds = torch.eye(len(Kind), device=named.device).expand(len(named), -1, -1)
        sets = [
            packed(torch.cat([kinds, fourier(amounts[..., None] / 3, 4)], -1), named),
            (
                torch.cat([conditions.guides[..., :1], fourier(conditions.guides[..., 1:], 6)], -1),
                conditions.seen(Condition.GUIDES),
            ),
        ]
        tokens, visible = [self.words(conditions.words)], [conditions.seen(Condition.PROMPT)]
        for (inputs, seen), embed, stack, widen in zip(sets, self.embed, self.stacks, self.widen):
            tokens.append(widen(stack(embed(inputs), hidden(seen))))
            visible.append(seen)
        overall = (
            self.setting(torch.cat([conditions.setting(), amounts, named], -1)) + self.whole(conditions.pooled()) / 2
        )
        return *packed(torch.cat(tokens, 1), torch.cat(visible, 1)), overall
