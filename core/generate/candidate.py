"""One suggestion in the making: the trees that fill its regions so far."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from layoutsmith.core import limits
from layoutsmith.core.colour import WHITE
from layoutsmith.core.composer.habits import unusualness
from layoutsmith.core.composer.model import Composer
from layoutsmith.core.composer.pen import Pen
from layoutsmith.core.composer.recitals import is_recited
from layoutsmith.core.exact.guides import count, unserved
from layoutsmith.core.frame import Box
from layoutsmith.core.generate import grid, judge, numbers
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
LIKELIHOOD, OFF_TOPIC, UNUSUAL, NUMBER_MISSED, RECITED = 0.8, 2.0, 0.6, 3.0, 2.5
"""Weights against the written penalties. The first three are for a nat."""
UNPROMPTED = frozenset(Topic) - {Topic.OTHER, Topic.FOOTER, Topic.ERROR}
SECTIONS = frozenset(
    Topic[name] for name in ("FEATURES", "TESTIMONIALS", "PRICING", "FAQ", "TEAM", "FEED", "GALLERY", "CONTACT")
)
"""What may follow the first screenful of a long page."""


class Candidate:
    def __init__(self, site: Site, draft: int, drafted: Sequence[Element], trust: float) -> None:
        """`draft` is the number of the draft that it follows, and `drafted` that draft's elements."""
        self.site, self.draft, self.drafted, self.trust = site, draft, drafted, trust
        self.roots: list[Part] = []
        self.screenful, self.frugal = 0, False
        self.tried: list[Box] = []  # in this screenful
        self.writers: dict[int, Writer] = {}
        self.system, self.penalty = System(site.ask.width, site.ask.given), 0.0

    @property
    def elements(self) -> list[Element]:
        return [element for root in self.roots for element in root.elements()]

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

    def next_pen(self) -> Pen | None:
        """A pen for the best empty region, or None once no more is worth filling."""
        while self.screenful < len(self.site.windows):
            if pen := self._pen():
                return pen
            self.screenful, self.tried = self.screenful + 1, []
        return None

    def _pen(self) -> Pen | None:
        site, owed = self.site, self.owed
        window, regions = site.windows[self.screenful]
        made = [element for element in self.elements if window.contains(element.box)]
        final = self.screenful + 1 == len(site.windows)
        owing = final and any(owed.values())
        if len(self.tried) >= (MOST_FOR_COUNTS if owing else MOST_REGIONS) or len(made) >= limits.NEW_ELEMENTS:
            return None
        # What was left empty in a region stays so, unless counts are still owed.
        used = [Box.around(e.box for e in root.elements()) for root in self.roots] if owing else self.tried
        regions = free_regions([Element(Kind.TEXT, box) for box in used], site.ask.canvas, regions)
        regions = [region for region in regions if region not in self.tried]
        if not regions or (made and not owing and worth(regions[0]) < 0.15 * worth(self.tried[0])):
            return None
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
            needed=not made and (not self.roots or regions[0].area > 0.4 * window.area),
            last=(final and (is_last(regions) or len(self.tried) > 1)) or sum(owed.values()) > limits.NEW_ELEMENTS,
            frugal=self.frugal,
            topics=self._topics(),
        )

    def _topics(self) -> frozenset[Topic]:
        ask = self.site.ask
        if self.screenful in self.writers:
            return frozenset({self.writers[self.screenful].topic})
        if self.screenful:
            return SECTIONS - {writer.topic for writer in self.writers.values()} or SECTIONS
        return frozenset(Topic) if ask.prompt or ask.given or ask.counts else UNPROMPTED

    def take(self, pen: Pen, likelihood: float) -> None:
        ask, tree, region = self.site.ask, pen.root, self.tried[-1]
        first = self.screenful not in self.writers
        headed = any(one.kind == Kind.TEXT and one.look.font >= 22 for one in pen.ask.given)
        writer = self.writers.get(self.screenful) or Writer(pen.topic, headed, [one.text for one in ask.given])
        self.system.regularise(tree, region.width)
        if self._on_picture(region) and tree.children:
            tree = _on_a_card(tree, pen)
        fitted = fit(tree, region, writer, [kind for kind, owed in pen.ask.counts.items() if owed])
        self.penalty += fitted.strain
        if fitted.root.children:
            self.writers[self.screenful] = fitted.writer
            self.roots.append(fitted.root)
            self.penalty += judge.faults(fitted.root, first and region.area > 0.6 * pen.ask.canvas.area)
            self.penalty -= LIKELIHOOD * likelihood * (1 if first else 0.15)
            self.penalty += OFF_TOPIC * pen.doubt * bool(pen.ask.prompt)

    def weigh(self, composer: Composer) -> None:
        """Add what counts against it as a whole."""
        ask = self.site.ask
        self.penalty += NUMBER_MISSED * numbers.misses(ask.prompt, self.roots)
        self.penalty += RECITED * sum(is_recited(composer.known, root) for root in self.roots)
        for screenful, writer in self.writers.items():
            window = self.site.windows[screenful][0]
            held = [one for one in (*ask.given, *self.elements) if one.box.hits(window)]
            self.penalty += UNUSUAL * unusualness(composer.habits, writer.topic, held, window, ask.counts)

    def _on_picture(self, region: Box) -> bool:
        surface = self.site.surface(region)
        return surface is not None and surface.kind == Kind.IMAGE

    @property
    def risks_legibility(self) -> bool:
        """Whether any of it lies straight on a given picture, where contrast is unknown."""
        return any(self._on_picture(root.box) and root.children[0].kind not in HOLDERS for root in self.roots)

    def match(self) -> Matching:
        """A first choice of edges for the guides. Nothing moves until `snap`."""
        ask = self.site.ask
        return Matching(Elastic(self.roots), unserved(boxes_of(ask.given), ask.guides))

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


def _on_a_card(tree: Part, pen: Pen) -> Part:
    """Over a picture, words need a plain ground."""
    kind = next((kind for kind in (Kind.CARD, Kind.CONTAINER) if kind not in pen.owed), None)
    if kind is None or pen.budget <= pen.owed.total():
        return tree
    card = replace(tree, kind=kind, tone=Tone.LIGHT, size=(FILL, HUG), look=Look(radius=12))
    return Part(axis=COLUMN, children=[card], size=(FILL, FILL), padding=(16, 16), justify=Place.CENTER)
