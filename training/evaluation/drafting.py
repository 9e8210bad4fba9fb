"""VLC's table 1 on held-out designs: kinds only, with appearance, and in both domains. No order or pin is given."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from random import Random

import numpy as np
import torch
from PIL import Image

from layoutsmith.core.batch import Batch, pick
from layoutsmith.core.layout import Brief, Layout
from layoutsmith.core.order import reading_order
from layoutsmith.core.typesetter.decode import set_drafts
from layoutsmith.core.vision.squares import cropped, squared
from layoutsmith.core.vlc.attention import cover, on_square
from layoutsmith.core.vlc.dual import Dual, canvas_mask
from layoutsmith.core.vlc.sampler import GUIDANCE, drafts, paintings
from layoutsmith.core.vlc.tracing import LEAD, traced
from layoutsmith.core.weights import Models
from layoutsmith.training.album.store import Album, Pictured
from layoutsmith.training.evaluation import fid
from layoutsmith.training.evaluation.report import Section

SIDE = 299


@dataclass(frozen=True)
class Variant:
    pictures: str = "own"  # or "none", or "shuffled" among a design's layers
    dual: bool = False
    exchange: bool = True
    guidance: float = GUIDANCE


VARIANTS = {
    "Kinds only": Variant("none"),
    "With appearance": Variant(),
    "The same, pictures shuffled": Variant("shuffled"),
    "Dual-domain": Variant(dual=True),
    "The same, exchange off": Variant(dual=True, exchange=False),
}


@dataclass
class Made:
    drafts: list[Pictured] = field(default_factory=list)
    finished: list[Pictured] = field(default_factory=list)  # set once by the typesetter, unranked
    pictures: list[Image.Image] = field(default_factory=list)
    unaided: list[tuple[float, float]] = field(default_factory=list)  # attention on the box, before the exchange
    attention: list[tuple[float, float]] = field(default_factory=list)


def _batches(album: Album, layouts: Sequence[Pictured], pictures: str) -> Iterator[tuple[list[Pictured], Batch]]:
    shuffler = np.random.default_rng(0)
    for start in range(0, len(layouts), 48):
        briefs, some = [], list(layouts[start : start + 48])
        for layout in some:
            rows, nothing = (
                shuffler.permutation(layout.pictures) if pictures == "shuffled" else layout.pictures,
                layout.kinds * 0,
            )
            briefs.append(
                Brief(layout, nothing > 0, nothing, nothing - 1, looks=album.looks[rows] * (pictures != "none"))
            )
        yield some, Batch.of(briefs)


def _on_box(batch: Batch, maps: torch.Tensor, boxes: torch.Tensor) -> list[tuple[float, float]]:
    """For each element, the share of its attention that falls on its box, and what even attention would give."""
    covered, inside = cover(on_square(boxes, batch.canvas), maps.shape[-1]), canvas_mask(batch, maps.shape[-1])
    shares = [(one * covered).sum((2, 3)) / one.sum((2, 3)).clamp(min=1e-9) for one in (maps[:, 1:] * inside, inside)]
    return list(zip(*(share[batch.valid].tolist() for share in shares)))


def make(models: Models, dual: Dual, album: Album, layouts: Sequence[Pictured], variant: Variant, seed: int) -> Made:
    made, generator = Made(), torch.Generator().manual_seed(seed)
    for some, batch in _batches(album, layouts, variant.pictures):
        batch = batch.to(models.device)
        if variant.dual:
            *_, (boxes, guess) = paintings(dual, batch, generator, None, variant.guidance, exchange=variant.exchange)
            squares = dual.painter.decode(guess.latent)
            made.pictures += [cropped(one, (own.width, own.height), SIDE) for one, own in zip(squares, some)]
            made.unaided += _on_box(batch, guess.relay.maps[guess.relay.unaided], boxes)
            made.attention += _on_box(batch, guess.relay.maps[guess.relay.unaided + 1], boxes)
        else:
            *_, boxes = drafts(models.denoiser, batch, generator, None, variant.guidance)
        rows, count = boxes.cpu().numpy(), boxes.shape[1]
        order = [[*reading_order(row[: len(one)]), *range(len(one), count)] for row, one in zip(rows, some)]
        index = torch.tensor(order, device=boxes.device)
        setting = pick(
            set_drafts(models.typesetter, batch.reorder(index), pick(boxes, index), generator).boxes, index.argsort()
        )
        for found, table in ((made.drafts, rows), (made.finished, setting.cpu().numpy())):
            found += [replace(one, boxes=row[: len(one)].astype(float)) for one, row in zip(some, table)]
    return made


def _found_in_real(dual: Dual, album: Album, layouts: Sequence[Pictured]) -> list[tuple[float, float]]:
    """The UNet's attention on a noised real picture, before it hears anything from the vector domain."""
    found, side = [], dual.preset.side
    for some, batch in _batches(album, layouts, "own"):
        batch = batch.to(dual.ground.device)
        real = dual.painter.encode(
            torch.stack([squared(album.composed(one, 2 * side), side) for one in some]).to(batch.box)
        )
        zero = batch.box.new_zeros(len(some), 1, 1)
        relay = dual.step(
            dual.read(batch),
            torch.randn_like(batch.box[..., :3]),
            zero,
            torch.randn_like(real).lerp(real, 0.6),
            zero + 0.6,
        ).relay
        found += _on_box(batch, relay.maps[relay.unaided], batch.box)
    return found


