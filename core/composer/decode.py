"""Sampling trees, a batch at a time, with the steps that would break a count masked out."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
import torch

from layoutsmith.core.colay.conditions import Conditions
from layoutsmith.core.composer.grammar import END, SLOTS, begin
from layoutsmith.core.composer.masks import TIMES, heads_allowed, values_allowed
from layoutsmith.core.composer.model import READ, SIZES, Commission, Composer, Context
from layoutsmith.core.composer.pen import SKIPPED, Pen
from layoutsmith.core.generate.tree import Part
from layoutsmith.core.generate.vocabulary import Topic
from layoutsmith.core.layout import Floats, Ints
from layoutsmith.core.transformer import Past

TEMPERATURE, STRUCTURE_TEMPERATURE = 0.55, 0.8
FLOOR = 2.8
"""A choice this many nats below the best is never drawn."""


class _Step:
    """Fills one step's slots in turn. These products are so small that NumPy takes a third of torch's time."""

    def __init__(self, model: Composer, states: Floats, random: np.random.Generator) -> None:
        self.tables, self.states, self.random = model.tables, states, random
        self.tokens = np.full((len(states), len(SIZES)), SKIPPED)
        self.likelihoods = np.zeros(len(states))

    def logits(self, slot: int, states: Floats) -> Floats:
        weight, bias, _ = self.tables[slot]
        return states / (1 + np.exp(-states)) @ weight + bias

    def sample(self, logits: Floats, temperature: float) -> Ints:
        likely = logits >= logits.max(1, keepdims=True) - FLOOR
        return np.where(likely, logits / temperature + self.random.gumbel(size=logits.shape), -np.inf).argmax(1)

    def fill(self, slot: int, rows: Ints, choices: Ints) -> None:
        self.tokens[rows, slot] = choices
        self.states[rows] += self.tables[slot][2][choices]

    def draw(self, slot: int, wanted: list[int], allowed: list[list[bool]] | None) -> list[int]:
        rows = np.array(wanted)
        logits = self.logits(slot, self.states[rows])
        warmth = STRUCTURE_TEMPERATURE if slot < 3 or slot == TIMES else TEMPERATURE
        choices = self.sample(logits if allowed is None else np.where(allowed, logits, -1e9), warmth)
        if slot < READ:
            chances = logits[np.arange(len(rows)), choices] - np.logaddexp.reduce(logits, 1)
            self.likelihoods[rows] += np.maximum(chances, -8)
        self.fill(slot, rows, choices)
        return choices.tolist()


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
    random = np.random.default_rng(int(torch.randint(2**62, (), generator=generator)))
    past, totals = Past(context.memory), dict.fromkeys(pens, 0.0)
    tokens, links = np.zeros((len(pens), 0, len(SIZES)), int), np.zeros((len(pens), 0, 2), int)

    def states(context: Context, past: Past) -> Floats:
        measures = np.array([[pen.measures()] for pen in pens], np.float32)
        told = (torch.from_numpy(one).to(device) for one in (tokens, measures, links))
        return model.states(context, *told, past)[:, 0].cpu().numpy()  # type: ignore[call-arg, arg-type]

    while pens:
        checkpoint()
        tokens = np.concatenate([tokens, np.full((len(pens), 1, len(SIZES)), SKIPPED)], 1)
        links = np.concatenate([links, [[pen.links()] for pen in pens]], 1)
        step = _Step(model, states(context, past), random)
        parents = [pen.open[-1].part if pen.open else None for pen in pens]
        if links.shape[1] == 1:
            judged, prompted = step.states, bool(conditions.on[0, 0])
            if prompted:  # The prompt knows the topic better than a draft does.
                blind = model.context(conditions, replace(job, draft=job.draft[:, :0], trust=0 * job.trust))
                judged = states(blind, Past(blind.memory))
            _topics(step, judged, pens, STRUCTURE_TEMPERATURE if not prompted else 0.4 if pens[0].firm else 1.5)
            parts = {row: pen.root for row, pen in enumerate(pens)}
        else:
            heads = step.draw(1, list(range(len(pens))), list(map(heads_allowed, pens)))
            parts = {row: begin(head, of) for row, (head, of) in enumerate(zip(heads, parents)) if of and head != END}
        _fill_slots(step, pens, parts, parents)
        for row, (pen, likelihood) in enumerate(zip(pens, step.likelihoods.tolist())):
            pen.write(parts.get(row))
            totals[pen] += likelihood
        tokens[:, -1] = step.tokens
        if len(going := _going(pens)) < len(pens):
            pens, tokens, links = [pens[row] for row in going], tokens[going], links[going]
            context = Context({}, context.bias[going], context.overall[going])
            past.keep(going)
    return [totals[pen] / pen.steps for pen in everyone]


def _fill_slots(step: _Step, pens: Sequence[Pen], parts: dict[int, Part], parents: list[Part | None]) -> None:
    for index, slot in enumerate(SLOTS, 2):
        if rows := [row for row, part in parts.items() if slot.applies(part, parents[row])]:
            allowed = values_allowed(index, [pens[row] for row in rows], [parts[row] for row in rows])
            for row, choice in zip(rows, step.draw(index, rows, allowed)):
                slot.put(parts[row], slot.values[choice])


def _going(pens: Sequence[Pen]) -> list[int]:
    """The rows that are not done. The last ones take the places of those that are, so that few must move."""
    rows = [row for row, pen in enumerate(pens) if not pen.done]
    return [rows.pop() if pens[row].done else row for row in range(len(rows))]


def _topics(step: _Step, states: Floats, pens: Sequence[Pen], temperature: float) -> None:
    odds = np.where([[topic in pen.topics for topic in Topic] for pen in pens], step.logits(0, states), -1e9)
    topics = step.sample(odds, temperature)
    step.fill(0, np.arange(len(pens)), topics)
    for pen, topic, own in zip(pens, topics.tolist(), odds.tolist()):
        pen.topic, pen.doubt = Topic(topic), max(own) - own[topic]
