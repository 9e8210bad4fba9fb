"""A file's own design system: its text styles, colours and components, and which of them suits an element."""

import math
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from layoutsmith.core.colour import WHITE, channels, chroma, contrast
from layoutsmith.core.frame import Box, Layer
from layoutsmith.core.generate.element import TOGGLES, WORDED, Look
from layoutsmith.core.generate.palette import AA, VIVID
from layoutsmith.core.generate.tree import Part
from layoutsmith.core.layout import Kind
from layoutsmith.core.read.kinds import NAMES, surface

Job = Literal["text", "fill", "stroke"]
NEAR_FILL, NEAR_INK, NEAR_SIZE = 0.16, 0.35, 0.25
BRAND = re.compile(r"brand|primary|accent|main", re.IGNORECASE)
STATE = re.compile(r"disabled|hover|press|focus|error|danger|destruct|warn|success|loading|inverse", re.IGNORECASE)
QUIET = re.compile(r"second|outline|ghost|neutral|subtle|tertiary|link|text button", re.IGNORECASE)
NO_FIELD = re.compile(r"search|area|select|dropdown")
SPECIAL = re.compile(r"icon|group|fab|small|large|\b(xs|sm|lg|xl)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Face:
    """A text style."""

    id: str
    name: str
    size: float
    weight: float
    leading: float  # 0 where the font decides
    breadth: float  # of its words, against Inter's


@dataclass(frozen=True)
class Swatch:
    """A colour style or variable."""

    id: str
    name: str
    colour: str
    jobs: Collection[Job]


@dataclass(frozen=True)
class Component:
    layer: Layer  # named with its set's name too

    @cached_property
    def kind(self) -> Kind | None:
        (width, height), texts = self.layer.box.size, self.layer.texts
        name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", self.layer.name).split(",")[0].lower()
        kind = next((k for k, words in NAMES.items() if re.search(rf"(?<![a-z])({words})s?(?![a-z])", name)), None)
        if name.startswith(("_", ".")) or (kind == Kind.INPUT and NO_FIELD.search(name)):  # The first two hide it.
            return None
        if kind in WORDED:
            labelled = 1 <= len(texts) <= (1 if kind == Kind.BUTTON else 2)
            return kind if labelled and 24 <= height <= 96 and all(t.text and t.text.editable for t in texts) else None
        if texts or height > 48:
            return None
        return kind or (Kind.ICON if re.search(r"\bic(on)?s?\b", name) and abs(width - height) <= 1 else None)

    @cached_property
    def stretches(self) -> bool:
        """Whether an instance can be made wider or narrower and still look right."""
        if self.kind in TOGGLES or self.layer.bounded:
            return False
        loose = [one for one in self.layer.children if self.kind != Kind.INPUT or one.painted > bool(one.text)]
        return self.layer.flow is not None or all(one.constraints[0] != "start" for one in loose)

    @cached_property
    def look(self) -> Look:
        plate, label = surface([self.layer], self.layer.box), self.layer.texts[-1] if self.layer.texts else None
        look = Look(fill=plate.fill, stroke=plate.stroke, radius=plate.radius) if plate else Look()
        if label and label.text:
            return replace(look, color=label.fill, font=label.text.size, weight=label.text.weight, breadth=1.1)
        return look

    def fits(self, box: Box) -> bool:
        width, height = self.layer.box.size
        if self.kind == Kind.ICON:
            return 0.5 <= box.width / width <= 1.5 and abs(box.width - box.height) < 1
        return abs(box.height - height) <= 0.2 * height and (self.stretches or abs(box.width - width) <= 1)


@dataclass(frozen=True)
class Kit:
    faces: Sequence[Face] = ()
    swatches: Sequence[Swatch] = ()
    components: Sequence[Component] = ()
    _found: dict[object, Swatch | None] = field(default_factory=dict)

    @cached_property
    def accent(self) -> str | None:
        def merit(one: Swatch) -> tuple[bool, bool, bool, float]:
            strong = contrast(one.colour, WHITE) >= 3
            return bool(BRAND.search(one.name)), not STATE.search(one.name), strong, chroma(one.colour)

        best = max((one for one in self.swatches if chroma(one.colour) >= VIVID), key=merit, default=None)
        return best.colour if best and not STATE.search(best.name) else None

    def face(self, size: float, weight: float) -> Face | None:
        def distance(one: Face) -> float:
            return abs(math.log(one.size / size)) + abs(one.weight - weight) / 2500 + (one.breadth > 1.15) / 8

        near = (one for one in self.faces if abs(math.log(one.size / size)) <= NEAR_SIZE)
        return min(near, key=distance, default=None)

    def lettered(self, look: Look) -> Look:
        """In the nearest text style, if one is near."""
        if not (face := self.face(look.font, look.weight)):
            return look
        return replace(
            look, font=face.size, weight=face.weight, leading=face.leading, breadth=face.breadth, source=face.id
        )

    def swatch(self, colour: str, job: Job, behind: str | None = None) -> Swatch | None:
        """The nearest, if one is near. Against `behind` it must be legible."""
        if (key := (colour, job, behind)) not in self._found:
            self._found[key] = self._nearest(*key)
        return self._found[key]

    def _nearest(self, colour: str, job: Job, behind: str | None) -> Swatch | None:
        def distance(one: Swatch) -> float:
            named = bool(re.search(r"text|ink|content|on[-/ ]", one.name, re.IGNORECASE)) == (job == "text")
            return (
                math.dist(channels(one.colour), channels(colour))
                + 0.002 * (not named)
                + 0.004 * bool(STATE.search(one.name))
            )

        near = NEAR_INK if behind or chroma(colour) >= VIVID else NEAR_FILL
        able = (one for one in self.swatches if job in one.jobs and (not behind or contrast(one.colour, behind) >= AA))
        alike = (one for one in able if (chroma(one.colour) >= VIVID) == (chroma(colour) >= VIVID))
        return min((one for one in alike if distance(one) <= near), key=distance, default=None)

    def component(self, part: Part, placed: bool = False) -> Component | None:
        """The plainest of the part's kind. Once the part is `placed` and painted, it must fit, and be as loud."""

        def merit(one: Component) -> tuple[bool, ...]:
            name = re.sub(r"[^,=]+=(false|no|off)|[^,=]+=", "", one.layer.name, flags=re.IGNORECASE)
            same = placed and (one.look.fill, one.look.stroke) == (part.look.fill, part.look.stroke)
            loud = not QUIET.search(name) and contrast(one.look.fill or WHITE, WHITE) >= 1.5
            as_loud = part.kind != Kind.BUTTON or loud == bool(part.look.fill or not placed)
            return not STATE.search(name), same, as_loud, not SPECIAL.search(name), one.stretches

        able = [one for one in self.components if one.kind == part.kind and (not placed or one.fits(part.box))]
        if part.kind == Kind.ICON:
            able = [one for one in able if part.use.name.lower() in re.split(r"[\W_]+", one.layer.name.lower())]
        return max(able, key=merit, default=None)

    def dress(self, part: Part, behind: str) -> None:
        """Give a painted tree the nearest of these colours, and instances where a component matches."""
        look, plain = part.look, part.kind != Kind.ICON or not part.look.fill
        if part.kind is not None and plain and not part.children and (component := self.component(part, placed=True)):
            part.look = replace(component.look if part.kind in WORDED else look, source=component.layer.id)
            return
        fill, stroke = (one and self.swatch(one, job) for one, job in ((look.fill, "fill"), (look.stroke, "stroke")))  # type: ignore[arg-type]
        # A tint that the kit lacks must not vanish into what lies behind it, nor words into their ground.
        keeps = (
            fill and (fill.colour != behind or look.fill == behind or look.stroke) and self._reads(part, fill.colour)
        )
        look = replace(look, fill=fill.colour if fill and keeps else look.fill)
        look = replace(look, stroke=stroke.colour if stroke and contrast(stroke.colour, behind) >= 1.2 else look.stroke)
        ink = look.color and self.swatch(look.color, "text", look.fill or behind) if part.kind != Kind.IMAGE else None
        part.look = replace(look, color=ink.colour) if ink else look
        for child in part.children:
            self.dress(child, look.fill or behind)

    def _reads(self, part: Part, fill: str) -> bool:
        inks = (one.look.color for one in part.walk() if one.kind in WORDED and (one is part or not one.look.fill))
        return all(contrast(ink, fill) >= AA for ink in inks if ink)
