"""The box flow on PubLayNet's pages, with their classes given."""

from pathlib import Path

import numpy as np
import torch

from layoutsmith.core.layout import Layout
from layoutsmith.core.precision import quicken
from layoutsmith.training.evaluation import fid
from layoutsmith.training.evaluation.quality import Yardstick, halves
from layoutsmith.training.evaluation.report import Section
from layoutsmith.training.flow import BoxFlow

CANDIDATES, STEPS = 8, 12


def typical(candidates: list[Layout]) -> Layout:
    """The one that agrees most with the rest."""
    return candidates[int(np.argmax([sum(fid.matched_iou(a, b) for b in candidates) for a in candidates]))]


def run(section: Section, weights: Path, training: list[Layout], held_out: list[Layout], count: int) -> None:
    """Max IoU rises with the number of pages to pair, so as in the papers it is also taken over the whole split."""
    model, generator = BoxFlow.load(weights), torch.Generator().manual_seed(0)
    quicken(model.stack)
    drawn = zip(*(model.sample(held_out, generator, STEPS) for _ in range(CANDIDATES)))
    first, chosen = zip(*((some[0], typical(list(some))) for some in drawn))
    systems = {"One sample": first, f"Most typical of {CANDIDATES}": chosen}
    posed, others = halves(range(len(held_out)), count)
    yardstick = Yardstick([held_out[i] for i in posed], [held_out[i] for i in others], training)
    yardstick.report(section, "publaynet", {name: [made[i] for i in posed] for name, made in systems.items()})
    section.say(f"Over all {len(held_out)} pages:")
    ious = {
        name: fid.max_iou(made, held_out)
        for name, made in {"Training pages": training[: len(held_out)], **systems}.items()
    }
    section.table({name: {"Max IoU": f"{iou:.3f}", "Paired": f"{share:.0%}"} for name, (iou, share) in ious.items()})
