"""New elements as the layers that an editor makes: a button is a frame with a label, an icon a frame with a vector."""

from dataclasses import replace

from layoutsmith.core.frame import Box, Layer, Role, Text
from layoutsmith.core.generate.copy import INSET
from layoutsmith.core.generate.element import WORDED, Element
from layoutsmith.core.generate.kit import Kit
from layoutsmith.core.generate.tree import Part
from layoutsmith.core.generate.vocabulary import Use
from layoutsmith.core.layout import Align, Kind
from layoutsmith.core.stacking import group, stacked


def _ring(x: float, y: float, radius: float) -> str:
    arc = f"A{radius:g} {radius:g} 0 1 0"
    return f"M{x - radius:g} {y:g} {arc} {x + radius:g} {y:g} {arc} {x - radius:g} {y:g} Z "


OUTLINES = {
    Use.MENU: "M4 7H20 M4 12H20 M4 17H20",
    Use.BACK: "M20 12H4 M10 6L4 12L10 18",
    Use.NEXT: "M9 6L15 12L9 18",
    Use.MORE: _ring(12, 5, 0.8) + _ring(12, 12, 0.8) + _ring(12, 19, 0.8),
    Use.SEARCH: _ring(10.5, 10.5, 6.5) + "M15.5 15.5L20 20",
    Use.PERSON: _ring(12, 8, 4) + "M4.5 20C5.5 13.5 18.5 13.5 19.5 20",
    Use.PLAY: "M8 5L19 12L8 19Z",
    Use.SKIP: "M6 6L15 12L6 18Z M18 6V18",
    Use.RESET: "M18 6L9 12L18 18Z M6 6V18",
    Use.ADD: "M12 5V19 M5 12H19",
    Use.MESSAGE: "M4 5H20V16H10L6 20V16H4Z",
    Use.CANCEL: "M6 6L18 18 M18 6L6 18",
    Use.STAR: "M12 3.5L14.6 9.1L20.6 9.8L16.1 14L17.3 20L12 17L6.7 20L7.9 14L3.4 9.8L9.4 9.1Z",
    Use.HEART: "M12 20C-2 11 6.5 0.5 12 8C17.5 0.5 26 11 12 20Z",
    Use.SHARE: _ring(6, 12, 2.4) + _ring(18, 6, 2.4) + _ring(18, 18, 2.4) + "M8.3 10.9L15.7 7.1 M8.3 13.1L15.7 16.9",
    Use.SETTINGS: _ring(9, 8, 2.3) + _ring(15, 16, 2.3) + "M4 8H6.5 M11.5 8H20 M4 16H12.5 M17.5 16H20",
    Use.CHECK: "M5 12.5L10 17.5L19 7",
    Use.BUY: "M5 8H19L20 20H4Z M9 11V7C9 3 15 3 15 7V11",
    Use.EMAIL: "M3.5 6H20.5V18H3.5Z M3.5 7L12 13L20.5 7",
    Use.HOME: "M4 11L12 4L20 11V20H14.5V14H9.5V20H4Z",
    Use.BELL: "M5 17L6.5 14.5V10C6.5 2.5 17.5 2.5 17.5 10V14.5L19 17Z M10.5 20.5H13.5",
    Use.PASSWORD: "M5.5 11H18.5V20H5.5Z M8.5 11V8C8.5 3 15.5 3 15.5 8V11",
    Use.ADDRESS: "M12 21C-1 8 8 3 12 3C16 3 25 8 12 21Z " + _ring(12, 9.5, 2.2),
    Use.DATE: "M4 6H20V20H4Z M4 11H20 M8 3.5V7 M16 3.5V7",
    Use.EDIT: "M4 20L5 15.5L16 4.5L19.5 8L8.5 19Z",
    Use.SEND: "M20.5 3.5L14 20.5L11 13L3.5 10Z M11 13L20.5 3.5",
}
ANY_ICON = (Use.STAR, Use.BELL, Use.HEART, Use.DATE, Use.MESSAGE, Use.SETTINGS, Use.ADDRESS, Use.HOME)
PLACES = (Use.HOME, Use.SETTINGS, Use.BELL, Use.EMAIL)
TRANSPORT = {-1: Use.RESET, 0: Use.PLAY, 1: Use.SKIP}
DRAFT = "#8792a6"
PICTURE = "M3 5H21V19H3Z M3 16L9 11L14 15.5L17 13L21 16.5 " + _ring(16, 9, 1)


