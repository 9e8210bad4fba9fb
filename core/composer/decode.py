"""Sampling trees, a batch at a time, with the steps that would break a count masked out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np
import torch

from layoutsmith.core.colay.conditions import Conditions
from layoutsmith.core.composer.grammar import END, SLOTS, begin
from layoutsmith.core.composer.masks import TIMES, heads_allowed, values_allowed
from layoutsmith.core.composer.model import READ, SIZES, Commission, Composer, Context
from layoutsmith.core.composer.pen import SKIPPED, Pen
from layoutsmith.core.composer.race import Race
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
        below = logits - logits.max(1, keepdims=True)
        odds = (np.exp(below / temperature) * (below >= -FLOOR)).cumsum(1)
        return (odds > odds[:, -1:] * self.random.random((len(odds), 1))).argmax(1)

    def fill(self, slot: int, rows: Ints, choices: Ints) -> None:
        self.tokens[rows, slot] = choices
        self.states[rows] += self.tables[slot][2][choices]

    def draw(self, slot: int, wanted: list[int], allowed: list[list[bool]] | None) -> list[int]:
        rows = np.array(wanted)
        logits = self.logits(slot, self.states[rows])
        warmth = STRUCTURE_TEMPERATURE if slot < 3 or slot == TIMES else TEMPERATURE
        choices = self.sample(logits if allowed is None else np.where(allowed, logits, -1e9), warmth)
        if slot < READ:
            against = np.exp(logits - logits[np.arange(len(rows)), choices, None], dtype=float).sum(1)
            self.likelihoods[rows] -= np.minimum(np.log(against), 8)
        self.fill(slot, rows, choices)
        return choices.tolist()


def compose(
    model: Composer,
    conditions: Conditions,
    job: Commission,
    pens: Mapping[Pen, int],
    generator: torch.Generator,
    checkpoint: Callable[[], None] = lambda: None,
    races: Sequence[Race] = (),
) -> dict[Pen, float]:
    """Write a tree with each pen, which has that row of the conditions. Returns the mean log probability of its steps.

    Pens that fall out of a race are left unfinished, and out of the result.
    """
    context, device, writing = model.context(conditions, job)[list(pens.values())], job.region.device, list(pens)
    random = np.random.default_rng(int(torch.randint(2**62, (), generator=generator)))
    past, totals = Past(context.memory), dict.fromkeys(pens, 0.0)
    tokens, links = np.zeros((len(pens), 0, len(SIZES)), int), np.zeros((len(pens), 0, 2), int)

    def states(context: Context, past: Past) -> Floats:
        measures = np.array([[pen.measures()] for pen in writing], np.float32)
        told = (torch.from_numpy(one).to(device) for one in (tokens, measures, links))
        return model.states(context, *told, past)[:, 0].cpu().numpy()  # type: ignore[call-arg, arg-type]

    while writing:
        checkpoint()
        tokens = np.concatenate([tokens, np.full((len(writing), 1, len(SIZES)), SKIPPED)], 1)
        links = np.concatenate([links, [[pen.links()] for pen in writing]], 1)
        step = _Step(model, states(context, past), random)
        parents = [pen.open[-1].part if pen.open else None for pen in writing]
        if links.shape[1] == 1:
            judged, prompted = step.states, bool(conditions.on[0, 0])
            if prompted:  # The prompt knows the topic better than a draft does.
                blind = model.context(conditions, replace(job, draft=job.draft[:, :0], trust=0 * job.trust))
                judged = states(blind := blind[list(pens.values())], Past(blind.memory))
            _topics(step, judged, writing, STRUCTURE_TEMPERATURE if not prompted else 0.4 if writing[0].firm else 1.5)
            parts = {row: pen.root for row, pen in enumerate(writing)}
        else:
            heads = step.draw(1, list(range(len(writing))), list(map(heads_allowed, writing)))
            parts = {row: begin(head, of) for row, (head, of) in enumerate(zip(heads, parents)) if of and head != END}
        _fill_slots(step, writing, parts, parents)
        for row, (pen, likelihood) in enumerate(zip(writing, step.likelihoods.tolist())):
            pen.write(parts.get(row))
            totals[pen] += likelihood
        for pen in [pen for race in races for pen in race.fallen(totals, links.shape[1])]:
            del totals[pen]
        tokens[:, -1] = step.tokens
        if len(going := _going([pen in totals and not pen.done for pen in writing])) < len(writing):
            writing, tokens, links = [writing[row] for row in going], tokens[going], links[going]
            context = replace(context, memory={})[going]
            past.keep(going)
    return {pen: total / pen.steps for pen, total in totals.items()}


def _fill_slots(step: _Step, pens: Sequence[Pen], parts: dict[int, Part], parents: list[Part | None]) -> None:
    for index, slot in enumerate(SLOTS, 2):
        if rows := [row for row, part in parts.items() if slot.applies(part, parents[row])]:
            allowed = values_allowed(index, [pens[row] for row in rows], [parts[row] for row in rows])
            for row, choice in zip(rows, step.draw(index, rows, allowed)):
                slot.put(parts[row], slot.values[choice])


def _going(goes: Sequence[bool]) -> list[int]:
    """The rows that go on. The last ones take the places of those that stop, so that few must move."""
    rows = [row for row, on in enumerate(goes) if on]
    return [row if goes[row] else rows.pop() for row in range(len(rows))]


def _topics(step: _Step, states: Floats, pens: Sequence[Pen], temperature: float) -> None:
    odds = np.where([[topic in pen.topics for topic in Topic] for pen in pens], step.logits(0, states), -1e9)
    topics = step.sample(odds, temperature)
    step.fill(0, np.arange(len(pens)), topics)
    for pen, topic, own in zip(pens, topics.tolist(), odds.tolist()):
        pen.topic, pen.doubt = Topic(topic), max(own) - own[topic]
