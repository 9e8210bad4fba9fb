"""Variations: each stage aims at an earlier suggestion, from a distance."""

from collections.abc import Mapping

import numpy as np

from layoutsmith.core.aims import Aim
from layoutsmith.core.briefing import canvas_of
from layoutsmith.core.frame import Box, Layer
from layoutsmith.core.read.stages import Reading, Stage


def around(reading: Reading, earlier: Mapping[str, Box], boldness: float) -> dict[Stage, Aim]:
    """`earlier` gives layers' boxes. One that it leaves out moved with its parent."""

    def box_of(layer: Layer) -> Box:
        listed = next((one for one in (layer, *reading.frame.ancestors(layer.id)) if one.id in earlier), None)
        if listed is None or listed is layer:
            return earlier.get(layer.id, layer.box)
        return layer.box.moved(*np.subtract(earlier[listed.id][:2], listed.box[:2]))

    aims = {}
    for stage in reading.stages:
        corner = np.add(canvas_of(stage)[:2], box_of(stage.anchor)[:2]) - stage.anchor.box[:2]
        boxes = np.array([Box.around(map(box_of, unit.seen)) for unit in stage.units]) - np.tile(corner, 2)
        aims[stage] = Aim.varying(boxes, boldness)
    return aims
