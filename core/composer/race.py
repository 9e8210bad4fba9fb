"""Giving up early on trees that are unlikely to be chosen, which would take a third of the time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from layoutsmith.core.composer.pen import Pen

HEATS = {4: 0.5, 10: 0.8}
"""After so many steps, the share that goes on is the finishing share to this power."""


@dataclass(frozen=True)
class Race:
    pens: Sequence[Pen]
    share: float  # once this share is done, the rest are given up: they are the most rambling trees

    def fallen(self, likelihoods: Mapping[Pen, float], steps: int) -> list[Pen]:
        """`likelihoods` has the pens that are still in any race, with the summed log probabilities of their steps."""
        field = [pen for pen in self.pens if pen in likelihoods]
        if sum(pen.done and bool(pen.root.children) for pen in field) >= round(self.share * len(self.pens)):
            return [pen for pen in field if not pen.done]
        if steps not in HEATS:
            return []
        field.sort(key=lambda pen: (pen.done and not pen.root.children, -likelihoods[pen] / pen.steps))
        return field[round(self.share ** HEATS[steps] * len(self.pens)) :]
