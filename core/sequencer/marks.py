"""How a unit looks and what it is made of, as a few numbers. Weights depend on how they are made."""

import math
from itertools import islice

import numpy as np

from layoutsmith.core.colour import BLACK, chroma, contrast, luminance
from layoutsmith.core.frame import Layer
from layoutsmith.core.layout import Floats
from layoutsmith.core.read.kinds import surface
from layoutsmith.core.read.units import Unit

PAINT, MAKE_UP = 7, 25
MARKS = PAINT + MAKE_UP
MOST_LAYERS = 200


def marks_of(unit: Unit, texts: list[Layer], ground: str, scale: float) -> Floats:
    """(MARKS,), each from about -2 to 2. `texts` are the unit's, top first, and `ground` is the colour behind it."""
    backing = surface(unit.layers, unit.box)
    fill = (backing and backing.fill) or ground
    ink = (texts[0].fill or BLACK) if texts else fill
    paint = [2 * chroma(ink), math.log(contrast(ink, fill)) / 1.5, 2 * chroma(fill) * (fill != ground)]
    paint += [math.log(contrast(fill, ground)) ** 0.5, luminance(ground) - luminance(fill), backing is not None]
    paint += [min(backing.radius / max(unit.box.height, 1), 0.5) * 3 if backing else 0]
    return np.array([*paint, *_make_up(unit, texts, scale)]).clip(-4, 4)


def _make_up(unit: Unit, texts: list[Layer], scale: float) -> list[float]:
    """How many words and small and large figures it holds, and in which of its thirds and halves they lie."""
    box, figures, pending = unit.box, list[Layer](), list(unit.layers)
    for layer in islice(pending, MOST_LAYERS):
        if layer.texts:
            pending += layer.children
        elif min(layer.box.size) > 4 * scale and layer.box.area < 0.85 * box.area:
            figures.append(layer)
    spread, width, height = np.zeros((2, 2, 3)), max(box.width, 1), max(box.height, 1)
    for cells, layers in zip(spread, (texts, figures)):
        for one in layers:
            across, down = (one.box.middle(0) - box.left) / width, (one.box.middle(1) - box.top) / height
            cells[int(down > 0.62), (across > 0.3) + (across > 0.7)] += 1
    small = sum(max(one.box.size) <= 72 * scale for one in figures)
    said = [one.text for one in texts if one.text]
    letters = [len(text.characters.strip()[:60]) for text in said] or [0]
    rows = len({round(one.box.middle(1) / (12 * scale)) for one in texts})
    counts: list[float] = [len(texts), rows, small, len(figures) - small, len({text.size for text in said})]
    counts += [letters[0] / 4, letters[-1] / 4, sum(letters) / len(letters) / 4]
    largest = max((text.size for text in said), default=0)
    shares = [sum(one.box.area for one in some) / box.area for some in (texts, figures)]
    shares += [bool(said) and said[0].size == largest, any(one.picture for one in figures)]
    shares += [math.log(min(text.size for text in said) / scale / 14 + 1e-3) if said else 0]
    return [*np.log1p([*counts, *spread.ravel()]) / 1.3, *shares]
