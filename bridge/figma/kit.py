"""A snapshot's design system, as Generate takes it."""

import re
from dataclasses import replace

from layoutsmith.bridge.figma.nodes import DesignSystem, Paint, SharedColour, SharedText, Snapshot
from layoutsmith.bridge.figma.translate import colour_of, to_frame
from layoutsmith.core.errors import Refusal
from layoutsmith.core.generate.kit import Component, Face, Job, Kit, Swatch

WEIGHTS = {"thin|light": 300, "medium": 500, "semi|demi": 600, "black|heavy|extra ?bold": 800, "bold": 700}
SCOPES: dict[Job, set[str]] = {
    "text": {"ALL_SCOPES", "ALL_FILLS", "TEXT_FILL"},
    "fill": {"ALL_SCOPES", "ALL_FILLS", "FRAME_FILL"},
    "stroke": {"ALL_SCOPES", "STROKE_COLOR"},
}


def kit_of(system: DesignSystem | None) -> Kit:
    if system is None:
        return Kit()
    upright = (one for one in system.text_styles if not re.search("italic|oblique", one.font_style, re.IGNORECASE))
    components = []
    for node in system.components:
        try:
            root = to_frame(Snapshot(frame=node)).root
        except Refusal:  # It is turned, or has no size.
            continue
        components.append(Component(replace(root, name=root.name[:300])))
    return Kit([_face(one) for one in upright], list(filter(None, map(_swatch, system.colours))), components)


def _face(style: SharedText) -> Face:
    weight = next((w for words, w in WEIGHTS.items() if re.search(words, style.font_style, re.IGNORECASE)), 400)
    mono = re.search("mono|code|courier", style.font_family, re.IGNORECASE)
    breadth = (1 if style.font_family == "Inter" else 1.25 if mono else 1.1) * (1.3 if style.upper_case else 1)
    breadth += 2 * max(style.letter_spacing, 0) / style.font_size
    return Face(style.id, style.name, style.font_size, weight, style.line_height_px, breadth)


def _swatch(shared: SharedColour) -> Swatch | None:
    colour, alpha = colour_of([Paint(color=shared.color)])
    jobs = [job for job, scopes in SCOPES.items() if shared.scopes is None or scopes.intersection(shared.scopes)]
    return Swatch(shared.id, shared.name[:300], colour, jobs) if colour and alpha > 0.99 else None