def choose_icons(root: Part) -> None:
    """Give a drawing to each icon that the model left open. Those of a menu or a list differ from each other."""
    varying = []
    for parent in root.walk():
        icons = [part for part in parent.children if part.kind == Kind.ICON]
        if len(icons) >= 3 and any(part.use == Use.PLAY for part in icons):
            middle = max(range(len(icons)), key=lambda i: (icons[i].box.width, -abs(i - len(icons) // 2)))
            for index, part in enumerate(icons):
                part.use = TRANSPORT.get(index - middle, Use.PLAIN)
        for index, part in enumerate(icons):
            part.use = Use.STAR if len(icons) >= 4 and part.box.width <= 20 and part.use == Use.PLAIN else part.use
            twin = part.use != Use.STAR and any(other.use == part.use for other in icons[:index])
            varying += [part] if part.use not in OUTLINES or twin or (part.nth and part.use in PLACES) else []
    for turn, part in enumerate(varying):
        part.use = ANY_ICON[turn % len(ANY_ICON)]


def name_of(element: Element | Part) -> str:
    kind = Kind(element.kind or 0).name.replace("_", " ").capitalize()
    if element.kind == Kind.TEXT and element.text:
        return element.text[:40]
    detail = element.text if element.kind == Kind.BUTTON else element.use.name.replace("_", " ").capitalize()
    return kind if detail in ("Plain", "") else f"{kind} / {detail}"


def layers_of(part: Part) -> list[Layer]:
    """Bottom to top, from a finished tree. A group makes no layer of its own."""
    inside = [layer for child in part.children for layer in layers_of(child)]
    return inside if part.kind is None else [_layer(part, inside)]


def opened(part: Part) -> Part:
    """The part, or the group that is all it holds."""
    return opened(part.children[0]) if len(part.children) == 1 and part.children[0].kind is None else part


def nested(part: Part, kit: Kit) -> list[Layer]:
    """The same layers as a designer would build them: in named frames, with auto layout."""
    holder = opened(part)
    inside = [layer for child in holder.children for layer in nested(child, kit)]
    if part.kind is None:
        return [group(inside, holder.axis)] if inside else []
    layer = _layer(part, inside)
    if component := next((one for one in kit.components if one.layer.id == part.look.source), None):
        name = replace(part, text=part.use.name.replace("_", " ").capitalize() if part.use else "Label")
        labels = (_words(name, part.box, Align.LEFT), *layer.texts)[-len(component.layer.texts) :]
        return [replace(layer, sealed=True, source=part.look.source, children=labels if layer.texts else ())]
    return [stacked(layer, holder.axis or 0) if inside or part.kind in WORDED - {Kind.TEXT} else layer]


def _layer(part: Part, inside: list[Layer]) -> Layer:
    look, box = part.look, part.box
    if part.kind == Kind.TEXT:
        return _words(part, box, look.align)
    frame = Layer("", name_of(part), Role.FRAME, box, fill=look.fill, stroke=look.stroke, radius=look.radius)
    if part.kind in (Kind.BUTTON, Kind.INPUT):
        height = look.line
        top = box.top + (INSET if box.height > 64 else (box.height - height) // 2)
        inset = min(INSET, box.width // 2)
        label = Box.at(box.left + inset, top, box.width - 2 * inset, height)
        inside = [_words(part, label, Align.CENTER if part.kind == Kind.BUTTON else Align.LEFT)]
    elif part.kind == Kind.ICON:
        inside = [_vector(part, OUTLINES.get(part.use, OUTLINES[Use.STAR]), min(box.size) * (0.55 if look.fill else 1))]
        frame = replace(frame, radius=min(box.size) // 2 if look.fill else 0)
    elif part.kind == Kind.IMAGE and not inside and min(box.size) >= 32:
        inside = [_vector(part, PICTURE, min(min(box.size) * 0.45, 40))]
    elif part.kind == Kind.CHECKBOX:
        frame, inside = replace(frame, radius=4), [_vector(part, OUTLINES[Use.CHECK], box.height * 0.8)]
    elif part.kind in (Kind.RADIO, Kind.SWITCH):
        side = box.height - (4 if part.kind == Kind.SWITCH else 12)
        knob = Box.at(box.right - (box.height + side) // 2, box.top + (box.height - side) // 2, side, side)
        frame, inside = replace(frame, radius=box.height // 2), [_dot("Knob", knob, look.color)]
    elif part.kind == Kind.SLIDER:
        track = Box.at(box.left, box.middle(1) // 1 - 2, box.width, 4)
        knob = Box.at(box.left + box.width * 0.4 // 1, box.top, box.height, box.height)
        frame, inside = replace(frame, fill=None), [_dot("Track", track, look.fill), _dot("Knob", knob, look.fill)]
    return replace(frame, children=tuple(inside))


def block_of(part: Part) -> Layer:
    """An element of a draft, which has no words or drawing yet."""
    fill = (part.look.color if part.kind == Kind.TEXT else part.look.fill) or DRAFT
    return Layer("", name_of(part), Role.FRAME, part.box, fill=fill, stroke=DRAFT, opacity=0.5, radius=part.look.radius)


def _words(part: Part, box: Box, align: Align) -> Layer:
    look = part.look
    text = Text(part.text, look.font, look.weight, align, look.line)
    return Layer("", part.text[:40], Role.TEXT, box, fill=look.color, text=text, source=look.source)


def _vector(part: Part, outline: str, side: float) -> Layer:
    side = round(side)
    box = Box.at((part.box.middle(0) - side / 2) // 1, (part.box.middle(1) - side / 2) // 1, side, side)
    return Layer("", "Vector", Role.VECTOR, box, stroke=part.look.color, outline=outline.strip())


def _dot(name: str, box: Box, fill: str | None) -> Layer:
    return Layer("", name, Role.FRAME, box, fill=fill, radius=box.height // 2)
