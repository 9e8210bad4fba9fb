"""How often a suggestion is a near copy of a training screen."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from layoutsmith.core.frame import Box
from layoutsmith.core.generate.copy import Writer
from layoutsmith.core.generate.element import Element
from layoutsmith.core.generate.fitting import fit
from layoutsmith.core.generate.styling import System
from layoutsmith.core.layout import Kind
from layoutsmith.training.evaluation.metrics import matched_share
from layoutsmith.training.evaluation.prompting import Made
from layoutsmith.training.evaluation.report import Scores
from layoutsmith.training.screens.collection import Screen

NEAR = 0.8
MOST_REDRAWN = 40


def run(made: Made, training: Sequence[Screen]) -> Scores:
    """A screen counts as it was, and as our own finishing would redraw it on the suggestion's frame."""
    scores: Scores = defaultdict(list)
    real = np.array([_counts([one.kind for one in screen.elements]) for screen in training])
    parsed = np.array([_counts(list(screen.tree.counts().elements())) for screen in training])
    orders = {
        tuple(part.kind for part in screen.tree.expanded().walk() if part.kind is not None) for screen in training
    }
    for size, everything in made:
        elements = [element for element in everything if element.kind != Kind.BACKGROUND]
        counts = _counts([element.kind for element in elements])
        as_was = [training[i] for i in _like(real, counts)]
        copied = any(matched_share(elements, s.elements, [size, (s.width, s.height)]) >= NEAR for s in as_was)
        redrawn = (_redrawn(training[i], size) for i in _like(parsed, counts)[:MOST_REDRAWN])
        scores["near copy of a training screen as it was"].append(copied)
        scores["near copy, as it was or as redrawn"].append(
            copied or any(one and matched_share(elements, one, [size, size]) >= NEAR for one in redrawn)
        )
        scores["same kinds in the same order as a training screen"].append(tuple(e.kind for e in elements) in orders)
    return scores


def _counts(kinds: Sequence[Kind]) -> np.ndarray:
    return np.bincount(kinds, minlength=len(Kind))


def _like(table: np.ndarray, counts: np.ndarray) -> list[int]:
    """The rows whose kinds allow a near copy, likeliest first."""
    shared = np.minimum(table, counts).sum(1) / np.maximum(table.sum(1), counts.sum())
    return [index for index in np.argsort(-shared, kind="stable").tolist() if shared[index] >= NEAR]


def _redrawn(screen: Screen, size: tuple[float, float]) -> list[Element]:
    System(size[0], ()).regularise(tree := screen.tree.clone(), size[0])
    return fit(tree, Box(0, 0, *size), Writer(screen.topic)).root.elements()
