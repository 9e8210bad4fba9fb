"""Where new elements go. The models know one screenful, so a long page is filled a screenful at a time."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

from layoutsmith.core import limits
from layoutsmith.core.colour import WHITE
from layoutsmith.core.errors import Refusal
from layoutsmith.core.exact.guides import unserved
from layoutsmith.core.frame import Box
from layoutsmith.core.generate.element import HOLDERS, Ask, Element, boxes_of
from layoutsmith.core.generate.grid import Tracks
from layoutsmith.core.generate.kit import Kit
from layoutsmith.core.generate.regions import free_regions
from layoutsmith.core.layout import Kind, Lines


def fold_of(width: float) -> float:
    """The height of one screenful."""
    return 860 if width < 600 else 1150 if width < 1100 else max(900, 0.55 * width)


@dataclass(frozen=True)
class Site:
    ask: Ask
    fill: str = WHITE  # of the frame
    columns: Tracks = ()
    within: Box | None = None  # the only region to fill
    swatches: tuple[str, ...] = ()  # the colours inside the given layers
    implied: bool = False  # the prompt only hints, as the frame's own words do
    wished: Mapping[Kind, int] = field(default_factory=dict)  # counts to come near
    kit: Kit = field(default_factory=Kit)

    @cached_property
    def windows(self) -> list[tuple[Box, list[Box]]]:
        """Each screenful that has room, with its empty regions."""
        canvas, within = self.ask.canvas, self.within
        taken = [one for one in self.ask.given if not (within and one.kind in HOLDERS and one.box.contains(within))]
        count = max(round(canvas.height / fold_of(canvas.width) - 0.1), 1)
        tops = [round(canvas.height * n / count) for n in range(count + 1)]
        found: list[tuple[Box, list[Box]]] = []
        for top, bottom in pairwise(tops):
            window = canvas._replace(top=top, bottom=bottom)
            if regions := free_regions(taken, canvas, [(within or window).clipped(window)]):
                found.append((window, regions))
            if len(found) > limits.SCREENFULS:
                advice = "Use a shorter frame, or fill one region at a time."
                raise Refusal("too_large", f"Generate fills up to {limits.SCREENFULS} screenfuls at once. {advice}")
        return found

    @cached_property
    def bare(self) -> Lines:
        """The guides that no given element serves."""
        return unserved(boxes_of(self.ask.given), self.ask.guides)

    def seen_through(self, window: Box, made: list[Element]) -> Ask:
        """The request as if this screenful were the whole frame."""
        ask = self.ask
        near = [one for one in (*ask.given, *made) if one.box.hits(window, -1)]
        largest = set(sorted(near, key=lambda one: -one.box.area)[: limits.NEW_ELEMENTS])
        given = [replace(one, box=one.box.clipped(window).moved(0, -window.top)) for one in near if one in largest]
        down = tuple(at - window.top for at in ask.guides[1] if window.top < at < window.bottom)
        return replace(ask, height=window.height, given=given, guides=(ask.guides[0], down))

    def surface(self, region: Box) -> Element | None:
        """The topmost given element that shows behind a region."""
        behind = [one for one in self.ask.given if one.box.contains(region)]
        return next((one for one in reversed(behind) if one.look.fill or one.kind == Kind.IMAGE), None)

    def colour_behind(self, region: Box) -> str:
        surface = self.surface(region)
        return (surface and surface.look.fill) or self.fill
