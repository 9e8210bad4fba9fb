"""Other screens that the same designer might have made: another frame, spacing, header or number of repeats."""

import math
from dataclasses import replace
from random import Random

from layoutsmith.core.frame import Box
from layoutsmith.core.generate.element import WORDED, line_height
from layoutsmith.core.generate.fitting import prune, shorten
from layoutsmith.core.generate.flex import is_rigid, natural
from layoutsmith.core.generate.tree import COLUMN, FILL, HUG, PUSH, ROW, Part, Place
from layoutsmith.core.generate.vocabulary import Tone, Topic
from layoutsmith.core.layout import Kind
from layoutsmith.training.screens.collection import STUDIES, Screen, trim
from layoutsmith.training.screens.parsing import covers, is_sidebar
from layoutsmith.training.screens.prompts import main_row
from layoutsmith.training.screens.spares import Spares, device_of

FRAMES = (
    ((360, 800), (375, 812), (390, 844), (393, 852), (412, 915), (430, 932), (375, 667)),
    ((768, 1024), (834, 1194), (820, 1180), (744, 1133), (1024, 768), (1024, 1366)),
    ((1280, 800), (1280, 720), (1440, 900), (1440, 1024), (1512, 982), (1194, 834), (1920, 1080)),
)
FLOWING = (
    Topic.LIST,
    Topic.MENU,
    Topic.SETTINGS,
    Topic.SEARCH,
    Topic.TABLE,
    Topic.DASHBOARD,
    Topic.CHAT,
    Topic.ARTICLE,
)
"""These start at the top of a frame that is too tall for them. The others sit in its middle."""
APP_ONLY = (Topic.LIST, Topic.SETTINGS, Topic.SEARCH, Topic.CHAT, Topic.ONBOARDING, Topic.PLAYER)
ALONE = (Topic.LOGIN, Topic.SIGNUP, Topic.RESET, Topic.ERROR, Topic.ONBOARDING)


def varied(screen: Screen, spares: Spares, random: Random, across: int = 0) -> tuple[Part, int, int]:
    """A tree, and the width and height of its frame. `across` is how many columns its main row must have."""
    tree, device = screen.tree.clone(), device_of(screen.width)
    study = screen.group == STUDIES
    if random.random() < (0.2 if study else 0.4):
        spares.exchange(tree, screen, random)
    moved = not screen.styled and random.random() < (0.3 if screen.topic in APP_ONLY else 0.03)
    device = random.choice((1, 2)) if moved else device
    if screen.styled and device == 2 and random.random() < 0.15 and not any(map(is_sidebar, tree.children)):
        device, width, height = 1, 1024, random.choice((768, 1366))
    else:
        width, height = random.choice(FRAMES[device])
    if random.random() < 0.2:
        width, height = round(width * _factor(random, 0.1)), round(height * _factor(random, 0.25))
    _jitter(tree, 1.4 if moved else width / screen.width, random)
    if (row := main_row(tree)) and (across or (device and random.random() < 0.25)):
        if row.size[0] > 0:
            row.resize(ROW, row.size[0] * row.times / max(across or row.times, row.times))
        row.times = across or min(max(row.times + random.choice((-1, 1)), 2), 4)
    if study:  # There are few, so they are varied more.
        _jitter(tree, 1, random)
        body = max(tree.walk(), key=lambda part: len(part.children) * (part.axis == COLUMN))
        spare = [part for part in body.children[1:-1] if not (part.counts()[Kind.INPUT] or part.counts()[Kind.BUTTON])]
        if len(body.children) > 4 and spare and random.random() < 0.3:
            body.children.remove(min(random.sample(spare, min(len(spare), 2)), key=lambda one: natural(one, COLUMN)))
        trim(tree)
        return tree, width, _fit_height(tree, height, screen, random)
    headed = bool(tree.children) and tree.children[0].kind == Kind.TOOLBAR
    if moved:
        _in_a_column(tree, headed, random.choice((480, 560, 640, 720)))
    flanked = any(is_sidebar(part) for child in tree.children for part in (child, *child.children))
    bare = not (screen.first and _opens_with_a_row(tree)) and screen.topic != Topic.FOOTER
    chance = 0.35 if headed else 0 if flanked or not bare else 0.2 if screen.topic in ALONE else 0.7
    if (
        device == 2
        and screen.topic in FLOWING
        and screen.topic != Topic.ARTICLE
        and not flanked
        and spares.sidebars
        and random.random() < 0.6
    ):
        tree = _beside(random.choice(spares.sidebars).clone(), tree)
    elif spares.headers[device] and random.random() < chance:
        tree = _under(random.choice(spares.headers[device]).clone(), tree, headed)
    trim(tree)
    return tree, width, _fit_height(tree, height, screen, random)


def nudged(screen: Screen, random: Random) -> tuple[Part, int, int]:
    """Like `varied`, but only its numbers change, and little."""
    tree, widening = screen.tree.clone(), _factor(random, 0.08)
    _jitter(tree, widening, random)
    for cover in covers(screen.elements, Box(0, 0, screen.width, screen.height))[:2]:
        # Counted, the panel behind everything is an element too.
        tree = Part(axis=COLUMN, size=(FILL, FILL), children=[replace(tree, kind=cover.kind)], tone=Tone.LIGHT)
    trim(tree)
    height = max(screen.height * _factor(random, 0.1), natural(tree, COLUMN))
    return tree, round(screen.width * widening), math.ceil(height)


