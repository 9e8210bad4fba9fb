"""A pointer network: it reads all the units, and then picks the next one to be read until none is left."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from layoutsmith.core.batch import Batch, pick
from layoutsmith.core.conditions import Conditions
from layoutsmith.core.layout import Kind
from layoutsmith.core.sequencer.cues import (
    BUCKETS,
    FIRST_WORDS,
    GRAIN,
    HASHED,
    INK,
    LAST_WORDS,
    MARKED,
    NUMBER,
    TITLE,
    TRAITS,
)
from layoutsmith.core.sequencer.lexicon import MEANING, Lexicon
from layoutsmith.core.sequencer.marks import MARKS
from layoutsmith.core.transformer import Shape, Stack, mlp, soft_log
from layoutsmith.core.typesetter.site import previous

PAIR_WIDTH, CUE_WIDTH = 32, 32


@dataclass(frozen=True)
class Heap:
    features: Tensor  # (B, N, width)
    keys: Tensor  # (B, N, width)
    pairs: Tensor  # (B, N, N, P)
    alike: Tensor  # (L, B, N, N): whether two units play the same part, in each of L senses
    valid: Tensor  # (B, N)


def _pairs(batch: Batch, cues: Tensor) -> Tensor:
    def same(values: Tensor) -> Tensor:
        return values[:, :, None] == values[:, None]

    growth = batch.size[:, None] - batch.size[:, :, None]
    alike = same(batch.kind) & same(batch.font) & (growth[..., 1].abs() <= 0.1 * batch.size[..., 1:] + 1)
    words = cues[..., TRAITS:HASHED]
    bags = torch.zeros(*words.shape[:2], BUCKETS // 8, device=cues.device).scatter(2, words // 8, (words > 0).float())
    shared = bags @ bags.mT / bags.sum(-1, keepdim=True).clamp(min=1)
    flags = [alike, same(batch.kind), same(batch.twin), growth[..., 0].abs() <= 1, same(batch.font)]
    flags += [shared, same(cues[..., 0]), soft_log(4 * (batch.font[:, None] - batch.font[:, :, None]))]
    return torch.cat([torch.stack([flag.float() for flag in flags], -1), soft_log(growth)], -1)


def _marked_pairs(cues: Tensor) -> Tensor:
    """(B, N, N, 8): the same colours, opening and number; whose number is greater, or next; and like make-up."""
    keys, marks = cues[..., INK:MARKED], cues[..., MARKED:] / GRAIN
    both = (keys[:, :, None] > 0) & (keys[:, None] > 0)
    step = (cues[:, None, :, NUMBER] - cues[..., NUMBER, None]) * both[..., -1]
    apart = torch.cdist(marks, marks, compute_mode="donot_use_mm_for_euclid_dist")
    more = torch.stack([step.sign(), step == 1, (-apart).exp(), apart.log1p()], -1)
    return torch.cat([both & (keys[:, :, None] == keys[:, None]), more], -1)


def _peers(batch: Batch, cues: Tensor) -> tuple[Tensor, Tensor]:
    """Features (B, N, 6) of each unit and (B, N, N, 6) of each pair. The last says whether the two are peers.

    Peers are texts in one style, or blocks of one width. Three headings and three cards are likely to take turns.
    """
    (width, height), text = batch.size.unbind(-1), batch.kind == Kind.TEXT
    style = torch.stack([text, text & (height > 2.2 * batch.font), cues[..., INK] * text], -1)
    measure = torch.where(text, batch.font, width).clamp(min=1).log()
    near = (measure[:, :, None] - measure[:, None]).abs() <= torch.where(text, 0.07, 0.015)[..., None]
    peers = (near & (style[:, :, None] == style[:, None]).all(-1) & batch.valid[:, None]).float()
    count = peers.sum(-1, keepdim=True).clamp(min=1)
    matched = ((count == count.mT) & (count > 1) & batch.valid[:, None]) * (1 - peers)
    share = (width / (width * batch.valid).amax(1, keepdim=True))[..., None]
    both, larger = share + share.mT, (batch.font[:, None] > batch.font[..., None]) & (text & batch.valid)[:, None]
    others = (matched.sum(-1, keepdim=True) / count).log1p()
    own = [count.log(), others, share, share * count <= 1.01, larger.sum(-1, keepdim=True).log1p(), share > 0.9]
    paired = [matched, (count.mT / count).log(), both.clamp(max=1.2), both <= 1, (both - 0.95).abs() < 0.05, peers]
    return torch.cat(own, -1), torch.stack(paired, -1)


class Sequencer(nn.Module):
    def __init__(self, shape: Shape, words: int = 0, marks: bool = False, peers: bool = False) -> None:
        """`words` is the size of its lexicon. With `marks` it reads colours and make-up, and with `peers` it counts."""
        super().__init__()
        self.shape, self.words, width, pairs = shape, words, shape.width, 10 + bool(words) + 9 * marks + 6 * peers
        self.counted = mlp(6, width, width) if peers else None
        self.likenesses = [0, -1] if peers else [0]  # among the pairs' features
        self.marked = mlp(MARKS + 2 * MEANING, width, width) if marks else None
        self.lexicon = Lexicon(words) if words else None
        self.meant = nn.Linear(2 * MEANING, width) if words else nn.Identity()
        self.conditions, self.reader = Conditions(width), Stack(shape, shape.reading_depth, pairs)
        self.cues, self.said = nn.Embedding(BUCKETS, CUE_WIDTH, 0), nn.Linear(2 * CUE_WIDTH, width)
        self.so_far, self.query = nn.GRU(width, width, batch_first=True), mlp(3 * width + 2, 2 * width, width)
        self.key, self.pair = nn.Linear(width, width), nn.Linear(2 * pairs + 3 + 3 * peers, PAIR_WIDTH)
        self.score = nn.Linear(PAIR_WIDTH, 1)
        nn.init.normal_(self.cues.weight[1:], std=0.02)

    def read(self, batch: Batch, cues: Tensor) -> Heap:
        """`batch` must have no hints."""
        # One that has marks does better without the stems, by which it would know a template.
        embedded, pairs = self.cues(cues[..., : TRAITS if self.marked else HASHED]), _pairs(batch, cues)
        said = self.said(torch.cat([embedded[:, :, :TRAITS].sum(2), embedded[:, :, TRAITS:].sum(2) / 2], -1))
        if self.lexicon:
            whole, first = self.lexicon(cues[..., FIRST_WORDS])
            said = said + self.meant(self._blurred(torch.cat([whole, first], -1)))
            pairs = torch.cat([pairs, (whole @ whole.mT)[..., None]], -1)
        if self.lexicon and self.marked:
            title, last = (self.lexicon(cues[..., span])[0] for span in (TITLE, LAST_WORDS))
            marks, meant = cues[..., MARKED:] / GRAIN, self._blurred(torch.cat([title, last], -1))
            said = said + self.marked(torch.cat([marks, meant], -1))
            pairs = torch.cat([pairs, (title @ (title + last).mT)[..., None], _marked_pairs(cues)], -1)
        if self.counted:
            own, paired = _peers(batch, cues)
            said, pairs = said + self.counted(own), torch.cat([pairs, paired], -1)
        features = self.reader(self.conditions(batch) + said, self.reader.bias(pairs, batch.valid[:, None]))
        alike = pairs[..., self.likenesses].movedim(-1, 0) * batch.valid[..., None]
        return Heap(features, self.key(features), pairs, alike, batch.valid)

    def _blurred(self, meanings: Tensor) -> Tensor:
        """In training, so that words stand for their like, and no template is known by them."""
        return 3 * meanings + torch.randn_like(meanings) * 0.4 * meanings.ne(0) if self.training else 3 * meanings

    def _chances(self, heap: Heap, state: Tensor, left: Tensor, recent: Tensor, echo: Tensor, last: Tensor) -> Tensor:
        """(B, Q, N) log probabilities of the units that are `left`.

        `recent` are the pairs with the last two units. `echo` tells how often a like unit followed one like the last.
        """
        count, total = left.sum(-1, keepdim=True).clamp(min=1), heap.valid.sum(1)[:, None, None]
        about = [state, last, left.float() @ heap.features / count, count / total, 1 / count]
        query = self.query(torch.cat(about, -1))
        fellows = left.float() @ heap.alike
        counts = torch.stack([echo, fellows, heap.alike.sum(-2, keepdim=True) - fellows], -1).clamp(min=0).log1p()
        near = self.pair(torch.cat([recent, *counts], -1))
        near = near + query[:, :, None, :PAIR_WIDTH] + heap.keys[:, None, :, :PAIR_WIDTH]
        logits = query @ heap.keys.mT / query.shape[-1] ** 0.5 + 3 * self.score(functional.silu(near))[..., 0]
        return logits.masked_fill(~left, -1e4).log_softmax(-1)

    def forward(self, batch: Batch, cues: Tensor) -> Tensor:
        """(B, N): the log probability of each unit in turn, when they are read as listed."""
        return self.choices(batch, cues).diagonal(0, 1, 2) * batch.valid

    def choices(self, batch: Batch, cues: Tensor) -> Tensor:
        """(B, N, N): at each turn, the log probability of every unit."""
        heap = self.read(batch, cues)
        last = previous(heap.features)
        left = torch.ones_like(heap.alike[0]).triu().bool() & batch.valid[:, None]
        recent = torch.cat([previous(heap.pairs), previous(previous(heap.pairs))], -1)
        echo = functional.pad(heap.alike, (1, -1, 1, -1)).tril(-1) @ heap.alike
        return self._chances(heap, self.so_far(last)[0], left, recent, echo, last)

    def sample(
        self, batch: Batch, cues: Tensor, temperatures: Tensor, generator: torch.Generator
    ) -> tuple[Tensor, Tensor]:
        """For one brief, an order (S, N) at each of S temperatures, and its log probability (S,)."""
        heap, count = self.read(batch, cues), batch.valid.shape[1]
        pairs, rows = heap.pairs[0], len(temperatures)
        left, memory, total = batch.valid.repeat(rows, 1), None, torch.zeros_like(temperatures)
        order = torch.zeros_like(left, dtype=torch.long)
        last, recent = heap.features.new_zeros(rows, 1, self.shape.width), 0 * pairs[:1].repeat(rows, 1, 1, 2)
        for step in range(count):
            state, memory = self.so_far(last, memory)
            earlier = order[:, :step]
            like_last = heap.alike[:, 0, earlier[:, -1:], earlier[:, :-1]]
            echo = like_last[:, :, None] @ heap.alike[:, 0, earlier[:, 1:]]
            chances = self._chances(heap, state, left[:, None], recent, echo, last)[:, 0]
            noise = -torch.empty(chances.shape).exponential_(generator=generator).log().to(chances.device)
            order[:, step] = choice = (chances + noise * temperatures[:, None]).argmax(1)
            total += pick(chances, choice)
            left, last = left.scatter(1, choice[:, None], False), heap.features[0, choice, None]
            recent = torch.cat([pairs[choice, None], recent.chunk(2, -1)[0]], -1)
        return order, total
