"""Having the composer fill a round of candidates, a region at a time."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace

import torch
from torch import Tensor

from layoutsmith.core.colay.conditions import Conditions
from layoutsmith.core.composer.decode import compose
from layoutsmith.core.composer.model import Commission, Composer
from layoutsmith.core.composer.pen import Pen
from layoutsmith.core.composer.race import Race
from layoutsmith.core.generate.candidate import Candidate

FINISHING, FINISHING_BRANCHES = 0.56, 0.375


def filled(
    composer: Composer,
    candidates: list[Candidate],
    words: Tensor | None,
    drafts: Tensor,
    generator: torch.Generator,
    checkpoint: Callable[[], None],
    races: bool,
) -> list[Candidate]:
    """Compose each candidate's best empty region. The better half go on, until none has a region worth filling.

    With `races`, the first trees race each other, and only those that finish are returned.
    """
    alive, most = candidates, len(candidates) // 2
    while working := {candidate: pen for candidate in candidates if (pen := candidate.next_pen())}:
        if len(working) > most and any(one.roots and not one.screenful for one in working):
            dropped = sorted(working, key=lambda one: (not one.roots, one.penalty + 0.3 * one.broken[0]))[most:]
            working = {candidate: pen for candidate, pen in working.items() if candidate not in dropped}
            alive = [candidate for candidate in alive if candidate not in dropped]
        told = _posed(working, words, drafts, composer.text_width)
        likelihoods = compose(composer, *told, generator, checkpoint, _races(working) if races else ())
        for candidate, pen in working.items():
            checkpoint()
            if pen in likelihoods:
                candidate.take(pen, likelihoods[pen])
            else:
                alive = [one for one in alive if one is not candidate]
        candidates, races = [one for one in alive if one in working], False
    for candidate in alive:
        candidate.weigh(composer)
    return alive


def _races(working: Mapping[Candidate, Pen]) -> list[Race]:
    """Only like races like: those with the same counts at first, and from then on the branches of one opening."""
    fields, later = defaultdict[object, list[Pen]](list), any(one.screenful for one in working)
    for one, pen in working.items():
        fields[one.line if later else id(one.site)].append(pen)
    return [Race(pens, FINISHING_BRANCHES if later else FINISHING) for pens in fields.values()]


def _posed(
    working: Mapping[Candidate, Pen], words: Tensor | None, drafts: Tensor, text_width: int
) -> tuple[Conditions, Commission, dict[Pen, int]]:
    """What the composer is told, and each pen's row of it. Empty candidates that follow one draft share a row."""
    cases = [
        one if one.roots else (id(one.site), one.trust and (one.draft, one.trust), pen.region, pen.last)
        for one, pen in working.items()
    ]
    posed = dict(zip(cases, working))
    pens = [working[one] for one in posed.values()]
    prompts = [words if pen.ask.prompt else None for pen in pens]
    conditions = Conditions.of([pen.ask for pen in pens], prompts, text_width).to(drafts.device)
    job = Commission.of([pen.region for pen in pens], [pen.last for pen in pens], conditions)
    trusts = job.trust.new_tensor([[0 if one.screenful else one.trust] for one in posed.values()])
    job = replace(job, draft=drafts[[one.draft for one in posed.values()]], trust=trusts)
    return conditions, job, dict(zip(working.values(), map(list(posed).index, cases)))
