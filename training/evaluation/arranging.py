"""Arrange on held-out views, from a heap: the units' sizes and words are given, and no place or order."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

import numpy as np
import torch

from layoutsmith.bridge.engine import Engine
from layoutsmith.core import promises
from layoutsmith.core.candidates import Sampling
from layoutsmith.core.errors import Refusal
from layoutsmith.core.frame import Box, Frame, Layer, Role
from layoutsmith.core.layout import Align, Flex, Kind, Layout, sizes
from layoutsmith.core.pipeline import arrange, stage_brief
from layoutsmith.core.read.stages import Reading, Stage
from layoutsmith.core.read.units import Unit
from layoutsmith.core.studio import Studio
from layoutsmith.training.corpus import Record
from layoutsmith.training.drawing import Drawing
from layoutsmith.training.evaluation.quality import MOST_REFERENCES, Yardstick, diversity, halves
from layoutsmith.training.evaluation.report import Section
from layoutsmith.training.views import Page

FINISHED, UNDRAFTED = "Both, ranked: finished", "Typesetter alone, ranked"
View = tuple[Layout, list[Layer]]
"""With each unit as it is drawn, if its source has details."""


def studio_of(engine: Engine) -> Studio:
    return Studio(engine.models, engine.sequencer, torch.Generator())


def views_of(records: Sequence[Record], count: int) -> list[View]:
    """Of three units or more. A page gives a second one only when each has given one."""
    random, found = Random(0), dict[bytes, View]()
    for _ in range(8):
        for record in random.sample(list(records), len(records)):
            if len(found) < count and (cut := (page := Page(record)).cut(random)) and len(cut[0]) >= 3:
                drawing = Drawing(page) if record.details else None
                layers = [drawing.layer(group, drawing.ground(cut[2])) for group in cut[1]] if drawing else []
                found[cut[0].boxes.round().tobytes()] = cut[0], layers
    return list(found.values())


def _moved(layer: Layer, across: float, down: float, name: str) -> Layer:
    children = tuple(_moved(child, across, down, f"{name}/{n}") for n, child in enumerate(layer.children))
    return replace(layer, id=name, box=layer.box.moved(across, down), children=children)


def heap_of(view: View, random: Random) -> tuple[Reading, Layout]:
    """The view's units in a random order and at random places, and the true layout in that order."""
    order = random.sample(range(len(view[0])), len(view[0]))
    layout, units = view[0].take(order), []
    canvas = Box(0, 0, *np.ceil(layout.canvas).tolist())
    for number, size in enumerate(sizes(layout.boxes).tolist()):
        box = Box.at(*(random.uniform(0, room - length) // 1 for room, length in zip(canvas.size, size)), *size)
        drawn = view[1][order[number]] if view[1] else Layer("", "", Role.FRAME, box)
        layer = replace(_moved(drawn, box.left - drawn.box.left, box.top - drawn.box.top, str(number)), box=box)
        about = float(layout.fonts[number]), Align(layout.aligns[number]), int(layout.holds[number])
        units.append(Unit((layer,), box, Kind(layout.kinds[number]), False, Flex.FIXED, *about))
    root = Layer("root", "", Role.FRAME, canvas, tuple(unit.layers[0] for unit in units))
    stage = Stage(canvas, tuple(units), 1, root, messy=True, dumped=True)
    return Reading(Frame(root), (stage,), (), canvas, frozenset(), 1, layout.domain, False), layout


@torch.inference_mode()
def arranged(studio: Studio, view: View, seed: int) -> tuple[Layout, Layout, list[Layout]]:
    """One draft, that draft once set, and the ranked suggestions. A refusal counts as the unranked setting."""
    reading, true = heap_of(view, Random(seed))
    studio, stage = replace(studio, generator=torch.Generator().manual_seed(seed)), reading.stages[0]
    sampling = Sampling(studio, reading, stage, stage_brief(reading, stage), 1)
    *_, draft = sampling.drafting(sampling.steps(raw=True))
    setting = sampling.set().boxes[0]
    try:
        ranked = [promises.unit_boxes(reading, one.placed, list(stage.units)) for one in arrange(studio, reading)]
    except Refusal:
        ranked = [setting]
    return replace(true, boxes=draft[0]), replace(true, boxes=setting), [replace(true, boxes=one) for one in ranked]


def run(section: Section, studio: Studio, sets: Mapping[str, tuple[list[Record], list[Record]]], count: int) -> None:
    """`sets` are training and held-out records by source."""
    for source, (training, held_out) in sets.items():
        posed, others = halves(views_of(held_out, count + MOST_REFERENCES // 2), count)
        yardstick = Yardstick.of(lambda view: view[0], posed, others, views_of(training, 3000))
        both, alone = (
            [arranged(one, view, seed) for seed, view in enumerate(posed)] for one in (studio, replace(studio, trust=0))
        )
        systems = {
            "Raw drafts": [made[0] for made in both],
            "Typesetter alone": [made[1] for made in alone],
            "Both": [made[1] for made in both],
            UNDRAFTED: [made[2][0] for made in alone],
            FINISHED: [made[2][0] for made in both],
        }
        yardstick.gain(section, yardstick.report(section, source, systems), FINISHED, UNDRAFTED)
        section.say(f"Diversity of a request's finished suggestions: {diversity([made[2] for made in both]):.2f}.")
