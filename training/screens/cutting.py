"""Screens cut from a stored layout: an app's screen whole, and a web page at the boundaries of its sections."""

from collections.abc import Iterator
from dataclasses import replace

from layoutsmith.core.frame import Box
from layoutsmith.core.generate.element import HOLDERS, Element, Look, line_height
from layoutsmith.core.generate.vocabulary import Use
from layoutsmith.core.layout import Align, Kind
from layoutsmith.training.corpus import Record

LINKS = (Use.FORGOT, Use.NO_ACCOUNT, Use.HAVE_ACCOUNT, Use.TERMS, Use.SKIP, Use.OR)
LETTER = 0.5
"""The mean width of a letter, in ems."""


def screens(record: Record) -> Iterator[tuple[float, float, list[Element]]]:
    """Each screen's top on the page, its height, and its elements from its own corner."""
    elements = [one for one in elements_of(record) if one.kind != Kind.TEXT or any(map(str.isalnum, one.text))]
    if not record.fill:
        yield 0, record.layout.height, _as_drawn(elements, record.layout.width)
        return
    fold, page = record.fold, record.layout.height
    solid = [one for one in elements if one.box.height < 0.85 * fold and not _is_band(one, record.layout.width)]
    sidebar = any(e.box.height > 0.9 * fold and e.box.width < 0.3 * record.layout.width for e in elements)
    breaks = _breaks(elements, solid, record.layout.width)
    last = -fold
    for top, strength in [(0.0, 100.0), *((below, strength) for _, below, strength in breaks)]:
        if strength < 40 or top - last < 0.3 * fold or page - top < 0.3 * fold or (top and sidebar):
            continue
        last = top
        ends = [(above, strength) for above, _, strength in breaks if 0.45 < (above - top) / fold < 1.15]
        if page - top <= 1.15 * fold:
            ends.append((page, 90))
        bottom = max(ends, key=lambda end: min(end[1], 90) + 60 * (end[0] - top) / fold, default=(top + fold, 0))[0]
        window = Box(0, top, record.layout.width, bottom)
        cut = [one.box for one in solid if one.box.top < bottom - 1 < one.box.bottom - 2]
        kept = [one for one in elements if one.box.hits(window, 0) and not any(box.contains(one.box) for box in cut)]
        kept = [one for one in kept if one.box.share_in(window) > 0.98 or one.box.clipped(window).height > 0.2 * fold]
        highest = min((one for one in kept if one.kind not in HOLDERS), key=lambda one: one.box.top, default=None)
        if top and highest and highest.kind in (Kind.BUTTON, Kind.INPUT):
            last = -fold
            continue  # It is the tail of the section above.
        yield top, bottom - top, [replace(one, box=one.box.clipped(window).moved(0, -top)) for one in kept]


def _is_band(element: Element, width: float) -> bool:
    return element.kind in HOLDERS and element.box.width >= 0.97 * width and element.box.height > 300


def _breaks(elements: list[Element], solid: list[Element], width: float) -> list[tuple[float, float, float]]:
    """Where a screen above may end, where one below may start, and how clearly the page parts there."""
    bands = [one.box for one in elements if one.box.width >= 0.97 * width and one.box.height > 100]
    seams = sorted({edge for box in bands for edge in (box.top, box.bottom)})
    breaks, reach = [], None
    for box in sorted((one.box for one in solid), key=lambda box: box.top):
        if reach is not None and (gap := box.top - reach) >= 0:
            within = [seam for seam in seams if reach - 1 <= seam <= box.top + 1]
            margin = min(gap, 80)
            breaks.append((within[0], within[-1], 100.0) if within else (reach + margin, box.top - margin, gap))
        reach = max(reach or 0, box.bottom)
    return breaks


def elements_of(record: Record) -> list[Element]:
    layout, elements = record.layout, []
    for box, kind, font, align, detail in zip(
        layout.boxes.tolist(), layout.kinds.tolist(), layout.fonts.tolist(), layout.aligns.tolist(), record.details
    ):
        look = Look(detail.color, detail.fill, detail.stroke, font, detail.weight, Align(align or 1), detail.radius)
        if kind == Kind.BUTTON and not detail.text and box[2] - box[0] < 1.6 * (box[3] - box[1]):
            kind = Kind.ICON
        elements.append(Element(Kind(kind), Box(*box), look, Use(detail.use), detail.text))
    return elements


def _as_drawn(elements: list[Element], width: float) -> list[Element]:
    """Android gives neither type sizes nor the extent of the words, so both are estimated."""
    leaves = [one.box for one in elements if one.kind not in HOLDERS and one.box.width < 0.7 * width]
    centred = sum(abs(box.middle(0) - width / 2) < 3 for box in leaves) > 0.4 * len(leaves)
    drawn = []
    for one in elements:
        box = one.box
        if one.kind == Kind.TEXT or (one.kind == Kind.BUTTON and one.text and (one.use in LINKS or box.height < 24)):
            one = _as_text(one, centred and abs(box.middle(0) - width / 2) < 3)
        elif one.kind in (Kind.BUTTON, Kind.INPUT):
            one = replace(one, look=Look(font=16))
        elif one.kind == Kind.IMAGE and max(box.size) <= 32:
            one = replace(one, kind=Kind.ICON)
        elif one.kind == Kind.IMAGE and box.height <= 4:
            one = replace(one, kind=Kind.DIVIDER)
        if one.kind != Kind.BACKGROUND and (one.kind != Kind.CONTAINER or box.area < 0.5 * width**2):
            drawn.append(one)
    return drawn


def _as_text(element: Element, centred: bool) -> Element:
    box, letters = element.box, len(element.text)
    font = min(box.height / 1.35, box.width / (LETTER * letters))
    if font < 11 and box.height > 28:
        font, height = 14, box.height
    else:
        hugs = 0.75 < box.width / (LETTER * letters) / (box.height / 1.35) < 1.3 and box.width < 340
        font = max(min(font, 34 if hugs and element.use == Use.PLAIN else 20 if box.height < 30 else 16), 11)
        height = min(line_height(font), box.height)
    width = box.width if height > 2 * font else min(box.width, LETTER * font * letters * 1.05)
    left = box.left + (box.width - width) / 2 * (centred or element.kind == Kind.BUTTON)
    look = Look(font=font, align=Align.CENTER if centred else Align.LEFT)
    return replace(element, kind=Kind.TEXT, box=Box.at(left, box.middle(1) - height / 2, width, height), look=look)
