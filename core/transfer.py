"""Layout transfer (VLC section 4.3): each unit aims at the place of its counterpart in another design."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PIL import Image

from layoutsmith.core.aims import Aim
from layoutsmith.core.batch import Batch
from layoutsmith.core.briefing import canvas_of, for_models, from_models, pictorial, present_order
from layoutsmith.core.counterparts import counterparts
from layoutsmith.core.errors import Refusal
from layoutsmith.core.frame import Box, Frame
from layoutsmith.core.layout import Align, Bools, Flex, Floats, centres, overlaps, sizes
from layoutsmith.core.order import renumbered
from layoutsmith.core.pipeline import stage_brief
from layoutsmith.core.read.stages import Reading, Stage
from layoutsmith.core.read.units import Unit
from layoutsmith.core.resize.sections import page_of
from layoutsmith.core.resize.tiles import Tiles
from layoutsmith.core.studio import Studio
from layoutsmith.core.vision.squares import squared
from layoutsmith.core.vlc.tracing import traced


def outermost(reading: Reading) -> Reading:
    """What lies inside a unit has no counterpart, and stays as it is."""
    anchor = reading.stages[0].anchor
    return replace(reading, stages=tuple(stage for stage in reading.stages if stage.anchor is anchor))


def like_frame(reading: Reading, reference: Frame) -> dict[Stage, Aim]:
    """A unit with no counterpart stays with its neighbour, or is placed by the model. Spare places stay empty."""
    page, old, new = page_of(reference, ()), reference.root.box, reading.frame.root.box
    groups = [*(one for section in page.sections if not section.bar for one in section.groups), *page.pinned]
    groups = [one for group in groups for one in (group.members if isinstance(group, Tiles) else [group])]
    slots = [Unit.of(one.layers, one.box, old, page.scale, False) for one in groups if one.box.share_in(old) > 0.5]
    if not slots:
        raise Refusal("bad_request", f"“{reference.root.name}” has no layout to follow: it holds only backgrounds.")
    places = np.array([slot.box for slot in slots]) * np.tile(np.divide(new.size, old.size), 2)
    aims = {}
    for stage in reading.stages:
        canvas, brief = canvas_of(stage), stage_brief(reading, stage)
        alone = len(reading.stages) == 1
        theirs = [index for index, at in enumerate(centres(places)) if alone or canvas.contains(Box(*at, *at))]
        boxes, known, sides = brief.layout.boxes.copy(), brief.pinned.copy(), dict[int, float]()
        free = np.flatnonzero(~brief.pinned).tolist()
        found = (
            counterparts([stage.units[i] for i in free], [slots[i] for i in theirs], not stage.messy) if theirs else {}
        )
        for index, slot in ((free[ours], theirs[other]) for ours, other in found.items()):
            sides[index], known[index] = _side(slots[slot], slots, old), True
            box = _seated(stage.units[index], Box(*places[slot]), sides[index], canvas)
            boxes[index] = box.moved(-canvas.left, -canvas.top)
        if not stage.messy:
            _bring_along(brief.layout.boxes, boxes, known, sides, canvas.height)
        aims[stage] = Aim.closely(boxes, known)
    return aims


def _bring_along(was: Floats, boxes: Floats, known: Bools, sides: dict[int, float], height: float) -> None:
    """Put each unit that has no place above or below the one that it was nearest to, and make room for it."""
    overlap, turns = overlaps(was), {index: (boxes[index, 1], was[index, 1]) for index in sides}
    while pairs := [
        (-overlap[i, j, 1], int(i), j) for i in np.flatnonzero(~known) for j in sides if overlap[i, j, 0] > 0
    ]:
        gap, unit, leader = min(pairs)
        (across, down), gap = sizes(was[unit]), max(gap, 0)
        left = boxes[leader, 0] + (sizes(boxes[leader])[0] - across) * sides[leader]
        top = boxes[leader, 3] + gap if was[unit, 1] > was[leader, 1] else boxes[leader, 1] - gap - down
        boxes[unit], known[unit], sides[unit] = Box.at(left, top, across, down), True, sides[leader]
        turns[unit] = turns[leader][0], was[unit, 1]
    order, beside = sorted(turns, key=turns.__getitem__), overlaps(boxes)[..., 0] > 0
    gaps = (-overlap[..., 1]).clip(0.01 * height, 0.03 * height)
    for place, unit in enumerate(order):
        floor = max((boxes[i, 3] + gaps[i, unit] for i in order[:place] if beside[i, unit]), default=0)
        boxes[unit, 1::2] += max(floor - boxes[unit, 1], 0)
    for place, unit in reversed(list(enumerate(order))):
        ceiling = min(
            (boxes[i, 1] - gaps[i, unit] for i in order[place + 1 :] if beside[i, unit]), default=0.97 * height
        )
        boxes[unit, 1::2] -= max(boxes[unit, 3] - ceiling, 0)


def _side(slot: Unit, slots: Sequence[Unit], frame: Box) -> float:
    """Whether it is set from its left (0), its middle or its right (1)."""
    if slot.align != Align.ANY:
        return (slot.align - Align.LEFT) / 2
    lines = np.array([(one.box.left, one.box.middle(0), one.box.right) for one in slots])
    own = np.array([slot.box.left, slot.box.middle(0), slot.box.right])
    meets = np.abs(lines - own) <= 2
    votes = meets[meets.sum(1) == 1].sum(0) + np.array([0, 0.5 + (abs(own[1] - frame.middle(0)) <= 2), 0])
    return float(votes.argmax() / 2)


def _seated(unit: Unit, place: Box, side: float, canvas: Box) -> Box:
    width, height = unit.box.size
    if unit.flex == Flex.SCALE:
        zoom = float(np.clip(min(place.width / max(width, 1), place.height / max(height, 1)), 0.5, 1.6))
        width, height = width * zoom, height * zoom
    elif unit.flex == Flex.STRETCH:
        width = float(np.clip(place.width, width, 2.5 * width))
    left, top = place.left + (place.width - width) * side, place.middle(1) - height / 2
    return Box.at(
        max(min(left, canvas.right - width), canvas.left),
        max(min(top, canvas.bottom - height), canvas.top),
        width,
        height,
    )


def like_picture(studio: Studio, reading: Reading, picture: Image.Image) -> dict[Stage, Aim]:
    """Each stage follows the part of the picture that lies over it, when stretched to the frame."""
    assert studio.dual is not None
    aims, frame, side = {}, reading.frame.root.box, studio.dual.preset.side
    picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
    for stage in reading.stages:
        canvas, brief = canvas_of(stage), stage_brief(reading, stage)
        window = np.clip(np.divide(canvas, frame.size * 2), 0, 1) * np.tile(picture.size, 2)
        part = picture.resize([max(round(side * one / max(canvas.size)), 1) for one in canvas.size], box=tuple(window))
        part = part.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if reading.leftward else part
        # The picture decides where pictures go, and words keep their order.
        hints = renumbered(np.where(pictorial(brief.layout) | stage.messy, -1, present_order(stage, reading.leftward)))
        space = stage.scale, reading.leftward
        posed = for_models(replace(brief, hints=hints), *space)
        layout = replace(posed.layout, domain=reading.domain, aligns=posed.layout.aligns * 0)
        batch = Batch.of([replace(posed, layout=layout)]).to(studio.models.device)
        boxes = traced(
            studio.dual, studio.models.denoiser, batch, squared(part, side), studio.generator, studio.checkpoint
        )
        aims[stage] = Aim.roughly(from_models(brief, boxes.cpu().numpy(), *space))
    return aims
