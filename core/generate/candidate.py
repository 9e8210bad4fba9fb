"""One suggestion in the making: the trees that fill its regions so far."""

import math
from collections import Counter
from collections.abc import Sequence
from copy import copy, deepcopy
from dataclasses import replace

from layoutsmith.core import limits
from layoutsmith.core.colour import WHITE
from layoutsmith.core.composer.habits import unusualness
from layoutsmith.core.composer.model import Composer
from layoutsmith.core.composer.pen import Pen
from layoutsmith.core.composer.recitals import is_recited
from layoutsmith.core.exact.guides import count, unserved
from layoutsmith.core.frame import Box
from layoutsmith.core.generate import grid, judge, numbers, sequence
from layoutsmith.core.generate.copy import Writer
from layoutsmith.core.generate.elastic import Elastic
from layoutsmith.core.generate.element import HOLDERS, Element, Look, boxes_of
from layoutsmith.core.generate.fitting import fit
from layoutsmith.core.generate.guiding import Matching
from layoutsmith.core.generate.layers import choose_icons
from layoutsmith.core.generate.palette import palette_of
from layoutsmith.core.generate.regions import free_regions, is_last, worth
from layoutsmith.core.generate.site import Site
from layoutsmith.core.generate.styling import System, lead_pairs, paint
from layoutsmith.core.generate.tree import COLUMN, FILL, HUG, Part, Place
from layoutsmith.core.generate.vocabulary import Tone, Topic
from layoutsmith.core.layout import Kind, Lines

MOST_REGIONS, MOST_FOR_COUNTS = 3, 10
"""In one screenful."""
STATUS_BAR = 62
"""A region that starts lower than this gets no top bar."""
LEAST_AREA = 1600
"""Square pixels that an element needs, with its gaps."""
LIKELIHOOD, OFF_TOPIC, UNUSUAL, NUMBER_MISSED, RECITED, LEFT_EMPTY, WISH = 0.8, 2.0, 0.6, 3.0, 2.5, 12.0, 0.6
"""Weights against the written penalties. The first three are for a nat."""


