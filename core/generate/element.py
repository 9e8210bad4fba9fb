"""A styled element, and the conditions that a new layout is asked to meet."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from layoutsmith.core.frame import Box
from layoutsmith.core.generate.vocabulary import Use
from layoutsmith.core.layout import Align, Floats, Kind, Lines

HOLDERS = frozenset({Kind.TOOLBAR, Kind.NAV_BAR, Kind.LIST_ITEM, Kind.CARD, Kind.CONTAINER, Kind.BACKGROUND})
WORDED = frozenset({Kind.TEXT, Kind.BUTTON, Kind.INPUT})
TOGGLES = frozenset({Kind.CHECKBOX, Kind.RADIO, Kind.SWITCH})


@dataclass(frozen=True, slots=True)
class Look:
    color: str | None = None  # #rrggbb
    fill: str | None = None
    stroke: str | None = None
    font: float = 0
    weight: float = 400
    align: Align = Align.LEFT
    radius: float = 0
    leading: float = 0  # of a text style that has its own
    breadth: float = 1  # of its words, against Inter's
    source: str = ""  # the id of its text style or component

    @property
    def line(self) -> int:
        return math.ceil(self.leading) or line_height(self.font)

    @property
    def measure(self) -> tuple[float, float]:
        """The size and weight of Inter that is as wide."""
        return self.font * self.breadth, self.weight


@dataclass(frozen=True, slots=True, eq=False)
class Element:
    kind: Kind
    box: Box
    look: Look = Look()
    use: Use = Use.PLAIN
    text: str = ""


@dataclass(frozen=True)
class Ask:
    """CoLay's four conditions, and the canvas."""

    width: float
    height: float
    prompt: str = ""
    counts: Mapping[Kind, int] = field(default_factory=dict)  # of new elements
    given: Sequence[Element] = ()  # bottom to top
    guides: Lines = ((), ())
    styled: bool = True  # false for training screens whose colours are unknown

    @property
    def canvas(self) -> Box:
        return Box(0, 0, self.width, self.height)


def boxes_of(elements: Sequence[Element]) -> Floats:
    return np.array([element.box for element in elements], float).reshape(-1, 4)


def line_height(font: float) -> int:
    return max(round(font * (1.45 if font <= 20 else 1.3 if font <= 30 else 1.15)), 1)
