"""Generate and its baselines on held-out screens, given each screen's size and the count of every kind on it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import torch

from layoutsmith.core import weights
from layoutsmith.core.colay import sampler
from layoutsmith.core.colay.attributes import elements_of
from layoutsmith.core.colay.conditions import Conditions
from layoutsmith.core.colay.denoiser import CoLay
from layoutsmith.core.colay.text import TextEncoder
from layoutsmith.core.generate.element import Ask, Element
from layoutsmith.core.generate.pipeline import Models, generate
from layoutsmith.core.generate.site import Site
from layoutsmith.core.layout import Floats, Kind, Layout
from layoutsmith.training.evaluation.cycle import NEIGHBOURS, cycle_similarity
from layoutsmith.training.evaluation.quality import REAL, Yardstick, diversity, halves
from layoutsmith.training.evaluation.report import Section
from layoutsmith.training.flow import BoxFlow
from layoutsmith.training.screens.collection import Screen
from layoutsmith.training.screens.prompts import prompt_for
from layoutsmith.training.screens.whole import as_found, layout_of

FINISHED, UNDRAFTED = "Both, ranked: finished", "Composer alone, ranked"


def counting(layout: Layout) -> Ask:
    counts = Counter(layout.kinds.tolist())
    return Ask(round(layout.width), round(layout.height), counts={kind: counts[kind] for kind in Kind})


@torch.inference_mode()
def raw(
    model: CoLay, asks: Sequence[Ask], text: TextEncoder | None = None, guidance: Sequence[float] | None = None
) -> list[list[Element]]:
    """A draft for each of these requests, which all have the same conditions."""
    generator, made = torch.Generator().manual_seed(0), list[list[Element]]()
    for start in range(0, len(asks), 32):
        some = asks[start : start + 32]
        words = text([ask.prompt for ask in some]) if text else [None] * len(some)
        conditions = Conditions.of(some, words, model.preset.text_width).to(model.places.device)
        *_, rows = sampler.drafts(model, conditions, generator, guidance)
        made += map(elements_of, rows, some)
    return made


def suggested(models: Models, asks: Sequence[Ask], count: int = 4) -> list[list[Layout]]:
    designs = (generate(models, Site(ask), count, seed) for seed, ask in enumerate(asks))
    return [[layout_of(one.elements, ask.width, ask.height) for one in some] for some, ask in zip(designs, asks)]


def _tops(answers: list[list[Layout]]) -> list[Layout]:
    return [some[0] for some in answers]


def _drafts(model: CoLay, screens: Sequence[Screen], asks: Sequence[Ask]) -> list[Layout]:
    """As in the paper, only the kinds that are there are named."""
    named = [replace(ask, counts=+Counter(ask.counts), styled=screen.styled) for ask, screen in zip(asks, screens)]
    return [layout_of(elements, ask.width, ask.height) for elements, ask in zip(raw(model, named), asks)]


def _others(folders: Sequence[Path], models: Models, screens: Sequence[Screen]) -> dict[str, list[Layout]]:
    """A row for what each run's folder holds."""
    real = list(map(as_found, screens))
    rows, asks = {}, list(map(counting, real))
    for folder in folders:
        if (path := folder / "flow.safetensors").exists():
            rows[f"{folder.name}: box flow"] = BoxFlow.load(path).sample(real, torch.Generator().manual_seed(0))
        elif (path := folder / "composer.safetensors").exists():
            colay = weights.load_colay(weights.locate("colay", folder))
            other = replace(models, colay=colay, composer=weights.load_composer(path))
            rows[f"{folder.name}: finished"] = _tops(suggested(other, asks))
        else:
            rows[f"{folder.name}: CoLay"] = _drafts(weights.load_colay(folder / "colay.safetensors"), screens, asks)
    return rows


def run(
    section: Section,
    models: Models,
    sets: Mapping[str, tuple[list[Screen], list[Screen]]],
    count: int,
    folders: Sequence[Path],
) -> None:
    """`sets` are training and held-out screens by source."""
    for source, (training, held_out) in sets.items():
        posed, others = halves(held_out, count)
        yardstick = Yardstick.of(as_found, posed, others, training)
        asks, blind = list(map(counting, yardstick.posed)), replace(models, trust=0)
        answers = suggested(models, asks)
        systems = {
            **_others(folders, models, posed),
            "Raw drafts": _drafts(models.colay, posed, asks),
            "Composer alone": _tops(suggested(replace(blind, ranks=False), asks, 1)),
            "Both": _tops(suggested(replace(models, ranks=False), asks, 1)),
            UNDRAFTED: _tops(suggested(blind, asks)),
            FINISHED: _tops(answers),
        }
        pixels = yardstick.report(section, source, systems)
        yardstick.gain(section, pixels, FINISHED, UNDRAFTED)
        yardstick.gain(section, pixels, "Both", "Composer alone")
        section.say(f"Diversity of a request's finished suggestions: {diversity(answers):.2f}.")
        _cycle(section, models, yardstick, pixels[REAL], posed[: max(count // 3, 2)], others)


def _cycle(
    section: Section, models: Models, yardstick: Yardstick, real: Floats, posed: list[Screen], others: list[Screen]
) -> None:
    def embedded(prompts: list[str]) -> Floats:
        return np.array([states.mean(0).numpy() for states in models.text(prompts)])

    random, neighbours = Random(0), min(NEIGHBOURS, max(len(others) // 10, 1))
    prompts, known = ([prompt_for(screen, random).text for screen in some] for some in (posed, others))
    asks = [Ask(round(screen.width), round(screen.height), prompt) for screen, prompt in zip(posed, prompts)]
    made, said, data = yardstick.pixels(_tops(suggested(models, asks))), embedded(prompts), embedded(known)
    rows = {}
    for name, seen in (("Real", real[: len(posed)]), ("Finished", made), ("The same, shuffled", np.roll(made, 1, 0))):
        scores = cycle_similarity(said, seen, data, yardstick.reference_pixels, neighbours)
        rows[name] = {column: f"{score:.3f}" for column, score in zip(("CycSim-P", "CycSim-L"), scores)}
    section.say(f"Given a prompt alone: {len(posed)} requests, and the nearest {neighbours} of {len(others)} screens.")
    section.table(rows)