class Candidate:
    def __init__(self, site: Site, draft: int, drafted: Sequence[Element], trust: float) -> None:
        """`draft` is the number of the draft that it follows, and `drafted` that draft's elements."""
        self.site, self.draft, self.drafted, self.trust = site, draft, drafted, trust
        self.roots: list[Part] = []
        self.screenful, self.frugal = 0, False
        self.most_rows = limits.NEW_ELEMENTS
        self.line = object()  # shared by its branches
        self.tried: list[Box] = []  # in this screenful
        self.writers: dict[int, Writer] = {}
        self.system, self.penalty = System(site.ask.width, site.ask.given, site.kit), 0.0

    @property
    def elements(self) -> list[Element]:
        return [element for root in self.roots for element in root.elements()]

    def kinship(self, other: "Candidate") -> float:
        """From 0 to 1. Branches of one opening are nearly one idea, and so are equal guesses at what a frame is for."""
        topics = {next((writer.topic for writer in one.writers.values()), None) for one in (self, other)}
        guessed = len(topics) == 1 and (self.site.implied or not self.site.ask.prompt)
        return max(judge.kinship(self.roots, other.roots), 0.89 * (self.line is other.line), 0.75 * guessed)

    @property
    def owed(self) -> dict[Kind, int]:
        """What the composer has still to make. Backgrounds come with the paint."""
        made = Counter(element.kind for element in self.elements)
        return {kind: wanted - made[kind] for kind, wanted in self.site.ask.counts.items() if kind != Kind.BACKGROUND}

    @property
    def missed(self) -> Lines:
        return unserved(boxes_of([*self.site.ask.given, *self.elements]), self.site.ask.guides)

    @property
    def broken(self) -> tuple[int, int]:
        """How many elements it lacks, and how many guides it misses."""
        backgrounds = max(self.site.ask.counts.get(Kind.BACKGROUND, 0) - len(self._apart), 0)
        return sum(self.owed.values()) + backgrounds, count(self.missed)

    @property
    def _apart(self) -> list[Part]:
        """The trees that have their regions to themselves, and so can take a background."""
        return [root for root in self.roots if sum(root.box.hits(other.box) for other in self.roots) == 1]

    def branch(self) -> "Candidate":
        """A copy that goes on to the next screenful."""
        twin = copy(self)
        twin.roots, twin.writers = [root.clone() for root in self.roots], dict(self.writers)
        twin.system = deepcopy(self.system, {id(self.system.kit): self.system.kit})
        twin.screenful, twin.tried = self.screenful + 1, []
        return twin

    def next_pen(self) -> Pen | None:
        """A pen for the screenful's best empty region, or None once no more is worth filling."""
        site, owed = self.site, self.owed
        window, regions = site.windows[self.screenful]
        made = [element for element in self.elements if window.contains(element.box)]
        final = self.screenful + 1 == len(site.windows)
        owing = final and any(owed.values())
        if len(self.tried) >= MOST_FOR_COUNTS or len(made) >= limits.NEW_ELEMENTS:
            return None
        # What was left empty in a region stays so, unless counts are still owed.
        used = [Box.around(e.box for e in root.elements()) for root in self.roots] if owing else self.tried
        regions = free_regions([Element(Kind.TEXT, box) for box in used], site.ask.canvas, regions)
        regions = [region for region in regions if region not in self.tried]
        if made and not owing:
            least = 0.15 * worth(self.tried[0]) if len(self.tried) < MOST_REGIONS else math.inf
            regions = [one for one in regions if worth(one) >= least or self._is_ruled(one)]
        if not regions:
            return None
        ruled = self._is_ruled(regions[0])
        self.tried.append(regions[0])
        ask = replace(site.seen_through(window, made), counts=owed)
        if regions[0].top > STATUS_BAR:
            ask = replace(ask, counts={Kind.TOOLBAR: 0, **owed})
        if self.screenful:
            ask = replace(ask, prompt="")
        return Pen(
            ask,
            regions[0].moved(0, -window.top),
            budget=min(limits.NEW_ELEMENTS - len(made), max(int(regions[0].area // LEAST_AREA), 2)),
            needed=ruled or (not made and (not self.roots or regions[0].area > 0.4 * window.area)),
            last=(final and (is_last(regions) or len(self.tried) > 1)) or sum(owed.values()) > limits.NEW_ELEMENTS,
            frugal=self.frugal,
            topics=self._topics(),
            firm=not site.implied,
            most_rows=self.most_rows,
        )

    def _is_ruled(self, region: Box) -> bool:
        """Whether a guide that nothing can reach yet runs through it, which says that content belongs there."""
        return any(
            region[axis] < at < region[axis + 2] and not any(r.box[axis] < at < r.box[axis + 2] for r in self.roots)
            for axis, line in enumerate(self.site.bare)
            for at in line
        )

    def _topics(self) -> frozenset[Topic]:
        if self.screenful in self.writers:
            return frozenset({self.writers[self.screenful].topic})
        if self.writers:
            return sequence.after([writer.topic for writer in self.writers.values()])
        return frozenset(Topic) if self.site.ask.prompt and not self.site.implied else sequence.OPENING

    def take(self, pen: Pen, likelihood: float) -> None:
        ask, tree, region = self.site.ask, pen.root, self.tried[-1]
        first = self.screenful not in self.writers
        headed = any(one.kind == Kind.TEXT and one.look.font >= 22 for one in pen.ask.given)
        said = [one.text for one in (*ask.given, *self.elements)]
        writer = self.writers.get(self.screenful) or Writer(pen.topic, headed, said)
        if region.top > STATUS_BAR:
            above = [one for one in pen.ask.given if one.box.bottom <= pen.region.top + 1]
            sequence.drop_second_header(tree, pen.region, above, pen.owed)
        self.system.regularise(tree, region.width)
        if self._on_picture(region) and tree.children:
            tree = _on_a_card(tree, pen)
        fitted = fit(tree, region, writer, [kind for kind, owed in pen.ask.counts.items() if owed])
        self.penalty += fitted.strain
        if fitted.root.children:
            self.writers[self.screenful] = fitted.writer
            self.roots.append(fitted.root)
            self.penalty += judge.faults(fitted.root, first and region.area > 0.45 * pen.ask.canvas.area)
            self.penalty -= LIKELIHOOD * likelihood * (1 if first else 0.15)
            self.penalty += OFF_TOPIC * pen.doubt * bool(pen.ask.prompt) * (1 if pen.firm else 0.2)

    def weigh(self, composer: Composer) -> None:
        """Add what counts against this screenful as a whole."""
        ask, window = self.site.ask, self.site.windows[self.screenful][0]
        roots = [root for root in self.roots if window.contains(root.box)]
        self.penalty += NUMBER_MISSED * numbers.misses(ask.prompt, roots) * (self.screenful == 0)
        made = Counter(element.kind for element in self.elements)
        self.penalty += WISH * sum(abs(made[kind] - wish) ** 0.5 for kind, wish in self.site.wished.items())
        self.penalty += RECITED * sum(is_recited(composer.known, root) for root in roots)
        if writer := self.writers.get(self.screenful):
            held = [one for one in (*ask.given, *self.elements) if one.box.hits(window)]
            self.penalty += UNUSUAL * unusualness(
                composer.habits, writer.topic, held, window, {*ask.counts, *self.site.wished}
            )
        else:
            self.penalty += LEFT_EMPTY * self.site.windows[self.screenful][1][0].area / window.area

    def _on_picture(self, region: Box) -> bool:
        surface = self.site.surface(region)
        return surface is not None and surface.kind == Kind.IMAGE

    @property
    def risks_legibility(self) -> bool:
        """Whether any of it lies straight on a given picture, where contrast is unknown."""
        return any(self._on_picture(root.box) and root.children[0].kind not in HOLDERS for root in self.roots)

    def match(self) -> Matching:
        """A first choice of edges for the guides. Nothing moves until `snap`."""
        return Matching(Elastic(self.roots), self.site.bare)

    def snap(self, elastic: Elastic) -> None:
        columns = self.site.columns
        # From the outside in, since what overhangs a margin pushes the rest along.
        middle = self.site.ask.width / 2
        for block in sorted(grid.blocks(self.roots, columns), key=lambda one: -abs(one.box.middle(0) - middle)):
            grid.seat(elastic, block, columns)
        elastic.settle()
        self.penalty += 0.12 * elastic.cost + 2 * len(grid.off_grid(self.roots, columns))

    def paint(self) -> None:
        site, ask = self.site, self.site.ask
        palette = palette_of(site.colour_behind(ask.canvas), ask.given, site.swatches, self.drafted)
        wanted = ask.counts.get(Kind.BACKGROUND)
        bare = not (ask.given or site.within) and site.fill == WHITE and len(self.roots) == len(site.windows)
        for root in self.roots:
            toned = root.tone in (Tone.TINT, Tone.DARK)
            if wanted is None:
                backed = (
                    bare and toned and root.box in dict(site.windows) and len(root.elements()) < limits.NEW_ELEMENTS
                )
            else:
                backed = wanted > 0 and root in self._apart
                wanted -= backed
            tinted = palette.fill(root.tone if toned else Tone.TINT) if backed else None
            lead_pairs(root)
            paint(root, palette, tinted or site.colour_behind(root.box))
            choose_icons(root)
            if tinted:
                root.kind, root.look = Kind.BACKGROUND, Look(fill=tinted)
            if site.kit.swatches or site.kit.components:
                site.kit.dress(root, site.colour_behind(root.box))


def _on_a_card(tree: Part, pen: Pen) -> Part:
    """Over a picture, words need a plain ground."""
    kind = next((kind for kind in (Kind.CARD, Kind.CONTAINER) if kind not in pen.owed), None)
    if kind is None or pen.budget <= pen.owed.total():
        return tree
    card = replace(tree, kind=kind, tone=Tone.LIGHT, size=(FILL, HUG), look=Look(radius=12))
    return Part(axis=COLUMN, children=[card], size=(FILL, FILL), padding=(16, 16), justify=Place.CENTER)
