"""Resize, measured over every frame in a folder. The boxes are taken from the public reply."""

from collections import Counter
from pathlib import Path
from typing import cast

import numpy as np

from layoutsmith.bridge.arranging import Answer
from layoutsmith.bridge.engine import Engine
from layoutsmith.bridge.figma.translate import to_frame
from layoutsmith.bridge.protocol import Options, Suggestion
from layoutsmith.bridge.typed import FORMATS
from layoutsmith.core import render
from layoutsmith.core.errors import Refusal
from layoutsmith.core.frame import Frame
from layoutsmith.core.resize import checks
from layoutsmith.training.bench import audit
from layoutsmith.training.bench.frames import snapshots

FAULTS = ("outside", "crossed", "distorted", "unbalanced")
SCREEN_TEXTS = 4
"""A frame with this many texts is a screen, and goes to the screen sizes. The rest go to story and banner."""


def faults(frame: Frame, suggestion: Suggestion) -> set[str]:
    backgrounds = {str(node.id) for node in suggestion.nodes if node.kind == "background"}
    return checks.faults(frame, audit.boxes_after(frame, suggestion), backgrounds)


def formats_for(frame: Frame) -> list[str]:
    if len(frame.root.texts) < SCREEN_TEXTS:
        return ["story", "banner"]
    screens = sorted(
        ("phone", "tablet", "desktop"), key=lambda name: abs(np.log(FORMATS[name][0] / frame.root.box.width))
    )
    return screens[1:]


def run(engine: Engine, folder: Path, seeds: int, sheets: Path | None, verbose: bool) -> None:
    tallies: dict[str, Counter[str]] = {"Screens": Counter(), "Other frames": Counter()}
    tiles: list[render.Tile] = []
    for name, snapshot, seed in ((*one, seed) for one in snapshots(folder) for seed in range(seeds)):
        frame = to_frame(snapshot)
        tally = tallies["Screens" if len(frame.root.texts) >= SCREEN_TEXTS else "Other frames"]
        for size in formats_for(frame):
            tally["requests"] += 1
            try:
                answer = cast(Answer, engine.answer(snapshot, Options(sizes=[FORMATS[size]], seed=seed)))
            except Refusal as refusal:
                tally["refused"] += 1
                print(f"  {name}, {size}: {refusal.code}")
                continue
            for told, own in zip(answer.reply().suggestions, answer.suggestions):
                found = faults(frame, told)
                tally.update(["suggestions", *found, *["sound"] * (not found), *["modelled"] * own.modelled])
                if verbose and found:
                    print(f"  {name}, {size}, seed {seed}: {', '.join(sorted(found))}")
            if seed == 0 and tally is tallies["Screens"]:
                tiles += [*answer.tiles(), *[render.Tile(100, 1, "", "")] * (4 - len(answer.suggestions))]
    shares = ("sound", *FAULTS, "modelled")
    print(f"| Frames | Requests | Refused | Suggestions | {' | '.join(shares)} |\n{'|---' * (len(shares) + 4)}|")
    for name, tally in {**tallies, "All": sum(tallies.values(), Counter())}.items():
        cells = [tally[what] for what in ("requests", "refused", "suggestions")]
        print(
            f"| {name} |",
            *(f"{cell} |" for cell in cells),
            *(f"{tally[what] / max(cells[2], 1):.1%} |" for what in shares),
        )
    if sheets:
        sheets.mkdir(parents=True, exist_ok=True)
        render.save(render.sheet(tiles, 10), sheets / "resized.svg")
