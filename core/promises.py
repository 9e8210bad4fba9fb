"""Checks on a whole suggestion, and the words for what it could not honour."""

import numpy as np

from layoutsmith.core.changes import Placed
from layoutsmith.core.exact import guides
from layoutsmith.core.frame import Box, Layer
from layoutsmith.core.layout import Floats, Lines
from layoutsmith.core.rank.judge import Judge
from layoutsmith.core.rank.legibility import illegible
from layoutsmith.core.read.stages import Reading
from layoutsmith.core.read.units import Unit

VISIBLE = 0.025
"""The `difference` from which two suggestions look different: a mean move of 10 px on a phone."""
RAW = "This is the model's raw draft: layers may overlap, stray or miss their guides."
BOUND = "Gaps and padding that are bound to variables are kept. Detach them to reach more guides."
SPACING = {"gap", "line_gap", *Box._fields}
LEAST_FONT = 10


def box_of(reading: Reading, placed: Placed, layer: Layer) -> Box:
    """Where any layer of the frame lies in a suggestion."""
    for step in [layer, *reading.frame.ancestors(layer.id)][-2::-1]:
        if placed.children is None:
            return placed.box_of(layer)
        placed = placed.by_id[step.id]
    return placed.box


def unit_boxes(reading: Reading, placed: Placed, units: list[Unit]) -> Floats:
    return np.array([Box.around(box_of(reading, placed, one) for one in u.seen) for u in units]).reshape(-1, 4)


def staying(reading: Reading, placed: Placed) -> Floats:
    """The boxes of the scenery, whose edges serve a guide as well as any."""
    return np.array([box_of(reading, placed, layer) for layer in reading.scenery]).reshape(-1, 4)


def moving(reading: Reading, placed: Placed) -> Floats:
    return unit_boxes(reading, placed, [unit for stage in reading.stages for unit in stage.units if not unit.fixed])


def unmet(reading: Reading, placed: Placed, differences: list[float], visible: float) -> list[str]:
    """`differences` are from the input, then from each earlier suggestion."""
    frame = reading.frame
    units = [unit for stage in reading.stages for unit in stage.units]
    boxes = np.vstack([[box_of(reading, placed, one) for unit in units for one in unit.seen], staying(reading, placed)])
    notes = bare_guides(guides.unserved(boxes, frame.guides))
    if notes and has_bound_spacing(reading):
        notes.append(BOUND)
    outer = [u for stage in reading.stages if stage.anchor is frame.root for u in stage.units if not u.fixed]
    off = guides.off_columns(unit_boxes(reading, placed, outer), frame.columns)
    notes += [f"“{unit.name}” does not sit on a grid column." for unit, astray in zip(outer, off) if astray]
    notes += shrunken(placed)
    if min(differences) < visible:
        nearest = int(np.argmin(differences))
        notes.append(
            f"There is little room, so this is close to {f'suggestion {nearest}' if nearest else 'what you have'}."
        )
    return notes


def has_bound_spacing(reading: Reading) -> bool:
    return any(stage.container and stage.container.bound & SPACING for stage in reading.stages)


def bare_guides(missed: Lines) -> list[str]:
    return [f"Nothing could sit on the guide at {axis} = {at:g}." for axis, line in zip("xy", missed) for at in line]


def shrunken(placed: Placed) -> list[str]:
    notes = []
    for piece in placed.walk():
        fonts = [text.text.size for text in piece.layer.texts if text.text]
        if piece.change.zoom < 1 and fonts and min(fonts) * piece.change.zoom < min(LEAST_FONT, min(fonts)):
            notes.append(f"“{piece.layer.name}” had to shrink to fit, and its text is now hard to read.")
    return list(dict.fromkeys(notes))


def hard_to_read(judge: Judge, boxes: Floats) -> list[str]:
    stage, ground = judge.stage, judge.ground
    lost = illegible(stage, boxes)
    if ground:
        now, before = (ground.under(one)[:, 2] for one in (boxes, judge.layout.boxes))
        lost = (now > 0.5) & ((now > before + 0.2) | ground.photo) & ground.free
    return [f"“{unit.name}” is hard to read on its new background." for unit, no in zip(stage.units, lost) if no]