def _moved(dual: Dual, album: Album, layouts: Sequence[Pictured]) -> float:
    moves = []
    for _, batch in _batches(album, layouts[::4], "own"):
        batch = batch.to(dual.ground.device)
        on, off = (
            list(paintings(dual, batch, torch.Generator().manual_seed(0), exchange=x))[-1][0] for x in (True, False)
        )
        moves += ((on - off).abs() / batch.canvas.repeat(1, 1, 2))[batch.valid].mean(-1).tolist()
    return float(np.mean(moves))


def _followed(models: Models, dual: Dual, album: Album, layouts: Sequence[Pictured]) -> list[list[float]]:
    """Each design's IoU when drafted with no picture to follow, from its own by the paper's method, and by ours."""
    found, generator, side = [], torch.Generator().manual_seed(0), dual.preset.side
    for layout in layouts:
        batch = next(_batches(album, [layout], "none"))[1].to(models.device)
        picture = squared(album.composed(layout, 2 * side), side)
        tries = [list(paintings(dual, batch, generator, reference=one))[-1][0][0] for one in (None, (picture, LEAD))]
        tries.append(traced(dual, models.denoiser, batch, picture, generator))
        found.append([fid.matched_iou(replace(layout, boxes=boxes.cpu().numpy()), layout) for boxes in tries])
    return found


def halves(album: Album, split: str) -> tuple[list[Pictured], list[Pictured]]:
    """Designs to arrange, and other designs to compare with."""
    layouts = [view.layout for view in album.views if view.split == split]
    Random(0).shuffle(layouts)
    return sorted(layouts[0::2], key=len), layouts[1::2]


@torch.no_grad()
def run(section: Section, models: Models, dual: Dual, album: Album, split: str, seeds: int) -> None:
    """Figures on boxes are the mean and deviation over the seeds; those on pictures are of the first."""
    posed, others = halves(album, split)
    boxes, pixels = fid.box_features([v.layout for v in album.views if v.split == "train"]), fid.picture_features()

    def composed(layouts: Sequence[Layout]) -> Iterator[Image.Image]:
        return (album.composed(one, SIDE) for one in layouts)

    def spread(values: Sequence[float], digits: int) -> str:
        return f"{np.mean(values):.{digits}f} ± {np.std(values):.{digits}f}"

    real_boxes, real_pixels = boxes(others), pixels(composed(others))
    section.say(f"{len(posed)} designs against {len(others)} others, {seeds} seeds.")
    columns = ("Box FID", "Composed FID", "Generated FID", "Max IoU", "Box FID, set", "Max IoU, set")
    floor = fid.frechet(boxes(posed), real_boxes), fid.frechet(pixels(composed(posed)), real_pixels)
    small = (cropped(squared(one, dual.preset.side), one.size, SIDE) for one in composed(posed))
    blurred, (iou, share) = fid.frechet(pixels(small), real_pixels), fid.max_iou(posed, others)
    rows = {"Real": [f"{floor[0]:.2f}", f"{floor[1]:.1f}", f"{blurred:.1f} at its size", f"{iou:.3f} on {share:.0%}"]}
    for name, variant in VARIANTS.items():
        runs = [make(models, dual, album, posed, variant, seed) for seed in range(seeds)]
        stages = [one.drafts for one in runs], [one.finished for one in runs]
        fids = [spread([fid.frechet(boxes(made), real_boxes) for made in stage], 2) for stage in stages]
        ious = [spread([fid.max_iou(made, posed)[0] for made in stage], 3) for stage in stages]
        generated = f"{fid.frechet(pixels(runs[0].pictures), real_pixels):.1f}" if variant.dual else ""
        seen = fid.frechet(pixels(composed(runs[0].drafts)), real_pixels)
        rows[name] = [fids[0], f"{seen:.1f}", generated, ious[0], fids[1], ious[1]]
        if variant == Variant(dual=True):
            joint = runs[0]
    section.table({name: dict(zip(columns, row)) for name, row in rows.items()})
    section.say(
        f"With the exchange off and the same noise, edges move by {_moved(dual, album, posed):.1%} of the canvas."
    )
    found = {"as used": joint.attention, "before the exchange": joint.unaided}
    for name, pairs in {**found, "the same in real pictures": _found_in_real(dual, album, posed)}.items():
        share, chance = np.mean(pairs, 0)
        section.say(f"The middle block's attention on the element's box, {name}: {share:.1%}; by chance {chance:.1%}")
    followed = _followed(models, dual, album, posed[::8])
    told = "IoU of {} designs with no picture to follow {:.3f}; starting from their own {:.3f}; with the search {:.3f}"
    section.say(told.format(len(followed), *np.mean(followed, 0)))
