"""Whole-pixel positions along one axis, under limits on their differences."""

from typing import Self

import numpy as np

from layoutsmith.core.layout import Floats

ORIGIN = -1
"""The index of a position that is always 0."""


class Chain:
    """Keeps, for every pair, the most that the second may exceed the first by (a simple temporal network).

    So any wish can be tested at a glance, and granting wishes in order of importance never ends in a contradiction.
    """

    def __init__(self, most: Floats) -> None:
        self.most = most

    @classmethod
    def solve(cls, limits: Floats) -> Self | None:
        """From position[j] - position[i] <= limits[i, j], origin last. None if the limits contradict each other."""
        most = limits.copy()
        np.fill_diagonal(most, 0)
        for via in range(len(most)):
            np.minimum(most, most[:, via, None] + most[via], out=most)
            if most[via, via] < 0:
                return None
        return cls(most) if most.diagonal().min() >= 0 else None

    def copy(self) -> Self:
        return type(self)(self.most.copy())

    def allows(self, first: int, second: int, difference: float) -> bool:
        return -self.most[second, first] <= difference <= self.most[first, second]

    def limit(self, first: int, second: int, difference: float) -> bool:
        """Keep the difference to at most this, if that is possible."""
        possible = difference >= -self.most[second, first]
        if possible and difference < self.most[first, second]:
            np.minimum(self.most, self.most[:, first, None] + difference + self.most[second], out=self.most)
        return possible

    def hold(self, first: int, second: int, difference: float) -> None:
        """Fix the difference at the nearest value that is still possible."""
        most = self.most
        if most[first, second] + most[second, first] > 0:
            difference = min(max(round(difference), -most[second, first]), most[first, second])
            self.limit(first, second, difference)
            self.limit(second, first, -difference)

    def grant(self, first: int, second: int, difference: float) -> bool:
        """Fix the difference only if it can be had exactly."""
        allowed = self.allows(first, second, round(difference))
        if allowed:
            self.hold(first, second, difference)
        return allowed

    def positions(self) -> Floats:
        return self.most[ORIGIN, :ORIGIN].copy()
