"""Sampling with a guidance weight for each condition (section 4.2)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import torch
from torch import Tensor

from layoutsmith.core.colay.attributes import SLOTS
from layoutsmith.core.colay.conditions import Condition, Conditions
from layoutsmith.core.colay.denoiser import TIMESTEPS, CoLay

UNSEARCHED = 1.0
LIKENESS = 0.6
"""The share of the steps that "more like this" skips."""


def combination(on: Sequence[bool]) -> str:
    return "+".join(condition.name.lower() for condition in Condition if on[condition])


def weights_for(model: CoLay, on: Sequence[bool]) -> list[float]:
    """By Condition, as searched for this combination."""
    return model.guidance.get(combination(on), [UNSEARCHED] * len(Condition))


def passes(on: Sequence[bool], weights: Sequence[float]) -> list[tuple[tuple[bool, ...], float]]:
    """Equation 3 as a weighted sum: the conditions and factor of each pass that weighs anything."""
    rising = sorted((condition for condition in Condition if on[condition]), key=lambda one: weights[one])
    factors, below = [], -1.0
    for index, condition in enumerate(rising):
        factors.append((tuple(one in rising[index:] for one in Condition), weights[condition] - below))
        below = weights[condition]
    factors.append(((False,) * len(Condition), -below))
    return [(subset, factor) for subset, factor in factors if factor]


def drafts(
    model: CoLay,
    conditions: Conditions,
    generator: torch.Generator,
    weights: Sequence[float] | None = None,
    like: Tensor | None = None,
) -> Iterator[Tensor]:
    """Yield the best guess at the rows (B, 64, 17) after each step. The last is the draft.

    Every row of `conditions` has the same combination. `like` (B, 64, 17) is a layout to start from.
    """
    on, count, device = conditions.on[0].tolist(), len(conditions.on), conditions.on.device
    subsets, factors = zip(*passes(on, weights or weights_for(model, on)))
    stacked = conditions[torch.arange(count, device=device).repeat(len(subsets))]
    encoded = model.encode(replace(stacked, on=torch.tensor(subsets, device=device).repeat_interleave(count, 0)))

    steps, flows = model.preset.steps, model.preset.objective == "flow"
    start = 1 if like is None else 1 - LIKENESS
    times = torch.linspace(start, 0, steps + 1)[:-1] * (TIMESTEPS - (not flows))
    if not flows:
        times, scheduler = times.round().long(), model.scheduler()
        scheduler.set_timesteps(timesteps=times.tolist())
    state = torch.randn(count, SLOTS, model.preset.latent, generator=generator).to(device)
    if like is not None:
        state = model.noised(like, times[:1].to(device), state)[0]
    for time, now in zip(times, times.to(device)):
        outputs = model.predict(encoded, state.repeat(len(subsets), 1, 1), now).unflatten(0, (len(subsets), count))
        output = torch.tensordot(outputs.new_tensor(factors), outputs, 1)
        yield model.vae.decode(model.estimate(state, output, now))
        state = state - output * start / steps if flows else scheduler.step(output, time, state, generator).prev_sample
