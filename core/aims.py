"""A layout for a stage to come near: a suggestion to vary, or another design to follow."""

from dataclasses import dataclass

import numpy as np

from layoutsmith.core.layout import Bools, Floats


@dataclass(frozen=True)
class Aim:
    boxes: Floats  # (N, 4) from the stage's corner
    known: Bools  # (N,); the models place the others freely
    holds: Floats  # the diffusion times until which drafts are held to it, taken in turn
    distance: float | None = None  # the `difference` from it that ranking looks for; None for any
    pull: float = 50  # the cost of each unit of `difference` from that

    @classmethod
    def loosely(cls, boxes: Floats) -> "Aim":
        return cls(boxes, np.ones(len(boxes), bool), np.array([0.75, 0, 0.5, 0]))

    @classmethod
    def closely(cls, boxes: Floats, known: Bools) -> "Aim":
        return cls(boxes, known, np.array([1, 0.75, 0.875]), 0)

    @classmethod
    def roughly(cls, boxes: Floats) -> "Aim":
        """For boxes that are themselves a draft."""
        return cls(boxes, np.ones(len(boxes), bool), np.array([0.5, 0.375, 0.625]), 0, 35)

    @classmethod
    def varying(cls, boxes: Floats, boldness: float) -> "Aim":
        """`boldness` runs from 0, slight, to 1."""
        holds = (0.85 - 0.85 * boldness + np.array([0, -0.2, 0.1, -0.35])).clip(0, 0.9)
        return cls(boxes, np.ones(len(boxes), bool), holds, 0.02 + 0.17 * boldness)
