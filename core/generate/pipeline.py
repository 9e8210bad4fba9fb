"""Generate, from a request to suggestions: draft, compose, fit, snap, rank, paint."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import torch
from torch import Tensor

from layoutsmith.core import promises
from layoutsmith.core.colay import sampler
from layoutsmith.core.colay.attributes import elements_of, rows_of
from layoutsmith.core.colay.conditions import Conditions
from layoutsmith.core.colay.denoiser import CoLay
from layoutsmith.core.colay.text import TextEncoder
from layoutsmith.core.composer.model import TRUST, Composer
from layoutsmith.core.errors import Refusal
from layoutsmith.core.frame import Layer
from layoutsmith.core.generate import grid, judge, numbers
from layoutsmith.core.generate.candidate import Candidate
from layoutsmith.core.generate.element import Element
from layoutsmith.core.generate.filling import filled
from layoutsmith.core.generate.guiding import Matching
from layoutsmith.core.generate.layers import block_of, layers_of, name_of
from layoutsmith.core.generate.palette import house_swatches
from layoutsmith.core.generate.site import Site
from layoutsmith.core.generate.tree import Part
from layoutsmith.core.threads import one_thread

CANDIDATES, FEW, ROUNDS, BRANCHES, REPAIR_SOLVES = 48, 32, 3, 8, 400
"""An empty screen needs fewer candidates. With 16, the later suggestions are visibly worse."""
HOPELESS = 1
"""When every suggestion misses more guides than this, a third round will not mend it."""
FIRM_TRUST = 0.85
"""For "more like this", where the draft is a suggestion that the designer chose."""
UNLIKE_DRAFTS = 4
SAME = 0.9
"""The likeness from which two suggestions are one idea."""


@dataclass(frozen=True)
class Models:
    colay: CoLay
    composer: Composer
    text: TextEncoder
    trust: float = TRUST  # 0 hides the drafts from the composer
    ranks: bool = True  # else the first candidates that keep the promises are taken
    accent: str | None = None  # a style's


@dataclass(frozen=True)
class Design:
    roots: list[Part]
    unmet: tuple[str, ...] = ()
    raw: bool = False

    @classmethod
    def drafted(cls, elements: Sequence[Element]) -> "Design":
        return cls([Part(one.kind, box=one.box, look=one.look) for one in elements], (promises.RAW,), raw=True)

    def layers(self) -> list[Layer]:
        """As they are drawn, with no frames that paint nothing."""
        return [layer for root in self.roots for layer in ([block_of(root)] if self.raw else layers_of(root))]

    @property
    def elements(self) -> list[Element]:
        return [element for root in self.roots for element in root.elements()]


@one_thread()
@torch.inference_mode()
def generate(
    models: Models,
    site: Site,
    count: int = 4,
    seed: int = 0,
    raw: bool = False,
    like: Sequence[Element] = (),
    on_preview: Callable[[list[Design], int], None] | None = None,
    checkpoint: Callable[[], None] = lambda: None,
) -> list[Design]:
    """`like` is a suggestion to stay near."""
    if not site.windows and not raw:
        raise _no_room()
    if accent := site.kit.accent or models.accent:
        site = replace(site, swatches=house_swatches(site.swatches, accent))
    window = site.windows[0][0] if site.windows else site.ask.canvas
    ask, generator = site.seen_through(window, []), torch.Generator().manual_seed(seed)

    def drafted(rows: Tensor) -> list[list[Element]]:
        return [[replace(e, box=e.box.moved(0, window.top)) for e in elements_of(one, ask)] for one in rows]

    words = models.text([ask.prompt])[0] if ask.prompt else None
    device = models.colay.places.device
    conditions = Conditions.of(
        [replace(ask, counts=site.wished or ask.counts)] * count, [words] * count, models.composer.text_width
    ).to(device)
    start = rows_of([site.seen_through(window, list(like)).given] * count, [ask] * count).to(device) if like else None
    for rows in sampler.drafts(models.colay, conditions, generator, like=start):
        checkpoint()
        if on_preview:
            on_preview([Design.drafted(draft) for draft in drafted(rows)], models.colay.preset.steps)
    drafts = drafted(rows)
    if raw:
        return [Design.drafted(draft) for draft in drafts]

    # Every other candidate takes only its colours from a draft. Four drafts alone give too few ideas.
    pool, trusts = list[Candidate](), (FIRM_TRUST,) * 2 if like else (models.trust, models.trust * (not models.ranks))
    bare: tuple[int, ...] = ()  # guides that each chosen candidate misses
    short = False  # of counts, by little enough that another round may mend it
    # Likelihood says nothing of how near a tree comes to guides, to a stated number or to another design.
    exacting = like or any(site.ask.guides) or site.columns or numbers.stated(ask.prompt)
    for attempt in range(1, 2 * ROUNDS + 1):
        races = attempt == 1 and models.ranks and not exacting
        few = races and not (site.ask.given or site.windows[1:])
        turns = (
            divmod(n, count) for n in range(max(FEW if few else CANDIDATES, 4 * count) if models.ranks else 4 * count)
        )
        fresh = [Candidate(site, n, like or drafts[n], trusts[turn % 2]) for turn, n in turns]
        if site.wished:  # Half keep to the wishes, and the rest are free.
            firm = replace(site, ask=replace(site.ask, counts=site.wished))
            for candidate in fresh[1::2]:
                candidate.site = firm
        for candidate in fresh[: len(fresh) // 2 * (attempt > 2 and short)]:
            candidate.frugal = True
        for candidate in fresh[len(fresh) // 4 :] if attempt > 1 and max(bare) else ():
            candidate.most_rows = 1  # The equal rows of a list can meet only two guides between them.
        for screenful in range(len(site.windows)):
            if screenful:
                fresh = [one.branch() for one in _leaders(fresh, count) for _ in range(BRANCHES)]
            fresh = filled(models.composer, fresh, words, rows, generator, checkpoint, races)
        fresh = [candidate for candidate in fresh if candidate.roots]
        if len(site.windows) > 1 and fresh and not (site.ask.counts or any(site.ask.guides)):
            fresh = _leaders(fresh, count)
        if like:
            wanted = judge.silhouette(like, site.ask.canvas)
            for candidate in fresh:
                near = judge.likeness(wanted, judge.silhouette(candidate.elements, site.ask.canvas))
                candidate.penalty += 5 * (1 - near) + 5 * (near > 0.97)
        elif models.trust and len(site.windows) == 1 and any(site.ask.counts.values()):
            _hold_to_drafts(fresh, drafts, site)
        for candidate in () if models.ranks else fresh:
            candidate.penalty = 0
        pool += _snapped(fresh, count, checkpoint)
        chosen = _choose(pool, count, 0.5 if like else 2.5)
        lacking, bare = zip(*[candidate.broken for candidate in chosen] or [(0, 0)])
        short = max(lacking) > 0 and min(lacking) <= 0.6 * sum(site.ask.counts.values())
        mendable = len(chosen) < count or (max(bare) > 0 and (attempt == 1 or min(bare) <= HOPELESS))
        if attempt >= (2 * ROUNDS if short else ROUNDS if mendable else 0):
            break
    if not chosen:
        raise _no_room()
    exact = [candidate for candidate in chosen if not candidate.broken[0]]
    return [_finished(candidate) for candidate in exact or chosen]


def _hold_to_drafts(candidates: list[Candidate], drafts: list[list[Element]], site: Site) -> None:
    """Mark down those that cover the frame unlike the drafts. The more is counted, the more the drafts know."""
    canvas, counted = site.ask.canvas, sum(site.ask.counts.values())
    wanted = np.mean([judge.silhouette(draft, canvas, 1) for draft in drafts], 0)
    apart = [
        np.abs(judge.silhouette([*site.ask.given, *one.elements], canvas, 1) - wanted).sum(0).mean()
        for one in candidates
    ]
    share = min(counted / float(np.median([len(one.elements) for one in candidates] or [1]).clip(1)), 1)
    for candidate, distance in zip(candidates, apart):
        candidate.penalty += UNLIKE_DRAFTS * share * distance


def _leaders(candidates: list[Candidate], count: int) -> list[Candidate]:
    """Those that go on to the next screenful: a varied few at first, and from then on the best branch of each."""
    if not candidates[0].screenful:
        return _choose(candidates, count, 2.5, final=False)
    return list({one.line: one for one in sorted(candidates, key=lambda one: -one.penalty)}.values())


def _snapped(candidates: list[Candidate], count: int, checkpoint: Callable[[], None]) -> list[Candidate]:
    """Snap the best ones, until there are a few more than needed that meet every guide."""
    if not candidates or not (any(candidates[0].site.ask.guides) or candidates[0].site.columns):
        return candidates
    matched: dict[Candidate, Matching] = {}
    for candidate in sorted(candidates, key=lambda one: (sum(one.owed.values()), one.penalty)):
        checkpoint()
        matched[candidate] = candidate.match()
        if sum(not one.bare for one in matched.values()) >= count + 3:
            break
    best = sorted(matched, key=lambda one: (sum(one.owed.values()), matched[one].bare))[: 2 * count + 2]
    for candidate in best:
        checkpoint()
        matched[candidate].repair(REPAIR_SOLVES)
        candidate.snap(matched[candidate].elastic)
    return best


def _choose(pool: list[Candidate], count: int, variety: float, final: bool = True) -> list[Candidate]:
    """Promises first, then merit, less how much a candidate resembles those already chosen."""
    shape = cache(lambda one: judge.silhouette(one.elements, one.site.ask.canvas))
    broken = {one: one.broken if final else (0, 0) for one in pool}
    # Likeness only adds to a cost, so it is measured only for whichever candidate would otherwise be next.
    nearest, compared, chosen = dict.fromkeys(pool, 0.0), dict.fromkeys(pool, 0), list[Candidate]()
    while nearest and len(chosen) < count:
        best = min(nearest, key=lambda one: (broken[one], one.penalty + variety * nearest[one] ** 2))
        if compared[best] == len(chosen):
            chosen.append(best)
            del nearest[best]
            continue
        other, compared[best] = chosen[compared[best]], compared[best] + 1
        nearest[best] = max(nearest[best], judge.likeness(shape(best), shape(other)), best.kinship(other))
        if nearest[best] >= SAME:
            del nearest[best]
    return chosen


def _finished(candidate: Candidate) -> Design:
    candidate.paint()
    counts, unmet = candidate.site.ask.counts, promises.bare_guides(candidate.missed)
    made = Counter(element.kind for element in candidate.elements)
    for kind, wanted in counts.items():
        if made[kind] < wanted:
            name = kind.name.lower().replace("_", " ")
            unmet.append(f"There was room for only {made[kind]} of the {wanted} {name} elements.")
    for part in grid.off_grid(candidate.roots, candidate.site.columns):
        unmet.append(f"“{name_of(part.elements()[0])}” does not sit on a grid column.")
    if candidate.risks_legibility:
        unmet.append("Some text lies on a picture, so check that it can be read.")
    return Design(candidate.roots, tuple(unmet))


def _no_room() -> Refusal:
    return Refusal("no_room", "There is no room for new layers. Pin only those to keep, or make the frame larger.")