def _opens_with_a_row(tree: Part) -> bool:
    while tree.axis == COLUMN and tree.children:
        tree = tree.children[0]
    return tree.axis == ROW and natural(tree, COLUMN) < 120


def _beside(sidebar: Part, tree: Part) -> Part:
    for part in tree.walk():
        part.padding = (min(part.padding[0], 32), part.padding[1])
    for block in tree.children if tree.axis == COLUMN else ():
        block.resize(ROW, FILL if block.size[0] > 800 else block.size[0])
    sidebar.gap, sidebar.place, sidebar.size = 0, Place.START, (sidebar.size[0], FILL)
    return replace(
        tree, axis=ROW, children=[sidebar, replace(tree, size=(FILL, FILL))], padding=(0, 0), justify=Place.START
    )


def _factor(random: Random, spread: float) -> float:
    return math.exp(random.uniform(-spread, spread))


def _jitter(tree: Part, widening: float, random: Random) -> None:
    spacing, type_, pictures, blocks = (_factor(random, spread) for spread in (0.25, 0.12, 0.2, 0.1))
    for part in list(tree.walk()):
        width, height = part.size
        if part.kind in WORDED:
            lines = round(height / line_height(part.look.font))
            part.look = replace(part.look, font=part.look.font * (type_ if part.look.font > 17 else 1))
            if part.kind == Kind.TEXT:
                height = max(lines + (lines > 2) * random.choice((-1, 0, 0)), 1) * line_height(part.look.font)
                width *= _factor(random, 0.25) if lines == 1 and width > 0 else 1
        if width > 160 and not is_rigid(part) and (part.children or part.kind != Kind.TEXT):
            width *= min(widening, 1.15) * blocks
        if part.kind == Kind.IMAGE and height > 128:
            height *= pictures * widening**0.5
        part.size = (width, height)
        part.gap, part.pitch = (gap * spacing if gap > 0 else gap for gap in (part.gap, part.pitch))
        part.padding = (part.padding[0] * (widening**2 if part.padding[0] > 48 else blocks), part.padding[1] * spacing)
        if part.axis == COLUMN:
            for child in part.children:
                child.times += random.choice((-1, 0, 0, 1)) if 2 < child.times < 12 else 0
            minor = [child for child in part.children[1:] if child.kind in (Kind.TEXT, Kind.DIVIDER, Kind.ICON)]
            if len(part.children) > 3 and minor and random.random() < 0.2:
                part.children.remove(random.choice(minor))
        elif len(part.children) == 2 and random.random() < 0.3 and all(map(_may_change_sides, part.children)):
            part.children.reverse()
            part.children[0].gap, part.children[1].gap = 0, part.children[0].gap
    prune(tree)


def _may_change_sides(part: Part) -> bool:
    return natural(part, COLUMN) > 200 and not is_sidebar(part)


def _in_a_column(tree: Part, headed: bool, width: float) -> None:
    """A phone's screen on a wider frame."""
    body = replace(tree, children=tree.children[headed:], size=(width, FILL), place=Place.CENTER, gap=32)
    if tree.axis == COLUMN and body.children:
        tree.children, tree.padding, tree.justify = [*tree.children[:headed], body], (0, 0), Place.START
        prune(tree)


def _under(header: Part, tree: Part, headed: bool) -> Part:
    if headed and tree.axis == COLUMN:
        tree.children[0] = header
        return tree
    if tree.axis == COLUMN and not any(tree.padding):
        tree.children.insert(0, header)
        tree.justify = Place.START
        return tree
    body = replace(tree, size=(FILL, FILL))
    return replace(tree, axis=COLUMN, children=[header, body], padding=(0, 0), justify=Place.START)


def _fit_height(tree: Part, height: int, screen: Screen, random: Random) -> int:
    """Shorten or lengthen its lists to the frame. A screen that is still too tall gets a taller frame."""
    while natural(tree, COLUMN) > height and shorten(tree, (), 2):
        pass
    lists = [
        c
        for p in tree.walk()
        if p.axis == COLUMN
        for c in p.children
        if c.times > 1 and natural(c, COLUMN) >= 40 and not c.counts()[Kind.INPUT]
    ]
    if lists and (run := max(lists, key=lambda one: one.times * natural(one, COLUMN))) and screen.width < 600:
        step = natural(run, COLUMN) + max(run.pitch, 0)
        more = min((height - natural(tree, COLUMN)) // step, (64 - tree.counts().total()) // run.counts().total())
        run.times = min(run.times + max(int(more * random.random() ** 0.3), 0), 12)
        trim(tree)
    spare = height - natural(tree, COLUMN)
    if (
        spare > 80
        and screen.group != STUDIES
        and (screen.styled or screen.topic in ALONE)
        and screen.topic not in FLOWING
        and tree.axis == COLUMN
        and tree.children
    ):
        body = max(tree.children, key=lambda child: natural(child, COLUMN))
        if any(tree.padding) and all(child.gap != PUSH for child in tree.children):
            tree.justify = Place.END if screen.topic == Topic.FOOTER else Place.CENTER
        elif body.axis == COLUMN and body.times == 1:
            for child in tree.children:
                child.resize(COLUMN, HUG if child.size[1] == FILL and child.children else child.size[1])
            body.justify, body.size = Place.CENTER, (body.size[0], FILL)
    return height if spare >= 0 else math.ceil(height - spare)
