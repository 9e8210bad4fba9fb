"""The promises, measured over every frame in a folder of Figma JSON."""

from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import cast

from layoutsmith.bridge.arranging import Answer
from layoutsmith.bridge.engine import Engine
from layoutsmith.bridge.figma import files
from layoutsmith.bridge.figma.nodes import Snapshot
from layoutsmith.bridge.protocol import Options
from layoutsmith.core import render
from layoutsmith.core.errors import Refusal
from layoutsmith.core.exact.guides import off_columns
from layoutsmith.core.promises import unit_boxes
from layoutsmith.training.bench import audit, trials

TRIALS: dict[str, Callable[[Snapshot, Random], Snapshot]] = {
    "as saved": lambda snapshot, _: snapshot,
    "one pin": trials.pinned,
    "margin guides": lambda snapshot, random: trials.ruled(snapshot, random, anywhere=False),
    "guides anywhere": lambda snapshot, random: trials.ruled(snapshot, random, anywhere=True),
    "column grid": trials.gridded,
    "scattered": trials.scattered,
}
MEASURES = ("pins exact", "none lost", "no collision", "none outside", "different", "guides", "on columns")


def snapshots(folder: Path) -> Iterator[tuple[str, Snapshot]]:
    for path in sorted([*folder.glob("*.json"), *folder.glob("*.json.gz")]):
        document = files.read_json(path)
        for node in files.top_frames(document):
            yield f"{path.name.split('.')[0]} {node['id']}", files.select(node if "frame" not in document else document)


def measure(answer: Answer, pins: list[str]) -> Iterator[tuple[str, int, int]]:
    """(measure, passes, chances) for each suggestion."""
    reading, suggestions = answer.reading, answer.reply().suggestions
    frame, layers = reading.frame, audit.arranged(reading.frame, suggestions)
    states = [{layer.id: layer.box for layer in layers}, *(audit.boxes_after(frame, one) for one in suggestions)]
    outer = [u for stage in reading.stages if stage.anchor is frame.root for u in stage.units if not u.fixed]
    for number, (suggestion, internal) in enumerate(zip(suggestions, answer.suggestions), 1):
        found = audit.faults(frame, suggestion, pins)
        for name, fault in zip(MEASURES, ("moved", "lost", "collision", "outside")):
            yield name, fault not in found, 1
        others = states[:number] + states[number + 1 :]
        yield "different", all(audit.looks_different(frame, states[number], other, layers) for other in others), 1
        yield "guides", audit.guides_carried(frame, suggestion), sum(map(len, frame.guides))
        if frame.columns:
            astray = off_columns(unit_boxes(reading, internal.placed, outer), frame.columns)
            yield "on columns", int((~astray).sum()), len(astray)


def run(engine: Engine, folder: Path, seeds: int, sheets: Path | None, verbose: bool) -> None:
    """Print a table with a row for each trial, and draw the first seed's suggestions."""
    frames = list(snapshots(folder))
    print(f"{len(frames)} frames, {seeds} seeds\n\n| Trial | Four | Fewer | Refused | {' | '.join(MEASURES)} |")
    print("|---" * (len(MEASURES) + 4) + "|")
    reasons: Counter[str] = Counter()
    for trial, disturb in TRIALS.items():
        passes, chances, ends = Counter[str](), Counter[str](), Counter[str]()
        tiles: list[render.Tile] = []
        for name, snapshot, seed in ((*frame, seed) for frame in frames for seed in range(seeds)):
            try:
                posed = disturb(snapshot, Random(f"{name}/{seed}"))
                answer = cast(Answer, engine.answer(posed, Options(mode="arrange", seed=seed)))
            except Refusal as refusal:
                ends["refused"] += 1
                reasons[f"{trial}: {name.split()[0]}: {refusal.code}"] += 1
                continue
            ends["four" if len(answer.suggestions) == 4 else "fewer"] += 1
            missed = Counter({"fewer": 4 - len(answer.suggestions)})
            for what, passed, tried in measure(answer, posed.pins or []):
                passes[what] += passed
                chances[what] += tried
                missed[what] += tried - passed
            if verbose and +missed:
                print(f"  {name}, seed {seed}: {dict(+missed)}")
            if seed == 0:
                tiles += [*answer.tiles(), *[render.Tile(100, 1, "", "")] * (4 - len(answer.suggestions))]
        shares = [f"{passes[what] / chances[what]:.1%}" if chances[what] else "" for what in MEASURES]
        print(f"| {trial} | {ends['four']} | {ends['fewer']} | {ends['refused']} | {' | '.join(shares)} |", flush=True)
        if sheets:
            sheets.mkdir(parents=True, exist_ok=True)
            render.save(render.sheet(tiles, 10), sheets / f"{trial.replace(' ', '-')}.svg")
    print("\nRefusals:", *(f"  {count} x {reason}" for reason, count in reasons.items()), sep="\n")
