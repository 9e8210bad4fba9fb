"""A blind side-by-side of real designs and top suggestions: sheets for a judge, and a key to keep from them."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from layoutsmith.bridge.arranging import input_tile
from layoutsmith.bridge.engine import Engine
from layoutsmith.bridge.figma.files import select
from layoutsmith.bridge.figma.translate import to_frame
from layoutsmith.bridge.protocol import Options
from layoutsmith.core import render
from layoutsmith.core.changes import Placed
from layoutsmith.core.colour import WHITE
from layoutsmith.core.errors import Refusal
from layoutsmith.core.frame import Box, Layer, Role
from layoutsmith.core.generate.vocabulary import Topic
from layoutsmith.training.bench.trials import scattered
from layoutsmith.training.corpus import Record
from layoutsmith.training.drawing import layers_for
from layoutsmith.training.evaluation.report import Scores, Section
from layoutsmith.training.evaluation.sketches import sketches
from layoutsmith.training.screens.collection import Screen
from layoutsmith.training.screens.merit import outline
from layoutsmith.training.screens.prompts import prompt_for
from layoutsmith.training.screens.topics import SHOWCASE

PAIRS, ON_A_SHEET = 60, 6
Pair = tuple[str, render.Tile, render.Tile]
"""What was asked for, the real design, and ours."""


def _arranged(engine: Engine, records: Sequence[Record], count: int) -> Iterator[Pair]:
    """A refusal leaves the heap as it lies, and is judged so."""
    pages = [record for record in records if not re.search(SHOWCASE, record.key.lower())]
    for seed, snapshot in enumerate(map(select, sketches(pages, count, Random(0)))):
        heap = snapshot
        try:
            heap = scattered(snapshot, Random(seed))
            ours = engine.answer(heap, Options(mode="arrange", seed=seed)).tiles()[1]
        except Refusal:
            ours = input_tile(to_frame(heap)) if heap is not snapshot else render.Tile(100, 100, "", "")
        yield "", input_tile(to_frame(snapshot)), ours


def _generated(engine: Engine, screens: Sequence[Screen], count: int) -> Iterator[Pair]:
    """Styled screens that have a topic to ask for, each design once."""
    random = Random(0)
    able = [screen for screen in screens if screen.styled and screen.topic != Topic.OTHER]
    designs = list({outline(screen): screen for screen in random.sample(able, len(able))}.values())
    for seed, screen in enumerate(random.sample(designs, min(count, len(designs)))):
        canvas, fill = Box(0, 0, round(screen.width), round(screen.height)), screen.tree.look.fill or WHITE
        page = Layer("", "", Role.FRAME, canvas, fill=fill)
        real = render.draw_frame(Placed(page, canvas), new=layers_for(screen.elements, fill))
        prompt = prompt_for(screen, random).text
        yield (
            prompt,
            real,
            engine.answer(None, Options(size=canvas.size, prompt=prompt, seed=seed)).tiles()[0],
        )


def draw(section: Section, engine: Engine, records: Sequence[Record], screens: Sequence[Screen], count: int) -> None:
    key, folder = {}, section.folder / "blind"
    folder.mkdir(exist_ok=True)
    for mode, pairs in (
        ("arrange", _arranged(engine, records, count)),
        ("generate", _generated(engine, screens, count)),
    ):
        tiles, sides = [], Random(mode)
        for number, (prompt, real, ours) in enumerate(sorted(pairs, key=lambda p: p[1].height / p[1].width), 1):
            key[f"{mode} {number}"] = side = sides.choice("AB")
            first, second = (ours, real) if side == "A" else (real, ours)
            tiles += [replace(first, caption=f"{number} A  {prompt[:48]}"), replace(second, caption=f"{number} B")]
        for sheet, start in enumerate(range(0, len(tiles), 2 * ON_A_SHEET), 1):
            some = tiles[start : start + 2 * ON_A_SHEET]
            across = 6 if some[0].height > 1.3 * some[0].width else 4
            render.save(render.sheet(some, across), folder / f"{mode}-{sheet:02}.png")
    (section.folder / "blind-key.json").write_text(json.dumps(key))
    section.say(
        f"{len(key)} pairs await a judge in blind/. Score lines such as `arrange 7 B` or `same` with --verdicts."
    )


def score(section: Section, verdicts: Path) -> None:
    key, given = json.loads((section.folder / "blind-key.json").read_bytes()), dict[str, str]()
    for number, line in enumerate(verdicts.read_text(encoding="utf-8-sig").lower().splitlines(), 1):
        found = re.match(r"\W*(arrange|generate)\W+0*(\d+)\W+(a|b|same)\b", line)
        if line.strip() and (not found or f"{found[1]} {found[2]}" not in key):
            raise Refusal(
                "bad_data", f"Line {number} of {verdicts} is not a pair's mode and number, then A, B or same."
            )
        if found and given.setdefault(f"{found[1]} {found[2]}", found[3]) != found[3]:
            raise Refusal("bad_data", f"Line {number} of {verdicts} contradicts an earlier one.")
    if missing := [pair for pair in key if pair not in given]:
        raise Refusal("bad_data", f"{verdicts} has no verdict on {', '.join(missing[:5])}.")
    scores: Scores = defaultdict(list)
    for pair, ours in key.items():
        mode, better = pair.split()[0], given[pair] == ours.lower()
        scores[f"{mode}: ours is better"].append(better)
        scores[f"{mode}: ours is as good or better"].append(better or given[pair] == "same")
    section.means(scores)
