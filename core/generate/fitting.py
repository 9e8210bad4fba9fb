"""Fits a tree to its region: words that fit their boxes, and a height that fits the room."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from layoutsmith.core.frame import Box
from layoutsmith.core.generate.copy import Wording, Writer, share_widths
from layoutsmith.core.generate.flex import is_rigid, lay_out, natural
from layoutsmith.core.generate.roles import agree
from layoutsmith.core.generate.tree import COLUMN, FILL, HUG, ROW, Part
from layoutsmith.core.layout import Kind

SQUEEZES, CRUSHES, FOLDS = 5, 3, 6


@dataclass(frozen=True)
class Fitted:
    root: Part  # expanded and laid out
    wordings: list[Wording]
    writer: Writer  # having worded this tree
    strain: float  # how much had to be squeezed or left out


def fit(tree: Part, region: Box, writer: Writer, counted: Collection[Kind] = ()) -> Fitted:
    """Parts of `counted` kinds are the last to go. Changes `tree`."""
    strain, squeezes, folds = 0.0, 0, 0
    agree(tree, writer.topic)
    while True:
        prune(tree)
        root, own = tree.expanded(), writer.fork()
        wordings = _worded(root, region, own)
        broken = next((p for p in root.walk() if not _is_sound(p, wordings.get(p))), None)
        excess = natural(root, COLUMN) - region.height
        if not tree.children or (broken is None and excess <= 0):
            return Fitted(root, list(wordings.values()), own, strain)
        if broken is not None:
            strain += _relieve(tree, broken, counted)
            continue
        # Words change heights, so aim at the height that the tree as stated must lose.
        goal = natural(tree, COLUMN) - excess
        while tree.children and natural(tree, COLUMN) > goal:
            if natural(tree, COLUMN) - goal > 0.12 * region.height and shorten(tree, counted, 3):
                strain += 0.05
            elif squeezes < SQUEEZES:
                squeezes, strain = squeezes + 1, strain + 0.1
                _squeeze(tree, 12)
            elif shorten(tree, counted, 1):
                strain += 0.15
            elif counted and squeezes < SQUEEZES + CRUSHES and natural(tree, COLUMN) - goal < 0.3 * region.height:
                squeezes, strain = squeezes + 1, strain + 0.1  # A dense list is better than one set two abreast.
                _squeeze(tree, 4)
            elif folds < FOLDS and _fold(tree, counted):
                folds, strain = folds + 1, strain + 0.3
            else:
                strain += 0.3 * drop_last(tree, counted)


def _worded(root: Part, region: Box, writer: Writer) -> dict[Part, Wording]:
    lay_out(root, region)
    wordings = writer.wordings(root)
    for wording in wordings:
        part = wording.part
        wording.choose(part.box.width if wording.lines > 1 or part.size[0] == FILL else region.width)
    for _ in range(3):
        share_widths(wordings)
        _even_out(root)
        lay_out(root, region)
        tight = [wording for wording in wordings if not wording.fits]
        if not tight:
            break
        for wording in tight:
            wording.choose(wording.part.box.width)
    return {wording.part: wording for wording in wordings}


def _even_out(root: Part) -> None:
    """Copies get one size, however their words wrapped. Only a text may be as wide as its own words."""
    copies: dict[Part | None, list[Part]] = {}
    for part in reversed(list(root.walk())):
        copies.setdefault(part.model, []).append(part)
    for like in copies.values():
        for axis in (ROW, COLUMN) if len(like) > 1 else ():
            if like[0].size[axis] != FILL and (
                like[0].kind == Kind.TEXT if axis else like[0].children and like[0].kind
            ):
                length = max(natural(part, axis) for part in like)
                for part in like:
                    part.resize(axis, length)


def _is_sound(part: Part, wording: Wording | None) -> bool:
    if any(child.box.left < part.box.left or child.box.right > part.box.right for child in part.children):
        return False
    return wording.fits if wording else part.box.width >= 12 or part.kind is None


def _relieve(tree: Part, broken: Part, counted: Collection[Kind]) -> float:
    """Make room for a part that is too narrow: thin or stack the fullest row around it, or else leave it out."""
    parents = {child: part for part in tree.walk() for child in part.children}
    part, rows = broken.model or tree, []
    while part is not None:
        rows += [part] if part.axis == ROW and sum(child.times for child in part.children) > 1 else []
        part = parents.get(part)  # type: ignore[assignment]
    if not rows:
        lost = broken.model
        if lost in parents and lost:
            parents[lost].children.remove(lost)
        else:
            tree.children.pop()
        return 0.5
    row = max(reversed(rows), key=lambda row: sum(child.times for child in row.children))
    run = max(row.children, key=lambda child: child.times)
    if run.times > 2 and not any(kind in counted for kind in run.counts()):
        run.times -= 1
        return 0.15
    row.axis = COLUMN
    for child in row.children:
        child.gap, child.pitch = (min(max(gap, 8), 24) for gap in (child.gap, child.pitch))
    return 0.8


def _squeeze(tree: Part, least: float) -> None:
    def less(length: float, floor: float) -> float:
        return length if length <= floor else max(length * 0.8 // 4 * 4, floor)

    for part in tree.walk():
        part.padding = (part.padding[0], less(part.padding[1], least))
        if part.children or (part.kind in (Kind.IMAGE, Kind.INPUT) and part.size[0] != part.size[1]):
            part.resize(COLUMN, less(part.size[1], 24 + 4 * least))
        for child in part.children if part.axis == COLUMN else ():
            child.gap, child.pitch = less(child.gap, min(least, 8)), less(child.pitch, min(least, 8))


def shorten(tree: Part, counted: Collection[Kind], least: int) -> bool:
    """Take one row off the tallest list that has more than `least`."""
    lists = [child for part in tree.walk() if part.axis == COLUMN for child in part.children if child.times > least]
    lists = [one for one in lists if not any(kind in counted for kind in one.counts())]
    if lists:
        max(lists, key=lambda one: one.times * natural(one, COLUMN)).times -= 1
    return bool(lists)


def _fold(tree: Part, counted: Collection[Kind]) -> bool:
    """Set the tallest list of counted things two abreast."""
    lists = [(child, part) for part in tree.walk() if part.axis == COLUMN for child in part.children if child.times > 1]
    lists = [found for found in lists if any(kind in counted for kind in found[0].counts())]
    if not lists:
        return False
    run, parent = max(lists, key=lambda found: found[0].times * natural(found[0], COLUMN))
    cell = replace(run.clone(), times=2, gap=0, pitch=12)
    cell.resize(ROW, run.size[0] if is_rigid(run) else FILL)
    rows = Part(axis=ROW, children=[cell], times=run.times // 2, gap=run.gap, pitch=run.pitch, size=(FILL, HUG))
    index = parent.children.index(run)
    parent.children[index : index + 1] = [rows, *[replace(run, times=1, gap=run.pitch)] * (run.times % 2)]
    return True


def drop_last(tree: Part, counted: Collection[Kind] = ()) -> int:
    """Take out the last block of the tallest column, and return how many elements it held."""
    options: list[tuple[Part, Part]] = []
    part = tree
    while part.children:
        options += [(part, child) for child in part.children if part.axis == COLUMN or not child.children]
        part = max(reversed(part.children), key=lambda child: child.times * natural(child, COLUMN))
        if part.times > 1 and options:
            break
    whole = tree.counts().total()

    def loss(option: tuple[Part, Part]) -> tuple[bool, bool, bool]:
        parent, child = option
        held = child.counts()
        return any(kind in counted for kind in held), held.total() > whole / 2, child is not parent.children[-1]

    parent, child = min(reversed(options), key=loss)
    child.times -= 1
    if not child.times:
        parent.children.remove(child)
    prune(tree)
    return child.counts().total()


def prune(tree: Part) -> None:
    """Take out groups that hold nothing."""
    for child in tree.children:
        prune(child)
    tree.children = [child for child in tree.children if child.kind is not None or child.children]
    if tree.children:
        tree.children[0].gap = 0
