"""A design's own rows and columns, run into another width. This is a rule, and gives the models their start."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from layoutsmith.core.frame import Box, Layer, Role
from layoutsmith.core.layout import Align, Kind
from layoutsmith.core.order import gaps_along, split
from layoutsmith.core.read.grouping import apart
from layoutsmith.core.read.groups import Group, merge, singles
from layoutsmith.core.read.kinds import kind_of
from layoutsmith.core.read.stretch import ELASTIC
from layoutsmith.core.resize.reshaping import rewrapped, widened
from layoutsmith.core.resize.targets import Piece, Target, depth_of, moved
from layoutsmith.core.resize.tiles import Tiles, with_tiles

Span = tuple[float, float]
LEAST_COLUMN, WIDEST_BUTTON, LEAST_FONT, MOST_PARTS = 190, 480, 11, 300


def bounds(groups: Sequence[Group]) -> Box:
    return Box.around(one.box for one in groups)


def rows_of(groups: Sequence[Group]) -> list[list[Group]]:
    return [[groups[i] for i in row] for row in split([one.box for one in groups], list(range(len(groups))), 1, -1)]


def columns_of(groups: Sequence[Group]) -> list[list[Group]]:
    """Cut at the wider gaps only, so that an icon stays with its label."""
    boxes, members = [one.box for one in groups], list(range(len(groups)))
    widest = max(gaps_along(boxes, members, 0)[1], default=0)
    return [[groups[i] for i in column] for column in split(boxes, members, 0, max(0.45 * widest - 1, -1))]


def can_open(layer: Layer) -> bool:
    masked = any(child.mask for child in layer.children)
    return bool(layer.children) and not (layer.rotated or masked)


@dataclass(frozen=True)
class Reflow:
    canvas: Box  # the old frame
    scale: float
    most_gap: float
    zoom: float = 0  # for a poster, whose parts scale and never stretch
    messy: bool = False

    def flow(self, groups: Sequence[Group], span: Span, room: float) -> list[Piece]:
        """From the origin, in `room`. `span` is the width that they had to themselves."""
        whole, zoom = bounds(groups), self.zoom or 1
        spans = whole.width >= 0.9 * (span[1] - span[0])
        if len(groups) == 1:
            piece = self.fit(groups[0], room if spans else min(room, whole.width * zoom))
            return moved([piece], self._offset(groups, piece.box.width, span, room), 0)
        if len(rows := rows_of(groups)) > 1:
            return self.stack(rows, span, room)
        if len(columns := columns_of(groups)) > 1:
            return self._row(columns, span, room)
        piece = Piece.scaled(merge(groups), min(zoom, room / max(whole.width, 1)))
        return moved([piece], self._offset(groups, piece.box.width, span, room), 0)

    def stack(self, rows: Sequence[Sequence[Group]], span: Span, room: float) -> list[Piece]:
        """A low row, such as a line of a table, comes back as one piece."""
        pieces: list[Piece] = []
        least = 24 * self.scale * self.messy
        for index, row in enumerate(rows):
            gap = bounds(row).top - bounds(rows[index - 1]).bottom if index else 0
            down = -(-depth_of(pieces) // 1) + min(max(gap, least * (index > 0)), self.most_gap) * (self.zoom or 1)
            own = moved(self.flow(row, span, room), 0, down)
            pieces += [Piece.of(own)] if len(own) > 1 and bounds(row).height <= 110 * self.scale else own
        return pieces

    def _offset(self, groups: Sequence[Group], width: float, span: Span, room: float) -> float:
        """What was flush left, centred or flush right stays so."""
        box, text = bounds(groups), groups[0].layers[0].text if len(groups) == 1 and groups[0].only_text else None
        before, after, slack = max(box.left - span[0], 0), max(span[1] - box.right, 0), max(room - width, 0) // 1
        if text and before + after < 0.1 * (span[1] - span[0]):
            return slack * (text.align - Align.LEFT) // 2
        if abs(before - after) <= 0.04 * (span[1] - span[0]) + 2:
            return slack // 2
        inset = min(before, after) * min(room / max(span[1] - span[0], 1), self.zoom or 1)
        return min(inset, slack / 2) if before < after else slack - min(inset, slack / 2)

    def _row(self, columns: list[list[Group]], span: Span, room: float) -> list[Piece]:
        boxes, zoom, had = [bounds(column) for column in columns], self.zoom or 1, span[1] - span[0]
        whole = Box.around(boxes)
        widths, gaps = [box.width * zoom for box in boxes], [(b.left - a.right) * zoom for a, b in pairwise(boxes)]
        least = [min(max(gap, 0), 16 * self.scale * zoom) for gap in gaps]
        large = [box.width >= max(0.24 * had, 120 * self.scale) and not self.zoom for box in boxes]
        spans = whole.width >= 0.85 * had
        if (spare := room - sum(widths) - sum(least)) < 0:
            share = 1 + spare / max(sum(width for width, soft in zip(widths, large) if soft), 1)
            if not any(large) or min(w * share for w, soft in zip(widths, large) if soft) < LEAST_COLUMN * self.scale:
                return self._wrapped(columns, span, room)
            widths, gaps = [width * share // 1 if soft else width for width, soft in zip(widths, large)], least
        elif (extra := room - sum(widths) - sum(gaps)) < 0:
            gaps = [low + (gap - low) * spare / (spare - extra) for gap, low in zip(gaps, least)]
        elif spans and all(large) and max(gaps) < 0.15 * had:
            widths = [width + extra * width // sum(widths) for width in widths]
        elif spans or max(gaps) > 0.12 * had * zoom:
            # Each keeps its share of the free room on its left, so that ends stay ends and the middle stays there.
            shares = [min(max((box.left - span[0]) / max(had - box.width, 1), 0), 1) for box in boxes]
            lefts = [(room - width) * (0.5 if abs(at - 0.5) < 0.02 else at) for at, width in zip(shares, widths)]
            spread = [b - a - width for (a, b), width in zip(pairwise(lefts), widths)]
            if all(gap >= low for gap, low in zip(spread, least)):
                return moved(self._beside(columns, widths, spread), lefts[0], 0)
        pieces = self._beside(columns, widths, gaps)
        return moved(
            pieces, self._offset([one for column in columns for one in column], sum(widths) + sum(gaps), span, room), 0
        )

    def _beside(self, columns: list[list[Group]], widths: Sequence[float], gaps: Sequence[float]) -> list[Piece]:
        boxes = [bounds(column) for column in columns]
        whole, flowed = Box.around(boxes), [self.flow(c, b[0::2], w) for c, b, w in zip(columns, boxes, widths)]
        depth, left, pieces = max(map(depth_of, flowed)), 0.0, []
        for own, box, width, gap in zip(flowed, boxes, widths, [*gaps, 0]):
            share = (box.top - whole.top) / max(whole.height - box.height, 1)
            pieces += moved(own, left // 1, (depth - depth_of(own)) * min(share, 1))
            left += width + gap
        return pieces

    def _wrapped(self, columns: list[list[Group]], span: Span, room: float) -> list[Piece]:
        zoom, had = self.zoom or 1, span[1] - span[0]
        gap, whole = 16 * self.scale * zoom, merge([one for column in columns for one in column])
        if not whole.font and len(columns) > 3 and room > 0.4 * whole.box.width * zoom:  # the bars of a chart
            return [Piece.scaled(whole, min(zoom, room / whole.box.width))]
        lines: list[list[list[Group]]] = [[]]
        for column in columns:
            if lines[-1] and sum(bounds(one).width * zoom + gap for one in [*lines[-1], column]) - gap > room:
                lines.append([])
            lines[-1].append(column)
        pieces: list[Piece] = []
        for line in lines:
            widths = [bounds(column).width * zoom for column in line]
            if len(line) == 1 and (widths[0] > room or (bounds(line[0]).width > 0.24 * had and not self.zoom)):
                widths = [room]
            own = self._beside(line, widths, [gap] * (len(line) - 1))
            slack = (room - sum(widths) - gap * (len(line) - 1)) // 1
            centred = whole.box.left - span[0] > 0.1 * had or self.zoom
            pieces += moved(own, slack // 2 if centred else 0, depth_of(pieces) + gap * 1.5 if pieces else 0)
        return pieces

    def fit(self, group: Group, room: float) -> Piece:
        """One group at the origin, as near `room` wide as it can soundly be, and no wider."""
        ratio = room / max(group.box.width, 1)
        if isinstance(group, Tiles) and abs(room - group.box.width * (self.zoom or 1)) > 1:
            return group.grid(room, self.scale, self._tile)
        if self.zoom or abs(room - group.box.width) <= 0.01:
            return Piece.scaled(group, min(self.zoom or 1, ratio) if group.box.width >= 1 else self.zoom or 1)
        kind = kind_of(group.layers, group.box, self.canvas, self.scale)
        if kind == Kind.BUTTON:
            room = min(room, max(group.box.width, WIDEST_BUTTON * self.scale))
        room = max(room // 1, 1)
        if piece := rewrapped(group, room) or (widened(group, room) if kind != Kind.ICON else None):
            return piece
        art = kind in (Kind.IMAGE, Kind.ICON) and not _is_gallery(group)
        fonts = [text.text.size for layer in group.layers for text in layer.texts if text.text]
        legible = 0.7 <= ratio <= 1.02 and min(fonts, default=0) * ratio >= min(
            LEAST_FONT * self.scale, 0.88 * min(fonts, default=1)
        )
        if not (art or legible) and (piece := self._opened(group, room)):
            return piece
        return Piece.scaled(group, min(room / max(group.box.width, 1), 1.5 if kind == Kind.IMAGE else 1))

    def _tile(self, group: Group, room: float) -> Piece:
        ratio = room / group.box.width
        if 0.85 <= ratio <= 1.25 and not self.zoom:
            return widened(group, room) or Piece.scaled(group, ratio)
        return self.fit(group, room)

    def _opened(self, group: Group, room: float) -> Piece | None:
        """Its plates take the new width, and what lies on them flows into it."""
        old, layers, plates = group.box, list(group.layers), list[Layer]()
        while layers and old.share_in(layers[0].box) > 0.85 and not layers[0].text:
            first, *rest = layers
            if can_open(first):
                plates, layers = [*plates, *[first] * (first.role != Role.GROUP)], [*first.children, *rest]
            elif first.role in ELASTIC and not (first.children or first.rotated or first.mask):
                plates, layers = [*plates, first], rest
            else:
                return None
        if not layers or len(layers) > MOST_PARTS:
            return None
        parts = with_tiles(apart(singles(layers)), self.canvas, self.scale)
        if len(parts) == 1 and len(parts[0].layers) > 1 and parts[0].layers == group.layers and type(parts[0]) is Group:
            return None
        inner = bounds(parts)
        pad = max(min(inner.left - old.left, old.right - inner.right), 0)
        centred = abs(inner.middle(0) - old.middle(0)) <= 2 and pad > 48 * self.scale
        own_pad = min(pad, 0.06 * room if room < old.width or centred else pad) // 1
        span = (old.left + own_pad, old.right - own_pad) if centred else (old.left + pad, old.right - pad)
        above, below = (min(max(gap, 0), self.most_gap) for gap in (inner.top - old.top, old.bottom - inner.bottom))
        pieces = moved(self.flow(parts, span, room - 2 * own_pad), own_pad, above)
        box = Box(0, 0, room, max(-(-(depth_of(pieces) + below) // 1), 1))
        targets = [Target(plate, box, loose=bool(plate.children)) for plate in plates]
        return Piece(group, box, (*targets, *(target for piece in pieces for target in piece.targets)))


def _is_gallery(group: Group) -> bool:
    """Whether a thing with no words is several pictures side by side, and not one drawing."""
    return len(group.layers) == 1 and group.layers[0].flow is not None and len(group.layers[0].children) > 1
