"""Whether text can still be read where it has landed."""

import numpy as np

from layoutsmith.core.briefing import canvas_of
from layoutsmith.core.colour import contrast
from layoutsmith.core.frame import Box
from layoutsmith.core.layout import Bools, Floats, Kind
from layoutsmith.core.read.stages import Stage

FAINT, CLEAREST = 2.5, 21.0


def illegible(stage: Stage, boxes: Floats) -> Bools:
    """(N,): bare text that now lies on a colour too near its own, and did not before."""

    def against_backdrop(ink: str, box: Box) -> float:
        behind = next((layer for layer in reversed(stage.backdrops) if box.share_in(layer.box) > 0.5), None)
        return contrast(ink, behind.fill) if behind and behind.fill and behind.opacity > 0.8 else CLEAREST

    lost, corner = np.zeros(len(boxes), bool), canvas_of(stage)[:2]
    for index, unit in enumerate(stage.units if len(stage.backdrops) > 1 else ()):
        texts = [text for layer in unit.layers for text in layer.texts if unit.kind in (Kind.TEXT, Kind.CONTAINER)]
        if texts and (ink := max(texts, key=lambda text: text.box.area).fill):
            before = CLEAREST if stage.messy else against_backdrop(ink, unit.box)
            lost[index] = against_backdrop(ink, Box(*boxes[index]).moved(*corner)) < min(FAINT, before - 0.2)
    return lost
