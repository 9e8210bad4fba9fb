"""Plans for a new size: how many columns, how wide, and so how tall each section is."""

import math
from dataclasses import dataclass
from itertools import accumulate, combinations, pairwise

import numpy as np

from layoutsmith.core.frame import Box
from layoutsmith.core.layout import Domain, Kind
from layoutsmith.core.order import reading_order
from layoutsmith.core.read.groups import Group
from layoutsmith.core.read.kinds import kind_of
from layoutsmith.core.resize.backdrops import anchored, carried
from layoutsmith.core.resize.reflow import Reflow, Span, bounds, rows_of
from layoutsmith.core.resize.sections import Page, Section
from layoutsmith.core.resize.targets import Piece, Target, depth_of, moved
from layoutsmith.core.resize.tiles import Tiles

MOST_PLANS = 4


@dataclass(frozen=True, eq=False)
class Band:
    """A section at the new size."""

    canvas: Box
    pieces: list[Piece]
    bar: bool


@dataclass(frozen=True)
class Plan:
    canvas: Box
    bands: list[Band]
    backdrops: list[Target]
    pinned: list[Piece]
    scale: float
    cost: float


@dataclass(frozen=True)
class Grid:
    columns: int
    width: float  # of them all
    most_gap: float
    zoom: float = 0


def plans_for(page: Page, width: float, height: float) -> list[Plan]:
    """The few most promising, best first."""
    if page.domain == Domain.GRAPHIC:
        plans = [_poster(page, width, height, columns, fullness) for columns in (1, 2, 3) for fullness in (1, 0.8)]
    else:
        plans = [_plan(page, grid, width, height) for grid in _grids(page, width)]
    distinct = {tuple(piece.box for band in plan.bands for piece in band.pieces): plan for plan in reversed(plans)}
    return sorted(distinct.values(), key=lambda plan: plan.cost)[:MOST_PLANS]


def _span(page: Page) -> Span:
    """The page's column: inside the side margins that its content keeps."""
    width = page.frame.root.box.width
    boxes = [one.box for section in page.sections if not section.bar for one in section.groups]
    margin = min((gap for box in boxes for gap in (box.left, width - box.right) if gap > 4), default=0)
    return margin, width - margin


