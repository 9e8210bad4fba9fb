"""Makes the model's styles one system: one type scale, one height and radius for controls, one palette."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from statistics import median_low, multimode

from layoutsmith.core.colour import WHITE, contrast, mix
from layoutsmith.core.generate.element import HOLDERS, TOGGLES, WORDED, Element
from layoutsmith.core.generate.kit import Kit
from layoutsmith.core.generate.palette import Palette
from layoutsmith.core.generate.roles import lines_of
from layoutsmith.core.generate.tree import COLUMN, FILL, HUG, PUSH, ROW, Part, Place
from layoutsmith.core.generate.vocabulary import Ink, Tone, Use
from layoutsmith.core.layout import Kind

MOST_SIZES = 5
CONTROLS = (Kind.BUTTON, Kind.INPUT)
TOGGLE_SIZES = {Kind.CHECKBOX: (20, 20), Kind.RADIO: (20, 20), Kind.SWITCH: (44, 24)}
PRIMARY = (Tone.ACCENT, Tone.DARK)
SECONDARY = (Use.CANCEL, Use.SKIP, Use.SOCIAL)


class System:
    """The sizes that a suggestion has used so far. Given layers start it off."""

    def __init__(self, width: float, given: Sequence[Element], kit: Kit | None = None) -> None:
        self.kit = kit or Kit()
        self.largest = 32 if width < 500 else 48 if width < 1000 else 60
        fonts = Counter(one.look.font for one in given if one.kind in WORDED and one.look.font >= 11)
        self.sizes = [font for font, _ in fonts.most_common(MOST_SIZES - 2)]
        controls = [one for one in given if one.kind in CONTROLS and 32 <= one.box.height <= 64]
        self.height = round(controls[0].box.height) if controls else None
        self.radius = controls[0].look.radius if controls else None

    def regularise(self, root: Part, width: float) -> None:
        """`width` is that of the tree's region."""
        parts = list(root.walk())
        wished = {p: min(p.look.font, self._largest_for(p)) for p in parts if p.kind in WORDED}
        fonts = Counter(wished.values())
        # The heading's size and the commonest ones make the scale.
        scale = {f: self._size(f) for f in sorted(fonts, key=lambda f: (f != max(fonts), -fonts[f], f))}
        for part, font in wished.items():
            _set_font(part, scale[font], self.kit)
        controls = [part for part in parts if part.kind in CONTROLS]
        if lines := [part for part in controls if part.size[1] <= 64]:
            self.height = self.height or min(max(median_low(round(part.size[1]) for part in lines), 40), 48)
            self.radius = median_low(part.look.radius for part in lines) if self.radius is None else self.radius
        cards = [part.look.radius for part in parts if part.kind == Kind.CARD]
        for part in parts:
            self._shape(part, min(median_low(cards), 16) if cards else 0)
            if self.kit.components and part.kind not in (None, Kind.ICON) and not part.children:
                self._as_component(part)
        _even_gaps(parts)
        _space(root, True, 16 if width < 600 else 32)
        _rank_buttons(root)
        _dock(root)

    def _as_component(self, part: Part) -> None:
        """Leave room for the file's own. A text area is no field."""
        if part.size[1] <= 64 and (component := self.kit.component(part)):
            (width, height), own = component.layer.box.size, component.look
            part.size = (part.size[0] if component.stretches else round(width), round(height))
            part.look = replace(part.look, font=own.font, weight=own.weight, breadth=own.breadth)

    def _largest_for(self, part: Part) -> float:
        if part.use in (Use.TIME, Use.DATE, Use.COPYRIGHT, Use.TERMS):
            return 14
        minor = part.kind != Kind.TEXT or (part.use == Use.LINK and part.times > 1)
        return 16 if minor else self.largest

    def _size(self, font: float) -> float:
        nearest = min(self.sizes, key=lambda size: abs(size - font), default=0)
        if abs(nearest - font) <= 0.12 * font or len(self.sizes) >= MOST_SIZES:
            return nearest
        self.sizes.append(font)
        return font

    def _shape(self, part: Part, card_radius: float) -> None:
        width, height = part.size
        radius = part.look.radius
        if part.kind in CONTROLS:
            radius = self.radius or 0
            if part.kind == Kind.BUTTON and 0 < height < 36:
                height = 32
            elif part.kind == Kind.BUTTON or height <= 64:
                height = self.height or 48
            radius = min(radius, 12 if height > 64 else height / 2)
            width = width if width == FILL or part.kind == Kind.BUTTON else max(width, 96)
        elif part.kind in TOGGLE_SIZES:
            width, height = TOGGLE_SIZES[part.kind]
        elif part.kind == Kind.ICON:
            width = height = min(max(height, 16), 64)
        elif part.kind == Kind.SLIDER:
            width, height = width if width == FILL else max(width, 96), 20
        elif part.kind == Kind.CARD:
            radius, height = card_radius, min(height, HUG) if part.children and height > 160 else height
        elif part.kind in HOLDERS:
            radius = 0
        elif part.kind == Kind.IMAGE:
            if 0 < width <= 160 and 0.7 < height / width < 1.45:
                height = width
            radius = radius if width == height or radius <= 24 else card_radius
        part.size, part.look = (width, height), replace(part.look, radius=radius)


