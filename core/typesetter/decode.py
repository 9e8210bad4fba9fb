"""Setting a batch of drafts, one element at a time, with choices that would collide masked out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import torch
from torch import Tensor

from layoutsmith.core.batch import Batch
from layoutsmith.core.layout import Flex
from layoutsmith.core.transformer import Past, constant
from layoutsmith.core.typesetter.choices import GAPS, Choices
from layoutsmith.core.typesetter.model import Reading, Typesetter
from layoutsmith.core.typesetter.repeats import Repeats
from layoutsmith.core.typesetter.site import Site

TRUST = 0.3
"""The diffusion time that a finished draft is presented as. Trusting it more was no better on validation data."""
TEMPERATURE = 0.65
TRIES, SETTLED, COLLIDING = 3, 0.75, 50
PIXELS = 2048
"""Values this far apart share a pool, which keeps the pools few on the tallest page."""
WIDTH_RANGES = (0.999, 1.001, 0.99, 2.5, 0.6, 1.5)
"""The least and most growth for each Flex. A stretched control never narrows, so its label always fits."""


@dataclass(frozen=True)
class Setting:
    boxes: Tensor  # (B, N, 4); may run past the bottom, for the exact pass to close up
    likelihood: Tensor  # (B,) mean log probability of an element's choices


def set_drafts(
    typesetter: Typesetter,
    batch: Batch,
    draft: Tensor,
    generator: torch.Generator,
    columns: Sequence[tuple[float, float]] = (),
    checkpoint: Callable[[], None] = lambda: None,
    trust: Tensor | None = None,
) -> Setting:
    """`batch` and `draft` list elements in reading order. `checkpoint` may raise to cancel."""
    reading = typesetter.read(batch.in_sequence(), draft, draft.new_tensor(TRUST) if trust is None else trust)
    placed, total = batch.box * batch.pinned[..., None], draft.new_zeros(len(draft), 1)
    tracks = draft.new_tensor(columns).view(-1, 2)
    cache = Past()
    repeats = Repeats(batch)
    for index in range(draft.shape[1]):
        checkpoint()
        rows = slice(index, index + 1)
        site = Site.at(batch, placed, rows)
        state = typesetter.state(reading, site, cache)
        free = ~batch.pinned[:, rows]
        if not free.any():
            continue
        size = batch.size[:, rows]
        if (batch.flex[:, rows] != Flex.FIXED).any():
            size = batch.size_at(_width(typesetter, reading, site, state, placed, generator), rows)
        corner, chance = _corner(typesetter, reading, site, state, placed, size, tracks, generator)
        corner = repeats.corner(index, corner[:, 0], size[:, 0], placed, site.known[:, 0])[:, None]
        placed[:, rows] = torch.where(free[..., None], torch.cat([corner, corner + size], -1), placed[:, rows])
        total += chance * free
    return Setting(placed, total[:, 0] / (~batch.pinned).sum(1).clamp(min=1))


def _draw(choices: Choices, logits: Tensor, penalty: Tensor, generator: torch.Generator) -> tuple[Tensor, Tensor]:
    """A value (B, 1) and its log probability. Choices that agree on a value pool their weight first."""
    chances = logits.masked_fill(~choices.allowed, -30).softmax(-1) + 1e-12
    pixels = choices.values.round().long() & (PIXELS - 1)
    pooled = chances.new_zeros(len(chances), 1, PIXELS).scatter_add_(-1, pixels, chances).gather(-1, pixels)
    merit, noise = pooled.clamp(min=1e-6).log() - penalty, torch.rand(pooled.shape, generator=generator).log().neg()
    best = (merit / TEMPERATURE + (chances / pooled / noise.to(pooled.device)).log()).argmax(-1, keepdim=True)
    return choices.values.gather(-1, best)[..., 0], merit.gather(-1, best)[..., 0]


def _width(
    typesetter: Typesetter, reading: Reading, site: Site, state: Tensor, placed: Tensor, generator: torch.Generator
) -> Tensor:
    batch, rows = reading.batch, site.rows
    choices, logits = typesetter.widths(reading, site, state)
    flex, own = batch.flex[:, rows], batch.size[:, rows, 0]
    limits = constant(WIDTH_RANGES, own.device).view(-1, 2)[flex] * own[..., None]
    fits = choices.allowed & (choices.values >= limits[..., :1]) & (choices.values <= limits[..., 1:])
    fits &= (flex[..., None] != Flex.SCALE) | (
        choices.values / own[..., None] * batch.size[:, rows, 1:] <= batch.canvas[..., 1:]
    )
    fits[..., 0] = True
    width, _ = _draw(choices, logits, 1e3 * ~fits, generator)
    twins = site.known[:, 0] & (batch.twin == batch.twin[:, rows])
    repeated = ((placed[..., 2] - placed[..., 0]) * twins).amax(1, keepdim=True)
    return torch.where(flex == Flex.FIXED, own, torch.where(repeated > 0, repeated, width))


def _corner(
    typesetter: Typesetter,
    reading: Reading,
    site: Site,
    state: Tensor,
    placed: Tensor,
    size: Tensor,
    tracks: Tensor,
    generator: torch.Generator,
) -> tuple[Tensor, Tensor]:
    """A top, then a left edge. A top whose row has no likely room is struck out, and another is drawn."""
    width, height = size[..., :1], size[..., 1:]
    left, top, right, bottom = placed[:, None].unbind(-1)

    def crosses(starts: Tensor, extent: Tensor, low: Tensor, high: Tensor, among: Tensor) -> Tensor:
        # Few boxes are among those that matter, so they are brought to the front and the rest are cut off.
        low, index = torch.where(among, low - extent + 0.5, 1e9).topk(max(int(among.sum(-1).max()), 1), largest=False)
        high = high.gather(-1, index)
        return torch.minimum(starts - low.mT, high.mT - 0.5 - starts).amax(1, keepdim=True) > 0

    tops, top_logits = typesetter.tops(reading, site, state, size)
    walls = site.known & (left < width - 0.5) & (reading.batch.canvas[..., :1] - right < width - 0.5)
    top_penalty = 1e3 * ~tops.allowed
    top_penalty[..., : len(GAPS) // 3] = 0  # Below everything there is always room, if only off the canvas.
    if walls.any():
        top_penalty += COLLIDING * crosses(tops.values, height, top, bottom, walls)

    corner, chance = torch.zeros_like(size), torch.full_like(size[..., 0], -torch.inf)
    settled = torch.zeros_like(chance, dtype=torch.bool)
    for attempt in range(TRIES):
        if attempt == TRIES - 1:
            top_penalty += 20 * crosses(tops.values, height, top, bottom, site.known)
        y, top_chance = _draw(tops, top_logits, top_penalty, generator)
        lefts, left_logits = typesetter.lefts(reading, site, state, size, y)
        if len(tracks):
            lefts = _on_columns(lefts, width, reading.batch.canvas[..., :1], tracks)
        beside = site.known & (top < y[..., None] + height - 0.5) & (bottom > y[..., None] + 0.5)
        blocked = crosses(lefts.values, width, left, right, beside)
        x, left_chance = _draw(lefts, left_logits, 1e3 * ~lefts.allowed + COLLIDING * blocked, generator)
        better = ~settled & (top_chance + left_chance > chance)
        corner = torch.where(better[..., None], torch.stack([x, y], -1), corner)
        chance = torch.where(better, top_chance + left_chance, chance)
        settled |= left_chance > -4
        # Another try costs as much for one draft as for all. An unlikely place is left for ranking to mark down.
        if settled.float().mean() >= SETTLED and (chance > -COLLIDING / 2).all():
            break
        top_penalty += 20 * ((tops.values - y[..., None]).abs() < 2)
    return corner, chance


def _on_columns(choices: Choices, width: Tensor, page: Tensor, tracks: Tensor) -> Choices:
    """Move each left edge to the nearest place where the element starts or ends with a column."""
    seats = torch.cat([tracks[:, 0].expand(*width.shape[:2], -1), tracks[:, 1] - width], -1)
    inside = (seats >= tracks.min() - 0.5) & (seats + width <= tracks.max() + 0.5)
    distance = (choices.values[..., None] - seats[:, :, None]).abs() + 1e6 * ~inside[:, :, None]
    seated = inside.any(-1, keepdim=True) & (width < page)
    # One draft in five goes without, in case the frame is too full for everything to be seated.
    seated &= torch.arange(len(width), device=width.device)[:, None, None] % 5 != 2
    values = torch.where(seated, seats.gather(-1, distance.argmin(-1)), choices.values)
    return replace(choices, values=values)
