"""Making a unit wider or taller without distorting it."""

from collections.abc import Sequence
from itertools import combinations

from layoutsmith.core.changes import Change, Placed, outcome
from layoutsmith.core.flow import predictable, same_place
from layoutsmith.core.frame import Box, Frame, Layer, Role, Text

ELASTIC = (Role.RECTANGLE, Role.LINE, Role.FRAME, Role.TEXT)


def stretched(layers: Sequence[Layer], old: Box, new: Box) -> dict[str, Change]:
    """Plates take the new size; whatever lies on them keeps to the start, the middle or the end."""
    changes: dict[str, Change] = {}
    for layer in layers:
        spanning = [_spans(layer, old, axis) for axis in (0, 1)]
        if layer.role == Role.GROUP and any(spanning):
            changes |= stretched(layer.children, old, new)
            continue
        shift, size = [new.left - old.left, new.top - old.top], list(layer.box.size)
        for axis in (0, 1):
            growth = new.size[axis] - old.size[axis]
            if spanning[axis]:
                size[axis] += growth
            else:
                shift[axis] += round(growth * _share(layer, layers, old, axis))
        changes[layer.id] = Change(
            (shift[0], shift[1]), None if same_place(size, layer.box.size) else (size[0], size[1])
        )
    return changes


def can_stretch(layers: Sequence[Layer], old: Box, size: tuple[float, float]) -> bool:
    """Whether `stretched` gives just this size, with nothing distorted, clipped, crossed or re-wrapped."""
    new = Box.at(old.left, old.top, *size)
    holder = Frame(Layer("", "", Role.FRAME, old, tuple(layers)))
    placed = outcome(holder, stretched(layers, old, new) | {"": Change(size=size)})
    reached = Box.around(child.box for child in placed.children or ())
    return same_place(reached, new, 0.1) and all(_sound(piece, piece is placed) for piece in placed.walk())


def _spans(layer: Layer, box: Box, axis: int) -> bool:
    rigid_text = layer.text is not None and (axis == 1 or not _keeps_its_lines(layer.text, layer.box, layer.box.width))
    return layer.box.size[axis] >= 0.9 * box.size[axis] and not rigid_text


def _share(layer: Layer, layers: Sequence[Layer], box: Box, axis: int) -> float:
    """How much of the growth goes before this layer. An icon and a label that are centred as a pair stay a pair."""
    length = max(box.size[axis], 1)
    together = Box.around(one.box for one in layers if not _spans(one, box, axis))
    offset, joint = ((one.middle(axis) - box.middle(axis)) / length for one in (layer.box, together))
    if abs(offset) <= 0.03 or (abs(joint) <= 0.03 and together.size[axis] < 0.8 * length):
        return 0.5
    return float(offset > 0.2 and axis == 0)


def _sound(piece: Placed, is_holder: bool) -> bool:
    layer = piece.layer
    changed = [abs(now - was) > 0.01 for now, was in zip(piece.box.size, layer.box.size)]
    if any(changed) and not is_holder and layer.role != Role.GROUP:
        if layer.role not in ELASTIC or layer.rotated or layer.mask or layer.bounded or layer.locked:
            return False
        if "size" in layer.bound:
            return False
        if any(hugs and change for hugs, change in zip(layer.hugs, changed)):
            return False
        if layer.text and not _keeps_its_lines(layer.text, layer.box, piece.box.width):
            return False
        if layer.flow and layer.children and (layer.flow.wraps or not predictable(layer)):
            return False
    children = piece.children or ()
    escaped = any(layer.box.contains(c.layer.box) and not piece.box.contains(c.box) for c in children)
    crossed = any(a.box.hits(b.box) and not a.layer.box.hits(b.layer.box) for a, b in combinations(children, 2))
    return not escaped and not crossed


def _keeps_its_lines(text: Text, box: Box, width: float) -> bool:
    """Without the font we cannot tell where lines would break, so they must not break by themselves, now or then."""
    lines = text.characters.splitlines() or [""]
    unbroken = box.height < (len(lines) + 0.5) * (text.line_height or 1.2 * text.size)
    longest = max(sum(map(_advance, line)) for line in lines) * text.size
    return text.editable and not text.hugs and (longest <= min(width, box.width) or (unbroken and width >= box.width))


def _advance(letter: str) -> float:
    """A generous width for a letter, in ems."""
    if ord(letter) >= 0x1100 or letter in "mwMW@%":
        return 1.0
    return 0.36 if letter in " .,:;!'ijlftr" else 0.75 if letter.isupper() else 0.62
