"""Every combination of conditions on every device, raw and finished."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random

import numpy as np

from layoutsmith.bridge.engine import Engine
from layoutsmith.core.errors import Refusal
from layoutsmith.core.generate.element import HOLDERS, Ask, Element, boxes_of
from layoutsmith.core.generate.guiding import shows
from layoutsmith.core.layout import Kind
from layoutsmith.training.evaluation import metrics
from layoutsmith.training.evaluation.report import Scores
from layoutsmith.training.evaluation.requests import (
    COMBINATIONS,
    DEVICES,
    ask_of,
    elements_in,
    options_of,
    total_counts,
)
from layoutsmith.training.screens.collection import Screen
from layoutsmith.training.screens.spares import device_of

BASES = {"few": 0.05, "many": 0.5}
"""Equation 1's base, for about as many guides as a designer draws, and for about half of a screen's guidelines."""


def run(engine: Engine, screens: Sequence[Screen], rounds: int) -> Scores:
    scores: Scores = defaultdict(list)
    for turn in range(rounds):
        for device, name in enumerate(DEVICES):
            pool = [screen for screen in screens if device_of(screen.width) == device]
            for on in COMBINATIONS if pool else ():
                random, density = Random(f"{turn}/{name}/{on}"), list(BASES)[turn % 2]
                ask = ask_of(random.choice(pool), on, random, BASES[density])
                for key, value in _trial(engine, ask, turn, density):
                    scores[key].append(value)
    return scores


def _trial(engine: Engine, ask: Ask, seed: int, density: str) -> Iterator[tuple[str, float]]:
    if any(ask.guides):
        yield f"guides in a request, {density}", sum(map(len, ask.guides))
    for stage in ("raw", "finished"):
        try:
            suggestions = engine.suggest(**options_of(ask), seed=seed, raw=stage == "raw").suggestions
        except Refusal as refusal:
            if refusal.code != "no_room":
                raise
            suggestions = []
        yield f"{stage}: requests answered", bool(suggestions)
        yield f"{stage}: requests with four suggestions", len(suggestions) == 4
        for suggestion in suggestions:
            yield from ((f"{stage}: {key}", value) for key, value in _scored(ask, elements_in(suggestion), density))


def _scored(ask: Ask, elements: list[Element], density: str) -> Iterator[tuple[str, float]]:
    yield "free of new collisions", _is_clean(elements, ask.given)
    if ask.given:
        yield "design distance", metrics.design_distance(ask.given, elements, ask.canvas)
    if counts := total_counts(ask):
        made = Counter(element.kind for element in elements)
        yield "C-Usage", metrics.count_usage(elements, counts)
        exact = all(made[kind] == count for kind, count in counts.items())
        yield "counts exact", exact
        yield f"counts exact, {'with' if ask.given else 'without'} given design", exact
    if any(ask.guides):
        boxes = boxes_of(elements)
        seen = np.array([[shows(one, side) for side in range(4)] for one in elements]).reshape(-1, 4)
        yield f"G-Usage, {density} guides", metrics.guide_usage(boxes, ask.guides)
        yield (
            f"G-Usage, {density} guides, on the paper's grid",
            metrics.guide_usage_on_grid(boxes, ask.guides, ask.canvas),
        )
        yield (
            f"G-Usage, {density} guides, less text boxes' open sides",
            metrics.guide_usage(np.where(seen, boxes, -9), ask.guides),
        )


def _is_clean(elements: list[Element], given: Sequence[Element]) -> bool:
    """Two elements may overlap only if one holds the other, or if both were given."""
    old = {tuple(np.round(one.box, 3)) for one in given}

    def holds(outer: Element, inner: Element) -> bool:
        return (outer.kind in HOLDERS or outer.kind == Kind.IMAGE) and outer.box.contains(inner.box)

    return not any(
        a.box.hits(b.box)
        and not (holds(a, b) or holds(b, a) or {tuple(np.round(a.box, 3)), tuple(np.round(b.box, 3))} <= old)
        for a, b in combinations(elements, 2)
    )
