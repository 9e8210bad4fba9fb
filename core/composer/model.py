"""The composer: a causal transformer with one token a step. Each slot is predicted from the slots before it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import accumulate
from typing import Self

import torch
from torch import Tensor, nn
from torch.nn import functional

from layoutsmith.core.batch import pick
from layoutsmith.core.colay.attributes import EMPTY
from layoutsmith.core.colay.conditions import Condition, Conditions, Tensors
from layoutsmith.core.composer.grammar import HEADS, SLOTS
from layoutsmith.core.composer.habits import SHAPE as HABITS
from layoutsmith.core.composer.pen import MEASURES, SKIPPED
from layoutsmith.core.composer.recitals import BYTES
from layoutsmith.core.frame import Box
from layoutsmith.core.generate.vocabulary import Topic
from layoutsmith.core.layout import Floats
from layoutsmith.core.transformer import Cache, Memory, Past, Shape, Stack, fourier, hidden, mlp, packed

SIZES = (len(Topic), HEADS, *(len(slot.values) for slot in SLOTS))
STARTS = (0, *accumulate(SIZES))
READ = sum(not slot.style for slot in SLOTS) + 2
"""The leading slots, which later steps read back."""
MOST_NEIGHBOURS = 20
RELATIONS = 4
TRUST = 0.3
"""How much a sampled draft counts, as the share of the way from noise that it stands for."""


@dataclass(frozen=True)
class Commission(Tensors):
    """What one tree is composed for, beyond the four conditions."""

    region: Tensor  # (B, 4) as shares of the canvas
    last: Tensor  # (B, 1) whether what is owed must all go here
    draft: Tensor  # (B, N, 17)
    trust: Tensor  # (B, 1) zero with no draft

    @classmethod
    def of(cls, regions: Sequence[Box], last: Sequence[bool], conditions: Conditions) -> Self:
        canvas = conditions.canvas[:, :2].repeat(1, 2)
        shares, nothing = canvas.new_tensor(regions) / canvas, torch.full_like(conditions.given[:, :1], EMPTY)
        return cls(shares, canvas.new_tensor(last)[:, None], nothing, torch.zeros_like(canvas[:, :1]))


@dataclass(frozen=True)
class Context:
    memory: Cache
    bias: Tensor  # (B, 1, 1, M)
    overall: Tensor  # (B, 1, width)

    def __getitem__(self, rows: list[int]) -> "Context":
        return Context({n: both[:, rows] for n, both in self.memory.items()}, self.bias[rows], self.overall[rows])


class Composer(nn.Module):
    starts: Tensor
    habits: Tensor
    known: Tensor

    def __init__(self, shape: Shape, text_width: int, text_model: str) -> None:
        super().__init__()
        width, self.shape, self.text_width, self.text_model = shape.width, shape, text_width, text_model
        self.words, self.whole = nn.Linear(text_width, width), mlp(text_width, width, width)
        self.setting = mlp(12 + 20 + 2 + 1 + 5, width, width)
        self.guide, self.element = mlp(1 + 9 + 2, width // 2, width), mlp(EMPTY + 2 + 36 + 3, width, width)
        self.memory, self.stack = Memory(shape, shape.working_depth), Stack(shape, shape.working_depth, RELATIONS)
        # One table each for the step before, the parent and the last sibling. The last row stands for a skipped slot.
        self.told = nn.EmbeddingBag(3 * (STARTS[-1] + 1), width, mode="sum")
        self.measured = mlp(MEASURES, width, width)
        self.inner, self.chosen = nn.Linear(width, width), nn.Embedding(STARTS[-1] + 1, width)
        self.heads = nn.ModuleList(nn.Linear(width, size) for size in SIZES)
        self.register_buffer("starts", torch.tensor(STARTS[:-1]), persistent=False)
        self.register_buffer("habits", torch.zeros(HABITS))
        self.register_buffer("known", torch.zeros(BYTES))
        nn.init.normal_(self.told.weight, std=0.12)
        nn.init.normal_(self.chosen.weight, std=0.4)

    def context(self, conditions: Conditions, job: Commission) -> Context:
        corner, extent = job.region[:, :2], job.region[:, 2:] - job.region[:, :2]
        pixels = extent * conditions.canvas[:, :2]
        axis = conditions.guides[..., 0].clamp(min=0).long()
        along = (conditions.guides[..., 1] - corner.gather(1, axis)) / extent.gather(1, axis)
        insets = torch.stack([along, 1 - along], -1).clamp(min=0) * pixels.gather(1, axis)[..., None]
        guides = self.guide(torch.cat([axis[..., None], fourier(along[..., None], 4), (insets / 16).log1p() / 2], -1))

        rows = torch.cat([conditions.given, job.draft], 1)
        boxes = (rows[..., 1:5] - corner.repeat(1, 2)[:, None]) / extent.repeat(1, 2)[:, None]
        away = ((boxes[..., :2] + boxes[..., 2:]) / 2 - 0.5).abs().amax(-1)
        count = conditions.given.shape[1]
        near = conditions.seen(Condition.GIVEN)
        near = near & (away[:, :count].masked_fill(~near, 1e9).argsort(stable=True).argsort() < MOST_NEIGHBOURS)
        drafted = (job.draft[..., 0] != EMPTY) & (away[:, count:] < 0.5) & (job.trust > 0)
        sizes = ((rows[..., 3:5] - rows[..., 1:3]).abs() * conditions.canvas[:, None, :2] / 48 + 0.1).log() / 2
        is_draft = (torch.arange(rows.shape[1], device=rows.device) >= count).expand(len(rows), -1)
        kinds = functional.one_hot(rows[..., 0].long(), EMPTY + 1)
        features = [kinds, is_draft[..., None], fourier(boxes.clamp(-1, 2) / 2, 4), sizes, 3 * rows[..., 13:14]]
        elements, seen = packed(torch.cat(features, -1), torch.cat([near, drafted], 1))

        tokens = torch.cat([self.words(conditions.words), guides, self.element(elements)], 1)
        inside = conditions.seen(Condition.GUIDES) & (along >= 0) & (along <= 1)
        tokens, visible = packed(tokens, torch.cat([conditions.seen(Condition.PROMPT), inside, seen], 1))
        about = [conditions.setting(), fourier(job.region, 2), (pixels / 400).log(), job.last, fourier(job.trust, 2)]
        overall = self.setting(torch.cat(about, -1)) + self.whole(conditions.pooled())
        return Context(self.memory(tokens), hidden(visible), overall[:, None])

    def _rows(self, tokens: Tensor) -> Tensor:
        return torch.where(tokens == SKIPPED, STARTS[-1], tokens + self.starts[: tokens.shape[-1]])

    def states(self, context: Context, tokens: Tensor, measures: Tensor, links: Tensor, cache: Cache | Past) -> Tensor:
        """(B, Q, width) for the last Q steps, of which `measures` tell. `tokens` (B, N, slots) has all steps."""
        count, asked = links.shape[1], measures.shape[1]
        steps = torch.arange(count, device=links.device)
        now, recent = steps[-asked:], links[:, -asked:]
        sources = torch.cat([(now - 1).clamp(min=0).expand(len(links), -1)[..., None], recent], -1)
        told = pick(tokens[..., :READ], sources)
        told[..., 0] = tokens[:, :1, :1]  # Every step knows the topic.
        told = self._rows(told.masked_fill((now == 0)[:, None, None], SKIPPED))
        told = told + torch.arange(3, device=links.device)[:, None] * (STARTS[-1] + 1)
        inputs = self.told(told.flatten(2).flatten(0, 1)).unflatten(0, (-1, asked))

        back = (now[:, None] - steps).expand(len(links), -1, -1)
        related = [recent[..., :1] == links[:, None, :, 0], recent[..., :1] + 1 == steps, recent[..., 1:] + 1 == steps]
        bias = self.stack.bias(torch.stack([*related, back.abs().log1p() / 2], -1), back >= 0)
        bias = torch.cat([context.bias.expand(-1, bias.shape[1], asked, -1), bias], -1)
        return self.inner(self.stack(inputs + self.measured(measures) + context.overall, bias, cache))

    @cached_property
    def tables(self) -> list[tuple[Floats, ...]]:
        """For decoding, by slot: its head's weight and bias, and what each choice adds to the state."""
        added = self.chosen.weight[:-1].split(SIZES)
        parts = ((*head.parameters(), rows) for head, rows in zip(self.heads, added))
        return [tuple(one.detach().cpu().numpy() for one in (weight.T, *rest)) for weight, *rest in parts]

    def surprise(self, context: Context, tokens: Tensor, measures: Tensor, links: Tensor) -> Tensor:
        """(slots,): the summed negative log likelihood of true steps."""
        real = tokens.ne(SKIPPED).any(-1)
        state, tokens = self.states(context, tokens, measures, links, context.memory)[real], tokens[real]
        added = self.chosen(self._rows(tokens[:, :-1]).T) * tokens[:, :-1].ne(SKIPPED).T[..., None]
        states = functional.silu(torch.cat([state[None], added]).cumsum(0))
        surprise = partial(functional.cross_entropy, ignore_index=SKIPPED, reduction="sum")
        return torch.stack([surprise(head(one), truth) for head, one, truth in zip(self.heads, states, tokens.T)])
