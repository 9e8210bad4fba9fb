"""What surrounds an element at the moment it is placed."""

from dataclasses import dataclass
from typing import Self

import torch
from torch import Tensor
from torch.nn import functional

from layoutsmith.core.batch import Batch, pick

REFERENCES = 10
AHEAD = 5


def previous(values: Tensor) -> Tensor:
    """Shift (B, N, ...) one element later, with zeros first."""
    return torch.cat([torch.zeros_like(values[:, :1]), values[:, :-1]], 1)


@dataclass(frozen=True)
class Site:
    """For Q elements (all of them in training, one in decoding). Draws only on earlier and pinned boxes."""

    rows: slice
    last: Tensor  # (B, Q, 4) the box set just before
    frontier: Tensor  # (B, Q) the lowest bottom so far
    row_start: Tensor  # (B, Q) the left edge of the element that opened the last row
    ceiling: Tensor  # (B, Q) the top of the next pinned element, or the canvas's bottom
    owed: Tensor  # (B, Q) the summed height of this and later elements, up to that pin
    ahead: Tensor  # (B, Q, AHEAD) summed widths of the next 1..AHEAD elements; huge past the end
    known: Tensor  # (B, Q, N) whether each box has its place already
    index: Tensor  # (B, Q, R) the references: the known elements nearest in reading order
    usable: Tensor  # (B, Q, R)
    earlier: Tensor  # (B, Q, R) false for a pinned element that is read later
    boxes: Tensor  # (B, Q, R, 4)
    gaps: Tensor  # (B, Q, R, 2) the gap that each reference left before itself; negative if none
    served: Tensor  # (B, Q, 2, G) whether each guide carries an edge already

    @classmethod
    def at(cls, batch: Batch, placed: Tensor, rows: slice) -> Self:
        count = placed.shape[1]
        steps = torch.arange(count, device=placed.device)
        back = steps[rows, None] - steps
        pins_ahead = batch.pinned[:, None] & (back < 0)
        known = (back > 0) | pins_ahead
        distance = torch.where(known, torch.where(back > 0, back, 0.5 - 2 * back), 1e6)
        distance, index = distance.topk(min(REFERENCES, count), largest=False)

        last, frontier = previous(placed), previous(placed[..., 3].cummax(1).values)
        opens = placed[..., 1] >= frontier - 1
        above = torch.where(opens, frontier, last[..., 3])
        gaps = torch.stack([placed[..., 0] - last[..., 2], placed[..., 1] - above], -1)
        earlier = index < steps[rows, None]
        row_start = previous(pick(placed[..., 0], (opens * steps).cummax(1).values))

        ceiling = torch.where(pins_ahead, placed[:, None, :, 1], batch.canvas[..., 1:]).amin(-1)
        waiting = (back <= 0) & (pins_ahead.cumsum(-1) == 0) & batch.valid[:, None]
        widths = functional.pad(torch.where(batch.valid, batch.size[..., 0], 1e5), (0, AHEAD), value=1e5)
        edges = placed.unflatten(-1, (2, 2))[..., None]  # (B, N, side, axis, 1)
        carries = ((edges - batch.guides[:, :, None]).abs().amin(2) < 1).flatten(2).float()
        usable = distance < 1e6
        return cls(
            rows=rows,
            last=last[:, rows],
            frontier=frontier[:, rows],
            row_start=row_start[:, rows],
            ceiling=ceiling,
            owed=(waiting * batch.size[:, None, :, 1]).sum(-1),
            ahead=widths[:, 1:].unfold(1, AHEAD, 1)[:, rows].cumsum(-1),
            known=known,
            index=index,
            usable=usable,
            earlier=earlier,
            boxes=pick(placed, index) * usable[..., None],
            gaps=pick(gaps, index).masked_fill(~earlier[..., None], -1),
            served=(known.float() @ carries > 0).unflatten(-1, (2, -1)),
        )
