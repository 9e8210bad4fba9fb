"""Searches CoLay's guidance weights on validation screens, for each combination of conditions (section 4.2)."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
import torch

from layoutsmith.core import weights
from layoutsmith.core.colay import sampler
from layoutsmith.core.colay.attributes import elements_of
from layoutsmith.core.colay.conditions import Condition, Conditions
from layoutsmith.core.colay.denoiser import CoLay
from layoutsmith.core.colay.text import TextEncoder
from layoutsmith.core.generate.element import Ask, Element, boxes_of
from layoutsmith.training.evaluation import metrics
from layoutsmith.training.evaluation.requests import COMBINATIONS, ask_of, total_counts
from layoutsmith.training.screens.collection import Screen, learning_screens, usable

GRID = (0.0, 0.5, 1.0, 2.0, 3.5)


def search(corpus: Path, folder: Path, count: int) -> None:
    """One sweep of coordinate descent for each. The weights are saved in the model's file."""
    model, screens = weights.load_colay(path := folder / "colay.safetensors"), usable(learning_screens(corpus)[1])
    text = TextEncoder(model.preset.text_model)
    for on in COMBINATIONS[1:]:
        random = Random(str(on))
        chosen = [random.choice([s for s in screens if s.styled == bool(n % 2)] or screens) for n in range(count)]
        best = _best(model, text, chosen, [ask_of(screen, on, random, 0.25) for screen in chosen], on)
        model.guidance[sampler.combination(on)] = list(best)
    weights.save(model, path)


@torch.inference_mode()
def _best(
    model: CoLay, text: TextEncoder, screens: list[Screen], asks: list[Ask], on: Sequence[bool]
) -> tuple[float, ...]:
    words = text([ask.prompt for ask in asks]) if on[Condition.PROMPT] else [None] * len(asks)
    conditions = Conditions.of(asks, words, model.preset.text_width).to(model.places.device)

    @cache
    def cost(tried: tuple[float, ...]) -> float:
        *_, rows = sampler.drafts(model, conditions, torch.Generator().manual_seed(0), tried)
        return float(np.mean([_cost(elements_of(r, ask), ask, s.elements) for r, ask, s in zip(rows, asks, screens)]))

    start = best = tuple(sampler.UNSEARCHED * used for used in on)
    for index in (index for index, used in enumerate(on) if used):
        for direction in (1, -1):
            while 0 <= (step := GRID.index(best[index]) + direction) < len(GRID):
                if cost(tried := (*best[:index], GRID[step], *best[index + 1 :])) >= cost(best):
                    break
                best = tried
    print(f"{sampler.combination(on):27} {best}  cost {cost(best):.3f}, from {cost(start):.3f}", flush=True)
    return best


def _cost(draft: list[Element], ask: Ask, real: list[Element]) -> float:
    """The distance to the screen that the conditions came from, both ways, plus what the draft misses of them."""
    if not draft:
        return 3
    cost = metrics.design_distance(real, draft, ask.canvas) + metrics.design_distance(draft, real, ask.canvas)
    if ask.counts:
        cost += 1 - metrics.count_usage(draft, total_counts(ask))
    if ask.given:
        cost += metrics.design_distance(ask.given, draft, ask.canvas)
    if any(ask.guides):
        cost += (1 - metrics.guide_usage_on_grid(boxes_of(draft), ask.guides, ask.canvas)) / 2
    return cost
