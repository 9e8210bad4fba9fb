"""One small palette for a suggestion: from the given layers if there are any, else from the draft's colours."""

import colorsys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from layoutsmith.core.colour import BLACK, WHITE, channels, chroma, contrast, from_channels, luminance, mix
from layoutsmith.core.generate.element import Element
from layoutsmith.core.generate.vocabulary import Ink, Tone
from layoutsmith.core.layout import Kind

AA = 4.5
"""WCAG's least contrast for text of any size."""
VIVID = 0.2
NEAR_BLACK = "#14171f"


@dataclass(frozen=True)
class Palette:
    page: str
    accent: str
    ink: str

    @property
    def dark(self) -> str:
        return mix(self.page, WHITE, 0.14) if is_dark(self.page) else self.ink if is_dark(self.ink) else NEAR_BLACK

    @cached_property
    def button(self) -> str:
        """The accent, a shade darker if it only just fails to carry a white label."""
        shades = (mix(self.accent, BLACK, step / 50) for step in range(12 * (not is_dark(self.page))))
        return next((shade for shade in shades if contrast(shade, WHITE) >= AA), self.accent)

    def fill(self, tone: Tone) -> str | None:
        night = is_dark(self.page)
        surface = mix(self.page, WHITE, 0.07) if night else WHITE
        tint = surface if night else mix(mix(self.page, self.accent, 0.015), self.ink, 0.04)
        return {Tone.CLEAR: None, Tone.TINT: tint, Tone.ACCENT: self.button, Tone.DARK: self.dark}.get(tone, surface)

    def line(self, behind: str) -> str:
        """For borders, dividers and picture placeholders."""
        return mix(behind, WHITE, 0.25) if is_dark(behind) else mix(mix(self.page, self.accent, 0.025), self.ink, 0.15)

    def on(self, behind: str, ink: Ink = Ink.STRONG) -> str:
        """A text colour that meets AA on this background."""
        strong = next(one for one in (self.ink, WHITE, NEAR_BLACK, BLACK) if contrast(one, behind) >= AA)
        muted = mix(strong, self.dark if strong == WHITE else self.page, 0.32)
        wanted = {Ink.STRONG: strong, Ink.MUTED: muted, Ink.ACCENT: self.accent}[ink]
        return wanted if contrast(wanted, behind) >= AA else strong


def is_dark(colour: str) -> bool:
    return contrast(WHITE, colour) > contrast(NEAR_BLACK, colour)


def palette_of(page: str, given: Sequence[Element], swatches: Sequence[str], draft: Sequence[Element]) -> Palette:
    inks = Counter(one.look.color for one in given if one.kind == Kind.TEXT and one.look.color)
    legible = [ink for ink, _ in inks.most_common() if contrast(ink, page) >= 7 and chroma(ink) < 2 * VIVID]
    ink = legible[0] if legible else WHITE if is_dark(page) else NEAR_BLACK
    if accent := _most_vivid(_colours(given), page, VIVID) or _most_vivid(swatches, page, VIVID):
        return Palette(page, accent, ink)
    if any(one.look.fill or one.look.color for one in given if one.kind == Kind.BUTTON) or chroma(page) > VIVID:
        return Palette(page, ink, ink)  # The design is in one colour, or in none.
    drafted = _most_vivid(_colours(draft), page, 0.02)
    return Palette(page, _deepened(drafted, page) if drafted else ink, ink)


def house_swatches(swatches: Sequence[str], accent: str | None) -> tuple[str, ...]:
    """A frame's own colours, with a style's accent if none of them is vivid."""
    return (*swatches, accent) if accent and all(chroma(one) < VIVID for one in swatches) else tuple(swatches)


def accent_of(elements: Sequence[Element]) -> str | None:
    """Their commonest vivid colour."""
    return _most_vivid(_colours(elements), WHITE, VIVID)


def _colours(elements: Sequence[Element]) -> list[str]:
    """A button's count three times."""
    looks = [one.look for one in elements for _ in range(3 if one.kind == Kind.BUTTON else 1)]
    return [colour for look in looks for colour in (look.fill, look.color) if colour]


def _most_vivid(colours: Sequence[str], page: str, least: float) -> str | None:
    votes = Counter(colours)
    able = [colour for colour in votes if chroma(colour) >= least and contrast(colour, page) > 1.3]
    return max(able, key=lambda colour: votes[colour] * chroma(colour), default=None)


def _deepened(colour: str, page: str) -> str:
    """The draft's hue, at the lightness where it reads as text on the page."""
    hue, _, saturation = colorsys.rgb_to_hls(*channels(colour))
    hue = 0.05 if 0.05 < hue < 0.2 and luminance(page) >= 0.18 else hue  # A yellow that dark would be mud.
    steps = range(50, 95) if luminance(page) < 0.18 else range(58, 5, -1)
    shades = [from_channels(colorsys.hls_to_rgb(hue, step / 100, min(max(saturation, 0.7), 0.85))) for step in steps]
    return next((shade for shade in shades if contrast(shade, page) >= AA + 0.6), shades[-1])
