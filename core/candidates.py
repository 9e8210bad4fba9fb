"""Running the models on a stage: drafts, then settings."""

from collections.abc import Callable, Iterator
from dataclasses import astuple, dataclass

import numpy as np
import torch

from layoutsmith.core.batch import Batch, pick
from layoutsmith.core.briefing import for_models, from_models, variations
from layoutsmith.core.layout import Brief, Floats, Ints
from layoutsmith.core.order import reading_order
from layoutsmith.core.read.stages import Reading, Stage
from layoutsmith.core.typesetter.decode import set_drafts
from layoutsmith.core.vlc.sampler import drafts
from layoutsmith.core.weights import Models


@dataclass(frozen=True)
class Candidates:
    boxes: Floats  # (B, N, 4) in the stage's pixels
    likelihood: Floats  # (B,)
    orders: Ints  # (B, N) each unit's place in the reading order
    unhinted: Ints  # (U, N) the orders that the denoiser chose with no hint

    def __add__(self, other: "Candidates") -> "Candidates":
        return Candidates(*(np.concatenate(pair) for pair in zip(astuple(self), astuple(other))))


class Sampling:
    def __init__(self, models: Models, reading: Reading, stage: Stage, brief: Brief, count: int) -> None:
        self.models, self.brief, self.space = models, brief, (stage.scale, reading.leftward)
        self.messy = stage.messy
        self.briefs = variations(for_models(brief, *self.space), stage, reading, count)
        self.batch = Batch.of(self.briefs).to(models.device)
        self.draft = self.batch.box

    def drafting(self, generator: torch.Generator) -> Iterator[Floats]:
        """The drafts (B, N, 4) after each step."""
        for self.draft in drafts(self.models.denoiser, self.batch, generator):  # noqa: B020
            yield from_models(self.brief, self.draft.cpu().numpy(), *self.space)

    def set(self, generator: torch.Generator, checkpoint: Callable[[], None]) -> Candidates:
        sequences = np.array(
            [_sequence(one, draft, self.messy) for one, draft in zip(self.briefs, self.draft.cpu().numpy())]
        )
        order = torch.from_numpy(sequences).to(self.draft.device)
        batch, draft = self.batch.reorder(order), pick(self.draft, order)
        setting = set_drafts(self.models.typesetter, batch, draft, generator, self.briefs[0].columns, checkpoint)
        orders = np.argsort(sequences)
        boxes = np.take_along_axis(setting.boxes.cpu().numpy(), orders[..., None], 1)
        unhinted = orders[[bool(one.hints.max() < 0) for one in self.briefs]]
        return Candidates(
            from_models(self.brief, boxes, *self.space), setting.likelihood.cpu().numpy(), orders, unhinted
        )


def _sequence(brief: Brief, draft: Floats, messy: bool) -> Ints:
    """The order in which to set the units: the draft's, except that hinted units keep to their hints."""
    order = np.array(reading_order(draft))
    if messy and brief.hints.max() < 0:
        # A family is set as one run, from wherever most of it was drafted.
        places, families = (
            np.argsort(order),
            np.where(brief.pinned, -1 - np.arange(len(order)), brief.layout.families()),
        )
        middles = np.nanmedian(np.where(families[:, None] == families, places, np.nan), 1)
        return np.lexsort((places, families, middles))
    hinted = brief.hints[order] >= 0
    order[hinted] = order[hinted][np.argsort(brief.hints[order[hinted]])]
    return order
