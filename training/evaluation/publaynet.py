"""The box flow on PubLayNet's pages, with their classes given."""

from pathlib import Path

import numpy as np
import torch

from layoutsmith.core.layout import Layout
from layoutsmith.training.evaluation import fid
from layoutsmith.training.evaluation.quality import Yardstick, halves
from layoutsmith.training.evaluation.report import Section
from layoutsmith.training.flow import BoxFlow

CANDIDATES, STEPS = 8, 12
PAGES_A_REQUEST = 10
"""Max IoU is cheap, and rises with the number of pages to pair, so it is also taken over this many times as many."""


def typical(candidates: list[Layout]) -> Layout:
    """The one that agrees most with the rest."""
    return candidates[int(np.argmax([sum(fid.matched_iou(a, b) for b in candidates) for a in candidates]))]


def run(section: Section, weights: Path, training: list[Layout], held_out: list[Layout], count: int) -> None:
    model, generator = BoxFlow.load(weights), torch.Generator().manual_seed(0)
    posed, others = halves(held_out, count * PAGES_A_REQUEST)
    drawn = list(zip(*(model.sample(posed, generator, STEPS) for _ in range(CANDIDATES))))
    systems = {
        "One sample": [some[0] for some in drawn],
        f"Most typical of {CANDIDATES}": [typical(list(some)) for some in drawn],
    }
    yardstick = Yardstick(*halves(held_out, count), training)
    few = {name: made[: len(yardstick.posed)] for name, made in systems.items()}
    yardstick.report(section, "publaynet", few)
    iou, share = fid.max_iou(others, posed)
    section.say(f"Over {len(posed)} pages. Other real pages score {iou:.3f}, on the {share:.0%} that have a partner.")
    section.table({name: {"Max IoU": f"{fid.max_iou(made, posed)[0]:.3f}"} for name, made in systems.items()})
