"""The `layoutsmith-train` command."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import fields, replace
from itertools import chain
from pathlib import Path
from typing import Any

from layoutsmith.core.errors import Refusal
from layoutsmith.training import corpus, plan
from layoutsmith.training.readers import graphic, publaynet, rico, web
from layoutsmith.training.recipe import ARRANGING, RECIPES, Recipe, recipe_of

READERS = {"rico": rico.read, "web": web.read, "graphic": graphic.read, "publaynet": publaynet.read}
SHIPPED_SOURCES = ("rico", "web", "graphic")
USUAL_PARTS = ("sheets", "generate", "arrange", "prompts", "enrico", "conditions")
OTHER_PARTS = ("steering", "publaynet", "blind", "tuning", "vlc", "legibility", "applications")


def harvest(arguments: argparse.Namespace) -> None:
    from layoutsmith.training.harvest import browser, sources

    table = arguments.folder / "npm_sources.tsv"
    packages = sources.Packages(arguments.out / "packages", arguments.folder / "cdn_map.tsv")
    pages = sources.of_templates(table, packages) if table.exists() else sources.of_folder(arguments.folder)
    failures = browser.harvest(pages, packages, arguments.out, arguments.workers)
    print(f"{arguments.out} holds {len(pages) - failures} of {len(pages)} pages.")


def pack(arguments: argparse.Namespace) -> None:
    wanted = arguments.only or SHIPPED_SOURCES
    present = [name for name in wanted if (arguments.data / name).is_dir()]
    harvested = {record.key: record for folder in arguments.harvest for record in web.read_harvest(folder)}
    if not present and not harvested:
        raise Refusal("bad_data", f"{arguments.data} has none of the folders {', '.join(wanted)}.")
    stored = (record for name in present for record in READERS[name](arguments.data / name))
    records = corpus.without_leaks([*harvested.values(), *(one for one in stored if one.key not in harvested)])
    extra = {}
    if arguments.text_model:
        from layoutsmith.core.colay.presets import PRESETS
        from layoutsmith.training import text_model

        extra = text_model.packed(PRESETS["compact"].text_model)
    corpus.write(records, arguments.out, extra)
    _report(records, arguments.out)


def album(arguments: argparse.Namespace) -> None:
    from layoutsmith.core.vision import encoder
    from layoutsmith.training.album import making, pages, slides, stories

    designs: list[Iterable[making.Design]] = [pages.read(folder) for folder in arguments.harvest]
    for name, read in (("web-stories.tar.xz", stories.read), ("slidescarnival.tar.xz", slides.read)):
        designs += [read(path)] if (path := arguments.data / "graphic" / name).exists() else []
    name = {"dino": encoder.DINO, "clip": encoder.CLIP}.get(arguments.encoder, arguments.encoder)
    made = making.make(chain(*designs), encoder.PictureEncoder(name), arguments.side)
    made.write(arguments.out)
    _report(made.views, arguments.out)


def _report(entries: Iterable[Any], out: Path) -> None:
    for (source, split), count in sorted(Counter((one.source, one.split) for one in entries).items()):
        print(f"{source:8} {split:11} {count:6}")
    print(f"Wrote {out} ({out.stat().st_size / 1e6:.1f} MB).")


def fit(arguments: argparse.Namespace) -> None:
    asked = {one.name: value for one in fields(Recipe) if (value := getattr(arguments, one.name)) is not None}
    runs = plan.read(arguments.config, asked) if arguments.config else {"": plan.Run(recipe_of(asked))}
    if arguments.config and arguments.model:
        if arguments.model not in runs:
            raise Refusal("bad_run", f"{arguments.config} has no table [{arguments.model}].")
        runs = {"": runs[arguments.model]}
    if len(runs) > 1:
        plan.carry_out(runs, arguments.corpus, arguments.out or Path("runs/all"), arguments.minutes)
        return
    from layoutsmith.training.fit import fit

    (run,) = runs.values()
    usual = Path("runs/arrange" if run.recipe.model in ARRANGING else "runs/generate")
    fit(arguments.corpus, arguments.out or usual, run.recipe, arguments.minutes, arguments.workers or run.workers)


def tune(arguments: argparse.Namespace) -> None:
    from layoutsmith.training.tuning.tune import tune

    if not 0 < arguments.minutes < float("inf"):
        raise Refusal("bad_request", "--minutes must be above 0.")
    if not tune(arguments.frames, arguments.name, arguments.minutes, arguments.replace):
        raise Refusal("no_gain", "No model beat the base on the held-out frames, so nothing was kept. Try more frames.")


def caption(arguments: argparse.Namespace) -> None:
    from layoutsmith.training.screens import captions
    from layoutsmith.training.screens.collection import screens_of

    answer = captions.language_model(arguments.model, arguments.tokens)
    count = captions.caption(screens_of(arguments.corpus, "train"), answer, arguments.out, arguments.most)
    print(f"Added {count} screens to {arguments.out}.")


def guidance(arguments: argparse.Namespace) -> None:
    from layoutsmith.training.guidance import search

    search(arguments.corpus, arguments.out, arguments.screens)


def evaluate(arguments: argparse.Namespace) -> None:
    from layoutsmith.bridge.engine import Engine
    from layoutsmith.training.evaluation.parts import SETS, Evaluation

    if arguments.n < 4:
        raise Refusal("bad_request", "-n must be at least 4.")
    engine = Engine(arguments.weights)
    if arguments.no_drafts:
        engine.generators = replace(engine.generators, trust=0)
    asked = arguments.split, arguments.n, arguments.rounds, tuple(arguments.set or SETS), arguments.compare
    evaluation = Evaluation(engine, arguments.corpus, *asked, arguments.album, arguments.data, arguments.verdicts)
    usual = [part for part in USUAL_PARTS if part != "enrico" or arguments.data]
    for part in arguments.only or (["blind"] if arguments.verdicts else usual):
        evaluation.run(part, arguments.out)
    print(f"The report is {arguments.out / 'report.md'}.")


def bench(arguments: argparse.Namespace) -> None:
    from layoutsmith.bridge.engine import Engine
    from layoutsmith.training.bench import frames, resizing, speed, targets

    if arguments.frames:
        run = resizing.run if arguments.mode == "resize" else frames.run
        run(Engine(arguments.weights), arguments.frames, arguments.seeds, arguments.sheets, arguments.verbose)
    elif arguments.mode == "resize":
        raise Refusal("bad_data", "--mode resize checks real frames. Give --frames.")
    elif arguments.mode == "targets":
        targets.run(Engine())
    else:
        speed.run(Engine(), arguments.mode)


def parser() -> argparse.ArgumentParser:
    root = argparse.ArgumentParser(prog="layoutsmith-train", description="Train and measure Layoutsmith's models.")
    commands = root.add_subparsers(required=True, metavar="COMMAND")

    command = commands.add_parser("harvest", help="render web pages, and keep their layouts, styles and pixels")
    command.add_argument("folder", type=Path, help="a folder of HTML, or one with an npm_sources.tsv")
    command.add_argument("--out", type=Path, default=Path("runs/harvest"))
    command.add_argument("--workers", type=int, default=3, help="pages rendered at once")
    command.set_defaults(run=harvest)

    command = commands.add_parser("pack", help="read the data sets into one corpus file")
    command.add_argument("data", type=Path, help="a folder with rico/, web/ or graphic/ in it")
    command.add_argument("--harvest", type=Path, action="append", default=[], metavar="DIR", help="add these pages")
    command.add_argument("--text-model", action="store_true", help="add the prompt encoder, to train offline")
    command.add_argument("--only", action="append", choices=list(READERS), help="default: all but publaynet")
    command.add_argument("--out", type=Path, default=Path("runs/all.corpus.npz"))
    command.set_defaults(run=pack)

    command = commands.add_parser("album", help="cut out and embed the pictures of the designs that have pixels")
    command.add_argument("data", type=Path, help="a folder with graphic/ in it")
    command.add_argument("--harvest", type=Path, action="append", default=[], metavar="DIR", help="add these pages")
    command.add_argument("--encoder", default="dino", help="dino, clip, or a DINOv2 or open_clip model's name")
    command.add_argument("--side", type=int, default=16, help="pixels kept of each picture, for the image branch")
    command.add_argument("--out", type=Path, default=Path("runs/all.album.npz"))
    command.set_defaults(run=album)

    command = commands.add_parser("fit", help="train, or resume the run in --out")
    command.add_argument("corpus", type=Path)
    command.add_argument("--out", type=Path, help="default: runs/arrange, runs/generate, or runs/all for several")
    command.add_argument("--minutes", type=float, default=float("inf"), help="stop at a checkpoint after this long")
    command.add_argument("--model", choices=list(RECIPES), help="default: arrange, or all of --config")
    command.add_argument("--config", help="a TOML file of runs, or gpu for every shipped model; options override it")
    command.add_argument("--workers", type=int, default=0, help="processes that make batches; they change no result")
    for field in fields(Recipe)[1:]:
        defaults = ", ".join(dict.fromkeys(repr(getattr(recipe, field.name)) for recipe in RECIPES.values()))
        command.add_argument("--" + field.name.replace("_", "-"), type=field.type, help=f"default: {defaults}")
    command.set_defaults(run=fit)

    command = commands.add_parser("tune", help="learn a named style from your own frames")
    command.add_argument("frames", type=Path, nargs="+", help="plugin snapshots or Figma REST JSON, or folders of them")
    command.add_argument("--name", default="Our style", help="as the plugin lists it (default: Our style)")
    command.add_argument("--minutes", type=float, default=8, help="about how long it may take (default: 8)")
    command.add_argument(
        "--replace", action="store_true", help="replace the style of this name, if the new one is kept"
    )
    command.set_defaults(run=tune)

    command = commands.add_parser("caption", help="have a language model summarise each training screen")
    command.add_argument("corpus", type=Path)
    command.add_argument("--model", required=True, help="a transformers model's name or folder")
    command.add_argument("--out", type=Path, default=Path("runs/captions.jsonl"))
    command.add_argument("--most", type=int, metavar="N", help="stop after this many screens")
    command.add_argument("--tokens", type=int, default=80, help="the longest summary")
    command.set_defaults(run=caption)

    command = commands.add_parser("guidance", help="search CoLay's guidance weights, and save them in its file")
    command.add_argument("corpus", type=Path)
    command.add_argument("--out", type=Path, default=Path("runs/generate"), help="the run's folder")
    command.add_argument("--screens", type=int, default=32, help="validation screens for each combination")
    command.set_defaults(run=guidance)

    command = commands.add_parser("evaluate", help="measure the models on held-out designs")
    command.add_argument("corpus", type=Path)
    about = f"default: {', '.join(USUAL_PARTS)}"
    command.add_argument("--only", action="append", choices=USUAL_PARTS + OTHER_PARTS, help=about)
    command.add_argument(
        "--set", action="append", choices=SHIPPED_SOURCES, help="for generate and arrange; default: all"
    )
    command.add_argument("-n", type=int, default=200, help="requests for each data set (default: 200)")
    command.add_argument("--compare", type=Path, action="append", default=[], metavar="DIR", help="add a run's row")
    command.add_argument("--verdicts", type=Path, metavar="FILE", help="score a judge's verdicts on the blind pairs")
    command.add_argument("--album", type=Path, default=Path("runs/all.album.npz"), help="for vlc")
    command.add_argument("--split", choices=["validation", "test"], default="test")
    command.add_argument(
        "--rounds", type=int, default=4, help="requests for each combination on each device; vlc's seeds"
    )
    command.add_argument("--no-drafts", action="store_true", help="hide CoLay's drafts from the composer")
    command.add_argument("--data", type=Path, help="a folder with rico/ in it, for the Enrico check")
    command.add_argument("--weights", type=Path, help="a run's folder, in place of the shipped weights")
    command.add_argument("--out", type=Path, default=Path("runs/evaluation"), help="where the report goes")
    command.set_defaults(run=evaluate)

    command = commands.add_parser("bench", help="time each interface, or with --frames check the promises")
    command.add_argument(
        "--mode", choices=["arrange", "applications", "generate", "targets", "resize"], default="arrange"
    )
    command.add_argument("--frames", type=Path, metavar="DIR", help="a folder of snapshots or Figma REST JSON")
    command.add_argument("--seeds", type=int, default=3, help="runs of each frame in each trial")
    command.add_argument("--sheets", type=Path, metavar="DIR", help="draw each trial's suggestions here")
    command.add_argument("--weights", type=Path, help="check this file in place of the shipped one")
    command.add_argument("--verbose", action="store_true", help="name each frame that misses something")
    command.set_defaults(run=bench)
    return root


def main(argv: list[str] | None = None) -> None:
    arguments = parser().parse_args(argv)
    try:
        arguments.run(arguments)
    except (Refusal, OSError) as error:
        sys.exit(f"layoutsmith-train: {error}")
