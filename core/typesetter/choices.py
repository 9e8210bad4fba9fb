"""The places and widths that the typesetter chooses among.

Each choice is an exact value with a meaning: flush with that element, centred, 16 px below the last row, on a guide.
Together they form a mixture density, narrow for an exact relation and wide for a rung on a ladder. Training fits the
weights of the mixture; decoding takes a choice's value itself, which is why edges line up to the pixel.
"""

from dataclasses import dataclass

import torch
from torch import Tensor

from layoutsmith.core.batch import Batch
from layoutsmith.core.transformer import constant
from layoutsmith.core.typesetter.site import AHEAD, Site

GAPS = (0, 4, 8, 12, 16, 20, 24, 32, 40, 48, 56, 64, 80, 96, 120, 144, 176, 216, 264, 320)
GROWTH = (0.55, 0.63, 0.72, 0.8, 0.9, 1.1, 1.25, 1.4, 1.6, 1.8)
ROW_GAPS = (12, 24, 32)
BINS = 25
EXACT = 0.8
SPREADS = tuple(1.2 + gap * 0.09 if gap else EXACT for gap in GAPS)

# How many choices of each sort: (independent of the references, for each reference).
WIDTH_CHOICES = (1 + len(GROWTH) + len(GAPS) + 6, 2)
TOP_CHOICES = (4 * len(GAPS) + BINS + 1, 6)
LEFT_CHOICES = (TOP_CHOICES[0] + AHEAD * (1 + len(ROW_GAPS)), 6)

UNAVAILABLE = -1e5


@dataclass(frozen=True)
class Choices:
    values: Tensor  # (B, Q, C): the independent choices, then those by reference, then those by guide
    allowed: Tensor  # (B, Q, C)
    parts: list[tuple[Tensor, Tensor | float]]  # the values in runs, each with its spread

    @property
    def spreads(self) -> Tensor:
        return torch.cat([torch.zeros_like(value) + spread for value, spread in self.parts], -1)


def _gather(parts: list[tuple[Tensor, Tensor | float]], least: float, most: Tensor) -> Choices:
    values = torch.cat([value for value, _ in parts], -1)
    return Choices(values, (values >= least) & (values <= most + 1), parts)


def _ladder(like: Tensor) -> tuple[Tensor, Tensor]:
    return constant(GAPS, like.device), constant(SPREADS, like.device)


def widths(batch: Batch, site: Site) -> Choices:
    own = batch.size[:, site.rows, :1]
    room = batch.canvas[..., :1].expand_as(own)
    gaps, spread = _ladder(own)
    left, right = site.boxes[..., 0], site.boxes[..., 2]
    matching = torch.stack([right - left, room - 2 * left], -1).masked_fill(~site.usable[..., None], UNAVAILABLE)
    first, second = batch.guides[..., 0, [0, 0, 0, 1, 1, 2]], batch.guides[..., 0, [1, 2, 3, 2, 3, 3]]
    spans = torch.where(second >= 0, (second - first).abs(), UNAVAILABLE).expand(-1, own.shape[1], -1)
    grown = own * constant(GROWTH, own.device)
    parts: list[tuple[Tensor, Tensor | float]] = [
        (own, EXACT),
        (grown, grown * 0.07),
        (room - 2 * gaps, 2 * spread),
        (spans, EXACT),
        (matching.flatten(2), EXACT),
    ]
    return _gather(parts, 1, torch.maximum(room, own))


def starts(batch: Batch, site: Site, axis: int, extent: Tensor, frontier: Tensor) -> Choices:
    """Left edges (axis 0) or tops (axis 1) for elements of this extent; `frontier` is where free space begins."""
    extent, frontier, last = extent[..., None], frontier[..., None], site.last[..., axis + 2, None]
    length = batch.canvas[..., axis, None]
    slack = (length - extent).clamp(min=0)
    gaps, spread = _ladder(extent)
    parts: list[tuple[Tensor, Tensor | float]] = [
        (frontier + gaps, spread),
        (last + gaps, spread),
        (gaps.expand(*slack.shape[:2], -1), spread),
        (slack - gaps, spread),
        (slack * torch.linspace(0, 1, BINS, device=slack.device), slack / (2 * BINS) + 1),
        (slack / 2, EXACT),
    ]
    if axis == 0:
        more = torch.arange(1, AHEAD + 1, device=slack.device)
        justified = last + (slack - site.row_start[..., None] - last - site.ahead) / (more + 1)
        centred = ((slack - site.ahead)[..., None] - more[:, None] * constant(ROW_GAPS, slack.device)) / 2
        parts += [(justified, 1.5), (centred.flatten(2), 4.0)]

    low, high, gap = site.boxes[..., axis], site.boxes[..., axis + 2], site.gaps[..., axis]
    gap = gap.masked_fill(gap < 0, UNAVAILABLE)
    related = torch.stack([low, (low + high - extent) / 2, high - extent, slack - low, last + gap, frontier + gap], -1)
    guides = batch.guides[..., axis, :]
    guides = guides.masked_fill(guides < 0, UNAVAILABLE).expand(-1, extent.shape[1], -1)
    parts.append((related.masked_fill(~site.usable[..., None], UNAVAILABLE).flatten(2), EXACT))
    parts.append((torch.cat([guides, guides - extent], -1), EXACT))
    return _gather(parts, -1, slack)


def log_density(choices: Choices, logits: Tensor, target: Tensor) -> Tensor:
    """(B, Q): the mixture's log density at `target`, from logistic kernels."""
    scale = choices.spreads * 0.55
    distance = ((choices.values - target[..., None]).abs() / scale).clamp(max=30)
    kernel = -distance - 2 * torch.log1p((-distance).exp()) - scale.log()
    return (logits.masked_fill(~choices.allowed, -40).log_softmax(-1) + kernel).logsumexp(-1)