def _grids(page: Page, width: float) -> list[Grid]:
    (left, right), scale = _span(page), page.scale
    had, margins = (
        max(right - left, 1),
        (16, 24) if width < 600 * scale else (32, 56) if width < 1100 * scale else (80, 140),
    )
    rooms = [max(width - 2 * min(margin * scale, width / 8), 1) // 2 * 2 for margin in margins]
    if had > 0.8 * rooms[0]:
        return [Grid(1, room, gap * scale) for room, gap in zip(rooms, (40, 64) if had > rooms[0] else (96, 96))]
    grids = [Grid(1, min(room // 2 * 2, rooms[1]), 96 * scale) for room in (rooms[1], 1.5 * had, had)]
    for count in (2, 3):
        room = min(rooms[0], count * (1.3 * had + 64 * scale)) // 2 * 2
        grids += [Grid(count, room, 64 * scale)] * (room >= count * 0.95 * had)
    return grids


def _poster(page: Page, width: float, height: float, columns: int, fullness: float) -> Plan:
    """At the largest scale that fits, or at a share of it."""
    old, room = page.frame.root.box, (width - 0.12 * min(width, height)) // 2 * 2
    zoom = 1.25 * math.sqrt(width * height / old.area)
    for _ in range(40):
        if _plan(page, Grid(columns, max(room, 1), 48 * page.scale, zoom), width, height).canvas.height <= height:
            break
        zoom *= 0.92
    return _plan(page, Grid(columns, max(room, 1), 48 * page.scale, zoom * fullness), width, height)


def _plan(page: Page, grid: Grid, width: float, height: float) -> Plan:
    old, zoom = page.frame.root.box, grid.zoom or 1
    reflow, scale = Reflow(old, page.scale, grid.most_gap, grid.zoom, page.messy), page.scale * zoom
    flowed, cost = [], 0.0
    for section in page.sections:
        pieces, awkward = _flowed(section, reflow, _span(page), grid, width)
        flowed.append(pieces)
        cost += awkward
    body = [p.box for s, own in zip(page.sections, flowed) for p in own if not s.bar and p.box.width < 0.99 * width]
    lean = width / 2 - Box.around(body).middle(0) if body else 0
    for section, pieces in zip(page.sections, flowed):  # What could not widen leaves its room on both sides.
        pieces[:] = [p if section.bar or p.box.width >= 0.99 * width else p.moved(round(lean), 0) for p in pieces]
    # Pinned layers need room of their own, at the end of the page that they keep to.
    reserved = [[0.0, 0.0] for _ in page.sections]
    for row in rows_of(page.pinned) if page.pinned else ():
        middle = bounds(row).middle(1)
        home = min(range(len(reserved)), key=lambda i: (page.sections[i].bottom <= middle, i))
        reserved[home][middle > old.middle(1)] += bounds(row).height + 24 * scale

    def heights(share: float) -> list[tuple[float, float]]:
        """Each section's height, and the room above its content."""
        found = []
        for section, pieces, (first, last) in zip(page.sections, flowed, reserved):
            if not pieces:
                bare = (section.bottom - section.top) * (
                    min(width / old.width, 1) ** 0.5 if not grid.zoom else 0.3 * zoom
                )
                found.append((max(math.ceil(bare), first + last), 0.0))
                continue
            box, least = bounds(section.groups), 0.06 * min(width, height) if grid.zoom else 24 * scale
            pads = [max(pad, 0) for pad in (box.top - section.top, section.bottom - box.bottom)]
            if not section.bar:
                pads = [
                    max(min(pad * share, 2 * grid.most_gap), least if grid.zoom else min(pad + 8, least))
                    for pad in pads
                ]
                pads = [pads[0] + first, max(pads[1], least) + last]
            found.append((math.ceil(depth_of(pieces) + round(pads[0]) + pads[1]), round(pads[0])))
        return found

    # A page that would fit but for its padding gives that up; one that must scroll anyway keeps it.
    fitting = (one for one in map(heights, (0,) if grid.zoom else (1, 0.5, 0)) if sum(h for h, _ in one) <= height)
    sized = next(fitting, heights(not grid.zoom))
    canvas = Box(0, 0, width, max(height, sum(h for h, _ in sized)))
    weights = [(not s.bar) * (s.bottom - s.top) * (1 if s.groups else 0.3) for s in page.sections]
    extras = [(canvas.height - sum(h for h, _ in sized)) * weight / sum(weights) for weight in weights]
    cuts: list[float] = [0, *(round(edge) for edge in accumulate(h + extra for (h, _), extra in zip(sized, extras)))]
    cuts[-1] = canvas.height
    bands = [
        Band(Box(0, top, width, bottom), moved(pieces, 0, top + above + extra * (0.5 if grid.zoom else 0.4)), one.bar)
        for one, pieces, (top, bottom), (_, above), extra in zip(page.sections, flowed, pairwise(cuts), sized, extras)
    ]
    was = [0, *(section.bottom for section in page.sections)]
    backdrops = [t for one in page.backdrops for t in carried(one, old, canvas, (was, cuts), one in page.shells)]
    pinned = [anchored(group, old, canvas) for group in page.pinned]
    return Plan(canvas, bands, backdrops, pinned, scale, cost + _cost(page, grid, bands, canvas, height))


def _flowed(section: Section, reflow: Reflow, span: Span, grid: Grid, width: float) -> tuple[list[Piece], float]:
    """Its pieces from a top of 0, and how awkwardly it had to be cut into columns."""
    old, groups = reflow.canvas, section.groups
    if not groups:
        return [], 0
    box = bounds(groups)
    if section.bar or (len(groups) == 1 and box.width >= 0.99 * old.width and not grid.zoom):
        margin = min(max(min(box.left, old.right - box.right), 0), 0.1 * old.width)
        own = min(margin * max(width / old.width, 1) ** 0.5, 0.06 * width) // 1
        return moved(reflow.flow(groups, (margin, old.right - margin), width - 2 * own), own, 0), 0
    heap = [[groups[index]] for index in reading_order(np.array([one.box for one in groups]))]
    rows, left = heap if reflow.messy else rows_of(groups), (width - grid.width) // 2
    tiled = any(isinstance(one, Tiles) and one.box.height > 0.6 * box.height for one in groups) and not grid.zoom
    if (count := min(grid.columns, len(rows))) == 1 or tiled:
        return moved(reflow.stack(rows, span, grid.width), left, 0), 0
    gutter: float = round(min(0.05 * grid.width, 64 * reflow.scale * (grid.zoom or 1)))
    runs, awkward = _cut(rows, count, old, reflow.scale)
    if grid.zoom:
        spans = [bounds([one for row in run for one in row])[0::2] for run in runs]
        shares = [max(right - start, 1) for start, right in spans]
        share = min((grid.width - gutter * (count - 1)) / sum(shares), grid.zoom)
        rooms = [max(one * share // 1, 1) for one in shares]
        gutter = min((grid.width - sum(rooms)) // (count - 1), 3 * gutter)
    else:
        spans, rooms = [span] * count, [(grid.width + gutter) // count - gutter] * count
    columns = [reflow.stack(run, own, room) for run, own, room in zip(runs, spans, rooms)]
    depth, left, pieces = max(map(depth_of, columns)), (width - sum(rooms) - gutter * (count - 1)) // 2, []
    centred = grid.zoom or any(not any(piece.group.font for piece in column) or len(column) == 1 for column in columns)
    for column, room in zip(columns, rooms):
        pieces += moved(column, left, (depth - depth_of(column)) / 2 * bool(centred))
        left += room + gutter
    return pieces, awkward + 1.5 * max(0.5 - min(map(depth_of, columns)) / max(depth, 1), 0)


def _cut(rows: list[list[Group]], count: int, canvas: Box, scale: float) -> tuple[list[list[list[Group]]], float]:
    """Runs of about equal height, parted at wide gaps and not after a heading, within a list or within a form."""
    boxes = [bounds(row) for row in rows]
    gaps, total = [b.top - a.bottom for a, b in pairwise(boxes)], max(boxes[-1].bottom - boxes[0].top, 1)
    alike = [abs(a.width - b.width) <= 1 for a, b in pairwise(boxes)]
    formed = [any(kind_of(one.layers, one.box, canvas, scale) == Kind.INPUT for one in row) for row in rows]
    headed = [all(one.only_text for one in row) for row in rows]
    strain = [1 - gap / max(*gaps, 1) + sum(bonds) for gap, *bonds in zip(gaps, alike, formed, headed)]
    places = sorted(sorted(range(1, len(rows)), key=lambda place: strain[place - 1])[:24])

    def cost(cuts: tuple[int, ...]) -> float:
        tallest = max(boxes[end - 1].bottom - boxes[start].top for start, end in pairwise((0, *cuts, len(rows))))
        return 3 * tallest / total + sum(strain[place - 1] for place in cuts)

    cuts = min(combinations(places, count - 1), key=cost)
    return [rows[start:end] for start, end in pairwise((0, *cuts, len(rows)))], sum(strain[at - 1] for at in cuts) * 0.8


def _cost(page: Page, grid: Grid, bands: list[Band], canvas: Box, height: float) -> float:
    """For width left unused, for growing taller than was asked, for long stretches and for shrinking."""
    pieces = [piece for band in bands if not band.bar for piece in band.pieces]
    if not pieces:
        return 0
    used, old = Box.around(piece.box for piece in pieces), page.frame.root.box
    unused = 4 * max(
        min(0.6, bounds([piece.group for piece in pieces]).width / old.width) - used.width / canvas.width, 0
    )
    if grid.zoom:
        return unused - 2 * math.log(sum(piece.box.area for piece in pieces) / canvas.area)
    growth = max((one.box.width / max(one.group.box.width, 1) for one in pieces if type(one.group) is Group), default=1)
    return unused + 2 * math.log(canvas.height / height) + 3 * math.log(max(growth / 1.8, 1))
