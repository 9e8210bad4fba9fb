"""CoLay's table 6, on raw drafts given all four conditions: one guidance weight or several, and other runs."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np

from layoutsmith.core import weights
from layoutsmith.core.colay import sampler
from layoutsmith.core.colay.conditions import Condition
from layoutsmith.core.colay.denoiser import CoLay
from layoutsmith.core.generate.element import boxes_of
from layoutsmith.core.generate.pipeline import Models
from layoutsmith.training.evaluation import metrics
from layoutsmith.training.evaluation.generating import raw
from layoutsmith.training.evaluation.quality import REAL, Yardstick, halves
from layoutsmith.training.evaluation.report import Section
from layoutsmith.training.evaluation.requests import ask_of, total_counts
from layoutsmith.training.screens.collection import Screen
from layoutsmith.training.screens.whole import as_found, layout_of

EVERY = [True] * len(Condition)
SINGLE = (0.0, 1.0, 2.0)


def run(
    section: Section,
    models: Models,
    training: list[Screen],
    held_out: list[Screen],
    count: int,
    folders: Sequence[Path],
) -> None:
    posed, others = halves(held_out, count)
    yardstick, random = Yardstick.of(as_found, posed, others, training), Random(0)
    asks = [replace(ask_of(screen, EVERY, random, 0.25), styled=screen.styled) for screen in posed]

    def row(model: CoLay, guidance: Sequence[float]) -> dict[str, str]:
        made = list(zip(raw(model, asks, models.text, guidance), asks))
        scores = {
            "Layout FID": yardstick.layout_fid([layout_of(one, ask.width, ask.height) for one, ask in made]),
            "C-Usage": np.mean([metrics.count_usage(one, total_counts(ask)) for one, ask in made]),
            "G-Usage": np.mean([metrics.guide_usage_on_grid(boxes_of(one), a.guides, a.canvas) for one, a in made]),
            "Design distance": np.mean([metrics.design_distance(ask.given, one, ask.canvas) for one, ask in made]),
        }
        return {name: f"{score:.3f}" for name, score in scores.items()}

    searched = sampler.weights_for(models.colay, EVERY)
    rows = {REAL: {"Layout FID": f"{yardstick.layout_fid(yardstick.posed):.3f}"}}
    rows |= {f"One weight, {weight:g}": row(models.colay, [weight] * len(Condition)) for weight in SINGLE}
    rows[f"Searched weights, {searched}"] = row(models.colay, searched)
    for folder in folders:
        if (path := folder / "colay.safetensors").exists():
            rows[f"{folder.name}, one weight, 1"] = row(weights.load_colay(path), [1.0] * len(Condition))
    section.say(f"{len(posed)} drafts a row, against {len(others)} other real screens.")
    section.table(rows)
