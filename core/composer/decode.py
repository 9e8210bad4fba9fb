"""Sampling trees, a batch at a time, with the steps that would break a count masked out."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import torch
from torch import Tensor

from layoutsmith.core.colay.conditions import Conditions
from layoutsmith.core.composer.grammar import END, GROUP, SLOTS, begin
from layoutsmith.core.composer.model import READ, SIZES, Commission, Composer, Context
from layoutsmith.core.composer.pen import SKIPPED, Pen
from layoutsmith.core.generate.tree import COLUMN, Part
from layoutsmith.core.generate.vocabulary import Topic
from layoutsmith.core.layout import Kind

MOST_STEPS, MOST_DEPTH, MOST_HEIGHT = 72, 10, 1.35
"""Past these, a tree takes only what it owes. The height is a share of its region's."""
TEMPERATURE, STRUCTURE_TEMPERATURE = 0.55, 0.8
FLOOR = 2.8
"""A choice this many nats below the best is never drawn."""
TIMES = 2 + [slot.name for slot in SLOTS].index("times")


def compose(
    model: Composer,
    conditions: Conditions,
    job: Commission,
    pens: Sequence[Pen],
    generator: torch.Generator,
    checkpoint: Callable[[], None] = lambda: None,
) -> list[float]:
    """Write a tree with each pen, and return the mean log probability of its steps."""
    context, device, everyone = model.context(conditions, job), job.region.device, pens
    likelihoods: dict[Pen, float] = {}
    cache = dict(context.memory)
    tokens = torch.full((len(pens), 1, len(SIZES)), SKIPPED, device=device)
    links = torch.zeros(len(pens), 0, 2, dtype=torch.long, device=device)
    totals = torch.zeros(len(pens), device=device)
    state = totals  # Each step sets it, and each slot adds its choice.

    def draw(slot: int, wanted: list[bool], allowed: list[list[bool]] | None = None) -> list[int]:
        nonlocal state, totals
        chances = model.logits(slot, state).log_softmax(-1)
        usable = chances if allowed is None else chances.masked_fill(~torch.tensor(allowed, device=device), -1e9)
        warmth = STRUCTURE_TEMPERATURE if slot < 3 or slot == TIMES else TEMPERATURE
        choice = _sample(usable, warmth, generator)
        choice = choice.masked_fill(~torch.tensor(wanted, device=device), SKIPPED)
        if slot < READ:
            totals += chances.gather(1, choice.clamp(min=0)[:, None])[:, 0].clamp(min=-8) * (choice != SKIPPED)
        tokens[:, -1, slot], state = choice, model.after(slot, state, choice)
        return choice.tolist()

    while pens:
        checkpoint()
        links = torch.cat([links, links.new_tensor([[pen.links()] for pen in pens])], 1)
        measures = totals.new_tensor([[pen.measures()] for pen in pens])
        state = model.states(context, tokens, measures, links, cache)[:, 0]
        parents = [pen.open[-1].part if pen.open else None for pen in pens]
        parts: list[Part | None]
        if links.shape[1] == 1:
            judged = state
            if prompted := bool(conditions.on[0, 0]):  # The prompt knows the topic better than a draft does.
                blind = model.context(conditions, replace(job, trust=0 * job.trust))
                judged = model.states(blind, tokens, measures, links, dict(blind.memory))[:, 0]
            warmth = STRUCTURE_TEMPERATURE if not prompted else 0.4 if pens[0].firm else 1.5
            topics = _topics(model.logits(0, judged), pens, warmth, generator)
            tokens[:, 0, 0], state = topics, model.after(0, state, topics)
            parts = [pen.root for pen in pens]
        else:
            heads = draw(1, [not pen.done for pen in pens], [_heads(pen) for pen in pens])
            parts = [begin(head, parent) if parent and head != END else None for head, parent in zip(heads, parents)]
        for index, slot in enumerate(SLOTS, 2):
            wanted = [part is not None and bool(slot.applies(part, parent)) for part, parent in zip(parts, parents)]
            if any(wanted):
                for part, choice in zip(parts, draw(index, wanted, _limits(index, pens, parts))):
                    if part is not None and choice != SKIPPED:
                        slot.put(part, slot.values[choice])
        for pen, part in zip(pens, parts):
            if not pen.done:
                pen.write(part)
        tokens = torch.cat([tokens, torch.full_like(tokens[:, :1], SKIPPED)], 1)
        if len(going := [row for row, pen in enumerate(pens) if not pen.done]) <= 0.75 * len(pens):
            likelihoods |= {pen: total / pen.steps for pen, total in zip(pens, totals.tolist())}
            pens, tokens, links, totals = [pens[row] for row in going], tokens[going], links[going], totals[going]
            cache = {block: past[:, going] for block, past in cache.items()}
            context = Context({}, context.bias[going], context.overall[going])
    return [likelihoods[pen] for pen in everyone]