def _set_font(part: Part, font: float, kit: Kit) -> None:
    bold, lines = part.kind == Kind.BUTTON, lines_of(part)
    if part.kind == Kind.TEXT:
        bold = font >= 24 or (lines == 1 and (font >= 20 or (font > 12 and part.look.weight >= 500)))
    part.look = kit.lettered(replace(part.look, font=font, weight=700 if font >= 28 else 600 if bold else 400))
    if part.kind == Kind.TEXT:
        part.resize(COLUMN, lines * part.look.line)


def _even_gaps(parts: Sequence[Part]) -> None:
    """Gaps between siblings that are nearly the commonest one become that."""
    for part in parts:
        later = [child for child in part.children[1:] if child.gap >= 12]
        usual = median_low(multimode(child.gap for child in later) or [0])
        for child in later:
            child.gap = usual if 0.74 <= child.gap / usual <= 1.34 else child.gap


def _rank_buttons(root: Part) -> None:
    """One primary button among neighbours, and at least one on the screen."""
    groups = [[child for child in part.children if child.kind == Kind.BUTTON] for part in root.walk()]
    for buttons in groups:
        for button in buttons:
            button.tone = Tone.OUTLINE if button.use in SECONDARY or button.times > 1 else button.tone
        for button in [one for one in buttons if one.tone in PRIMARY][1:]:
            button.tone = Tone.OUTLINE
    able = [one for buttons in groups for one in buttons if one.use not in SECONDARY and one.times == 1]
    if able and not any(one.tone in PRIMARY for one in able):
        max(able, key=lambda one: (one.size[0] == FILL, one.size[0])).tone = Tone.ACCENT


def lead_pairs(root: Part) -> None:
    """Of an expanded tree with no primary button, the first of a pair becomes it."""
    buttons = [part for part in root.walk() if part.kind == Kind.BUTTON]
    pairs = [one for one in buttons if one.model and one.model.times == 2 and one.use not in SECONDARY]
    if len(pairs) == 2 and not any(one.tone in PRIMARY for one in buttons):
        pairs[0].tone = Tone.ACCENT


def _dock(root: Part) -> None:
    """A bar that opens or closes the screen touches its edge, and a closing band runs down to it."""
    if root.axis == ROW and root.children and 0 < root.children[0].size[0] <= 320:
        for part in root.children[0].walk():  # A side bar's items start at its top.
            for child in part.children if part.axis == COLUMN else ():
                child.gap, part.justify = 16 if child.gap == PUSH or child.gap > 48 else child.gap, Place.START
    if root.axis != COLUMN or any(root.padding) or not root.children:
        return
    first, last = root.children[0], root.children[-1]
    if first.kind == Kind.TOOLBAR:
        root.justify = Place.START
    if not any(child.size[1] == FILL or child.gap == PUSH for child in root.children) and last is not first:
        if last.kind == Kind.NAV_BAR:
            last.gap = PUSH
        elif last.kind == Kind.CONTAINER and last.times == 1:
            last.resize(COLUMN, FILL)


