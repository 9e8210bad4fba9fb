"""`layoutsmith-train evaluate`: each figure with the number of cases behind it, and a sheet of unpicked results."""

from collections.abc import Collection
from pathlib import Path

import numpy as np

from layoutsmith.bridge.engine import Engine
from layoutsmith.bridge.protocol import Options
from layoutsmith.core import render
from layoutsmith.training.album.store import Album
from layoutsmith.training.evaluation import applications, conditions, copies, drafting, posters, prompting
from layoutsmith.training.harvest.sources import Packages
from layoutsmith.training.screens.collection import screens_of, usable

SHEETS = {
    "phone": ("login screen", "settings", "user profile", "photo gallery", "onboarding", "chat inbox"),
    "desktop": ("pricing, three tiers", "landing page", "analytics dashboard", "sign up", "blog", "contact us"),
}


def evaluate(
    engine: Engine, corpus: Path, parts: Collection[str], split: str, rounds: int, out: Path, data: Path | None
) -> None:
    if "sheets" in parts:
        out.mkdir(parents=True, exist_ok=True)
        for device, prompts in SHEETS.items():
            tiles = []
            for prompt in prompts:
                answer = engine.answer(None, Options(size=prompting.SIZES[device], prompt=prompt))
                tiles += [render.Tile(tile.width, tile.height, tile.body, prompt) for tile in answer.tiles()]
            render.save(render.sheet(tiles, 8 if device == "phone" else 4), out / f"generate-{device}.svg")
    if "prompts" in parts:
        scores, made = prompting.run(engine, split)
        _print(scores | copies.run(made, screens_of(corpus, "train")))
    if "enrico" in parts and data:
        _print(prompting.against_enrico(engine, data / "rico"))
    if "conditions" in parts:
        _print(conditions.run(engine, usable(screens_of(corpus, split)), rounds))


def evaluate_arrange(engine: Engine, album: Path, parts: Collection[str], split: str, seeds: int, out: Path) -> None:
    if "vlc" in parts:
        drafting.run(engine.models, engine.dual, Album.read(album), split, seeds)
    if "legibility" in parts:
        _print(posters.run(engine, split, Packages(out / "packages")))
    if "applications" in parts:
        applications.draw(engine, out)


def _print(scores: conditions.Scores) -> None:
    for name, values in sorted(scores.items()):
        print(f"{name:66} {np.mean(values):7.4f}  n={len(values)}", flush=True)
