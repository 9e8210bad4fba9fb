"""Resize, from a frame to suggestions: plan the sections, let the models arrange each, and rank."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from layoutsmith.core import promises
from layoutsmith.core.aims import Aim
from layoutsmith.core.briefing import brief_of
from layoutsmith.core.candidates import Sampling
from layoutsmith.core.changes import outcome
from layoutsmith.core.errors import Refusal
from layoutsmith.core.exact import guides
from layoutsmith.core.frame import Box
from layoutsmith.core.layout import Align, Domain, Flex, Floats, collisions, difference
from layoutsmith.core.pipeline import Suggestion
from layoutsmith.core.rank.choosing import Chooser
from layoutsmith.core.read.stages import Reading, Stage
from layoutsmith.core.read.units import Unit, reads_leftward
from layoutsmith.core.resize import checks
from layoutsmith.core.resize.plans import Band, Plan, plans_for
from layoutsmith.core.resize.sections import Page
from layoutsmith.core.resize.targets import Piece, Target, changes_of
from layoutsmith.core.studio import Studio

MOST_STAGES, CANDIDATES = 6, 200
FURTHER = 8
"""Options for each plan, in a second round."""
SAMENESS = 4.0
FAULTS = {
    "outside": "Some layers run out of their frames.",
    "crossed": "Some layers overlap.",
    "distorted": "A shape had to stretch.",
    "unbalanced": "The layers lie more to one side than the other.",
}
HEAD_START = 3.0
"""On a screen, the reflow keeps decisions of the designer's that the judge cannot see."""


@dataclass(frozen=True, eq=False)
class _Option:
    plan: Plan
    pieces: list[Piece]
    penalty: float = 0
    unmet: tuple[str, ...] = ()
    modelled: bool = True
    may_lean: bool = False  # a pin or a picture's subject may weigh down the other side

    @cached_property
    def boxes(self) -> Floats:
        """Of each moving layer, in one order for all plans."""
        own = [(layer.id, piece.box) for piece in self.pieces for layer in piece.group.layers]
        return np.array([box for _, box in sorted(own)]).reshape(-1, 4)


def reading_of(page: Page) -> Reading:
    root = page.frame.root
    return Reading(page.frame, (), page.backdrops, root.box, frozenset(), page.scale, page.domain, reads_leftward(root))