def _space(part: Part, at_edge: bool, margin: float) -> None:
    """Keep words and controls off the edges of what they lie on, and off each other."""
    if not part.children:
        return
    at_edge = at_edge or part.kind is not None
    margin = margin if part.size[0] == FILL and part.kind not in (Kind.CARD, Kind.LIST_ITEM) else 16
    if at_edge and not any(_bleeds(child, part) for child in part.children):
        down = 12 if part.kind in (Kind.CARD, Kind.CONTAINER, Kind.IMAGE, None) else 8
        part.padding = (max(part.padding[0], margin), max(part.padding[1], down))
    for index, child in enumerate(part.children):
        pair = [child, *part.children[max(index - 1, 0) : index]]
        if not all(_bleeds(one, part) for one in pair) or part.padding[0]:
            least = 12 if part.axis == ROW else 4 if all(one.kind == Kind.TEXT for one in pair) else 8
            flush = at_edge and not part.padding[0] and any(_bleeds(one, part) for one in pair)
            child.gap = child.gap if child.gap == PUSH or flush else max(child.gap, least)
        if child.pitch != PUSH and child.kind != Kind.LIST_ITEM:
            tight = child.kind in (Kind.TEXT, Kind.IMAGE, Kind.ICON) and (
                part.axis == COLUMN or child.kind != Kind.TEXT
            )
            child.pitch = max(child.pitch, 4 if tight else 16 if child.kind == Kind.TEXT else 12)
        _space(child, at_edge and not part.padding[0], 16 if part.padding[0] else margin)
        if at_edge and not part.padding[0] and not child.children and not _bleeds(child, part):
            part.children[index] = _in_margins(child)


def _bleeds(part: Part, parent: Part) -> bool:
    """Whether it may touch the sides of its parent."""
    solid = part.kind in HOLDERS - {Kind.CARD} or part.kind == Kind.IMAGE
    if parent.axis == ROW:
        return (solid or part.kind == Kind.CARD) and part.size[1] == FILL
    return solid and part.size[0] == FILL


def _in_margins(leaf: Part) -> Part:
    wide = FILL if leaf.size[0] == FILL else 0
    cell = Part(axis=COLUMN, children=[leaf], gap=leaf.gap, place=leaf.place, size=(wide, 0), padding=(16, 8))
    leaf.gap = 0
    return cell


def paint(part: Part, palette: Palette, behind: str) -> None:
    """Turn the tones of a tree that is laid out into colours."""
    fill, stroke, color = palette.fill(part.tone), None, None
    if part.kind is None or part.kind == Kind.TEXT:
        fill, color = None, palette.on(behind, part.ink if part.look.font < 20 or part.ink != Ink.MUTED else Ink.STRONG)
    elif part.kind == Kind.BUTTON:
        if part.tone not in PRIMARY:
            fill, stroke = None, palette.line(behind)
        else:
            fill = palette.button if contrast(palette.accent, behind) >= 1.8 else palette.on(behind)
        color = palette.on(fill or behind)
    elif part.kind == Kind.INPUT:
        fill, stroke = palette.fill(Tone.LIGHT), palette.line(palette.page)
        color = palette.on(fill or behind, Ink.MUTED)
    elif part.kind == Kind.ICON:
        plated = part.box.width >= 40
        fill = palette.fill(Tone.TINT) if plated else None
        color = palette.on(fill or behind, Ink.ACCENT if plated else part.ink)
    elif part.kind in TOGGLES or part.kind == Kind.SLIDER:
        fill = palette.accent if contrast(palette.accent, behind) >= 1.8 else palette.on(behind)
        color = WHITE if contrast(WHITE, fill) >= 2.5 else palette.on(fill)
    elif part.kind in (Kind.IMAGE, Kind.DIVIDER):
        fill = palette.dark if part.children and part.box.left <= 0 else palette.line(behind)
        color = mix(fill, palette.on(fill), 0.3)
    elif part.kind == Kind.LIST_ITEM:
        fill = None
    elif contrast(fill or behind, behind) < 1.04 and part.kind in (Kind.CARD, Kind.TOOLBAR, Kind.NAV_BAR):
        fill, stroke = fill or behind, palette.line(behind)
    radius = min(part.look.radius, min(part.box.size) / 2) // 1
    part.look = replace(part.look, fill=fill, stroke=stroke, color=color, radius=radius)
    for child in part.children:
        paint(child, palette, fill or behind)