def _topics(odds: Tensor, pens: Sequence[Pen], temperature: float, generator: torch.Generator) -> Tensor:
    barred = [[topic not in pen.topics for topic in Topic] for pen in pens]
    odds = odds.masked_fill(torch.tensor(barred, device=odds.device), -1e9)
    topics = _sample(odds, temperature, generator)
    for pen, topic, own in zip(pens, topics.tolist(), odds.tolist()):
        pen.topic, pen.doubt = Topic(topic), max(own) - own[topic]
    return topics


def _sample(chances: Tensor, temperature: float, generator: torch.Generator) -> Tensor:
    noise = -(-torch.rand(chances.shape, generator=generator).clamp(min=1e-20).log()).log()
    likely = chances.masked_fill(chances < chances.amax(-1, keepdim=True) - FLOOR, -torch.inf)
    return (likely / temperature + noise.to(chances.device)).argmax(-1)


def _is_full(pen: Pen) -> bool:
    return pen.steps >= MOST_STEPS or (pen.steps > 3 and pen.height > MOST_HEIGHT * pen.region.height)


def _room(pen: Pen, kind: Kind | None, full: bool = False) -> int:
    """How many more elements of a kind the page may take."""
    if kind in pen.owed and kind is not None:
        return min(pen.owed[kind], pen.budget)
    if full or kind == Kind.BACKGROUND or (pen.frugal and (kind is not None or pen.owed.total() <= 0)):
        return 0
    return pen.budget - (0 if kind is None else pen.owed.total())


def _heads(pen: Pen) -> list[bool]:
    if not pen.open:
        return [True] * (END + 1)
    copies, full = pen.open[-1].copies, _is_full(pen) and bool(pen.open[-1].part.children)
    allowed = [_room(pen, kind, full) >= copies for kind in (*Kind, None)]
    allowed[GROUP] &= len(pen.open) < MOST_DEPTH
    if len(pen.open) > 1:
        closes = bool(pen.open[-1].part.children) or pen.frugal
    else:
        closes = not (pen.last and pen.owed.total() > 0) and bool(pen.root.children or not pen.needed)
    return [*allowed, closes or not any(allowed)]


def _limits(slot: int, pens: Sequence[Pen], parts: Sequence[Part | None]) -> list[list[bool]] | None:
    if slot == TIMES:
        most = [_most_times(pen, part) if part else 1 for pen, part in zip(pens, parts)]
        return [[times <= limit for times in SLOTS[slot - 2].values] for limit in most]
    if slot == 2:
        return [_axes(pen, part) for pen, part in zip(pens, parts)]
    return None


def _most_times(pen: Pen, part: Part) -> int:
    parent = pen.open[-1]
    return min(_room(pen, part.kind) // parent.copies, pen.most_rows if parent.part.axis == COLUMN else pen.budget + 1)


def _axes(pen: Pen, part: Part | None) -> list[bool]:
    """Whether it may be a leaf, a row or a column."""
    if part is None or part.kind is None:
        return [False, True, True]
    nests = len(pen.open) < MOST_DEPTH and not _is_full(pen)
    return [part.kind == Kind.IMAGE or not nests, nests, nests]