def resize(studio: Studio, page: Page, size: tuple[float, float], count: int = 4) -> list[Suggestion]:
    plans, options = plans_for(page, *size), list[_Option]()
    for plan in plans:
        options += _options(studio, page, plan, -(-count // len(plans)) + 2)
    if not options and page.domain != Domain.GRAPHIC:  # Pinned layers are in the way.
        taller = plans_for(page, size[0], round(1.6 * plans[0].canvas.height))
        options = [option for plan in taller for option in _options(studio, page, plan, count)]
    if not options:
        message = (
            f"“{page.frame.root.name}” does not fit {size[0]:g} x {size[1]:g} around its pinned layers. Unpin some."
        )
        raise Refusal("no_room", message)
    sound, faulty = _sifted(studio, page, options, size, count)
    if not sound:  # The sections are ranked one by one, and only the whole frame shows these faults.
        further = [option for plan in plans for option in _options(studio, page, plan, FURTHER)]
        sound, _ = _sifted(studio, page, further, size, count)
    return sound or faulty[:1]


def _sifted(
    studio: Studio, page: Page, options: list[_Option], size: tuple[float, float], count: int
) -> tuple[list[Suggestion], list[Suggestion]]:
    """The best sound options that differ from each other, and the faulty ones met on the way."""
    sound, faulty, nearest = list[Suggestion](), list[Suggestion](), dict.fromkeys(options, 1.0)
    while nearest and len(sound) < count:
        studio.checkpoint()
        best = min(nearest, key=lambda one: one.penalty + SAMENESS * max(1 - nearest[one] / 0.1, 0))
        suggestion, faults = _suggestion(page, best)
        (faulty if faults else sound).append(replace(suggestion, size=size))
        del nearest[best]
        if not faults:
            apart = {one: difference(one.boxes, best.boxes, min(size)) if best.pieces else 0 for one in nearest}
            nearest = {one: min(nearest[one], far) for one, far in apart.items() if far > 0.008}
    return sound, faulty


def drafted(studio: Studio, page: Page, size: tuple[float, float], count: int = 4) -> list[Suggestion]:
    """The raw drafts of the best plan."""
    plan = plans_for(page, *size)[0]
    samplings = {band: _sampling(studio, page, plan, band, count)[1] for band in _staged(page, plan)}
    found = []
    for index in range(count):
        boxes = {band: sampling.in_stage(sampling.draft)[index] for band, sampling in samplings.items()}
        pieces = [one for band in plan.bands for one in (_at(band, boxes[band]) if band in boxes else band.pieces)]
        found.append(Suggestion(_suggestion(page, _Option(plan, pieces))[0].placed, (promises.RAW,), True, size))
    return found


def _staged(page: Page, plan: Plan) -> list[Band]:
    """The sections that the models arrange."""
    least = 1 if page.domain == Domain.GRAPHIC or plan.pinned or any(page.frame.guides) else 2
    bands = (band for band in plan.bands if not band.bar and len(band.pieces) >= least)
    return sorted(bands, key=lambda band: -band.canvas.area)[:MOST_STAGES]


def _options(studio: Studio, page: Page, plan: Plan, count: int) -> Iterator[_Option]:
    staged, head_start = _staged(page, plan), 0 if page.domain == Domain.GRAPHIC or page.messy else HEAD_START
    batch = min(max(CANDIDATES // max(sum(len(band.pieces) + 2 for band in staged), 1), 4), 16)
    choosers = {band: _chooser(studio, page, plan, band, batch, head_start) for band in staged}
    may_lean = bool(plan.pinned) or any(chooser.judge.on_photo for chooser in choosers.values())
    for turn in range(count):
        studio.checkpoint()
        pieces = [piece for band in plan.bands if band not in choosers for piece in band.pieces]
        penalties, unmet, modelled = [], [], False
        for band, chooser in choosers.items():
            if (arrangement := chooser.best(chooser.brief, 1 + turn * head_start / 2)) is None:
                return
            chooser.take(arrangement)
            own = arrangement.boxes is chooser.brief.layout.boxes
            sides = np.zeros(len(band.pieces), int) if own else chooser.sides(arrangement.boxes)
            for piece, unit, side in zip(_at(band, arrangement.boxes), chooser.stage.units, sides):
                turned = unit.realignable and Align.ANY not in (side, unit.align) and side != unit.align
                pieces.append(
                    replace(piece, targets=(replace(piece.targets[0], align=Align(side)),)) if turned else piece
                )
            penalties.append(arrangement.penalty + head_start * own)
            unmet += promises.hard_to_read(chooser.judge, arrangement.boxes)
            modelled |= not own
        penalty = plan.cost + 0.3 * float(np.mean(penalties or [0])) + head_start / 2 * modelled
        yield _Option(plan, pieces, penalty, tuple(unmet), modelled, may_lean)


def _at(band: Band, boxes: Floats) -> list[Piece]:
    corners = (boxes[:, :2] + band.canvas[:2]).tolist()
    return [one.moved(left - one.box.left, top - one.box.top) for one, (left, top) in zip(band.pieces, corners)]


def _sampling(studio: Studio, page: Page, plan: Plan, band: Band, batch: int) -> tuple[Stage, Sampling]:
    """Some drafts start from the reflowed section, and some from noise."""
    obstacles = [piece for piece in plan.pinned if piece.box.hits(band.canvas, 0)]
    units = [_unit(page, one, False) for one in band.pieces] + [_unit(page, one, True) for one in obstacles]
    backdrops = [replace(page.frame.root, box=plan.canvas), *(replace(t.layer, box=t.box) for t in plan.backdrops)]
    stage = Stage(band.canvas, tuple(units), plan.scale, page.frame.root, None, tuple(backdrops), page.messy)
    brief = brief_of(stage, page.frame.guides, (), np.array(band.canvas[:2]))
    aim = None if page.messy else Aim.loosely(brief.layout.boxes)
    sampling = Sampling(studio, reading_of(page), stage, brief, batch, aim)
    for _ in sampling.drafting():
        studio.checkpoint()
    return stage, sampling


def _chooser(studio: Studio, page: Page, plan: Plan, band: Band, batch: int, head_start: float) -> Chooser:
    """The reflowed section competes with what the models made."""
    stage, sampling = _sampling(studio, page, plan, band, batch)
    brief = sampling.brief
    chooser = Chooser(stage, brief, sampling.set(), reads_leftward(page.frame.root), studio.ground(stage))
    blocked = collisions(brief.layout.boxes, 2)[brief.pinned][:, ~brief.pinned].any()
    chooser.taken, chooser.may_stay, chooser.head_start = [], not blocked, head_start
    chooser.judge.weights["reordered"] *= 1 + head_start
    return chooser


def _unit(page: Page, piece: Piece, fixed: bool) -> Unit:
    group = piece.group
    unit = Unit.of(group.layers, group.box, page.frame.root.box, page.scale, fixed)
    return replace(unit, box=piece.box, font=unit.font * piece.zoom, flex=Flex.FIXED, reshaped=True)


def _suggestion(page: Page, option: _Option) -> tuple[Suggestion, set[str]]:
    plan, frame = option.plan, page.frame
    pieces = [*option.pieces, *plan.pinned]
    targets = {one.layer.id: one for one in (*plan.backdrops, *(t for piece in pieces for t in piece.targets))}
    for shell in reversed(page.shells):
        held = [targets[layer.id].box.clipped(plan.canvas) for layer in shell.walk() if layer.id in targets]
        targets[shell.id] = Target(shell, Box.around(held or [Box(0, 0, 1, 1)]), loose=True)
    targets[frame.root.id] = Target(frame.root, plan.canvas, loose=True)
    placed = outcome(frame, changes_of(frame, targets.values()))

    after = {
        one.id: piece.box_of(one) for piece in placed.walk() if piece.children is None for one in piece.layer.walk()
    }
    after |= {piece.layer.id: piece.box for piece in placed.walk()}
    faults = checks.faults(frame, after, {one.id for one in page.backdrops}) - {"unbalanced" * option.may_lean}
    unmet = [*(FAULTS[fault] for fault in sorted(faults)), *option.unmet, *promises.shrunken(placed)]
    unmet += promises.bare_guides(guides.unserved(np.array([one.box for one in pieces]).reshape(-1, 4), frame.guides))
    for piece in plan.pinned:
        if frame.root.box.contains(piece.group.box) and not plan.canvas.contains(piece.box):
            unmet.append(f"“{piece.group.layers[0].name}” is pinned, and too large for this size.")
    opened = [target.layer for target in targets.values() if target.loose]
    if lost := [f"“{layer.name}”" for layer in opened if layer.flow or layer.sealed]:
        names = ", ".join(list(dict.fromkeys(lost))[:3]) + (" and others" if len(set(lost)) > 3 else "")
        unmet.append(f"In the new frame, {names} had to lose auto layout or be detached.")
    return Suggestion(placed, tuple(unmet), modelled=option.modelled), faults
