"""A run of like elements is set once and repeated: the model sets its first row and the step to the second."""

import torch
from torch import Tensor

from layoutsmith.core.batch import Batch, pick


class Repeats:
    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self.first = torch.zeros_like(batch.twin[:, 0])  # (B,) where the present run began
        self.across = torch.zeros_like(self.first)  # (B,) its elements a row; 0 while still in the first

    def corner(self, index: int, chosen: Tensor, size: Tensor, placed: Tensor, known: Tensor) -> Tensor:
        """(B, 2): the next place in the grid if the element continues one and that place is free, else `chosen`."""
        batch = self.batch
        runs = (batch.twin[:, index] == batch.twin[:, index - 1]) & ~batch.pinned[:, index - 1] & (index > 0)
        if not runs.any():
            self.first, self.across = torch.full_like(self.first, index), 0 * self.across
            return chosen
        below = chosen[:, 1] >= placed[:, index - 1, 3] - 0.5
        nth = index - self.first
        across = torch.where((self.across == 0) & below, nth, self.across)
        step = across.clamp(min=1)
        above, twice_above = (pick(placed, (index - rows * step).clamp(min=0)) for rows in (1, 2))
        new_row = torch.where(nth == across, chosen[:, 1], 2 * above[:, 1] - twice_above[:, 1])
        grid = torch.stack([above[:, 0], torch.where(nth % step == 0, new_row, placed[:, index - 1, 1])], -1)

        overlap = torch.minimum((grid + size)[:, None], placed[..., 2:]) - torch.maximum(grid[:, None], placed[..., :2])
        blocked = ((overlap.amin(-1) > 0.5) & known).any(-1)
        runs &= (across == 0) | ~blocked
        self.first, self.across = torch.where(runs, self.first, index), across * runs
        return torch.where((self.across > 0)[:, None], grid, chosen)
