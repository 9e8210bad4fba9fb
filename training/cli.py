"""The `layoutsmith-train` command."""

import argparse
import sys
from collections import Counter
from dataclasses import fields
from pathlib import Path

from layoutsmith.core.errors import Refusal
from layoutsmith.training import corpus
from layoutsmith.training.readers import graphic, rico, web
from layoutsmith.training.recipe import Recipe

READERS = {"rico": rico.read, "web": web.read, "graphic": graphic.read}


def pack(arguments: argparse.Namespace) -> None:
    present = [name for name in READERS if (arguments.data / name).is_dir()]
    if not present:
        raise Refusal("bad_data", f"{arguments.data} has none of the folders {', '.join(READERS)}.")
    records = corpus.without_leaks(record for name in present for record in READERS[name](arguments.data / name))
    corpus.write(records, arguments.out)
    for (source, split), count in sorted(Counter((record.source, record.split) for record in records).items()):
        print(f"{source:8} {split:11} {count:6}")
    print(f"Wrote {arguments.out} ({arguments.out.stat().st_size / 1e6:.1f} MB).")


def fit(arguments: argparse.Namespace) -> None:
    from layoutsmith.training.fit import fit

    recipe = Recipe(**{field.name: getattr(arguments, field.name) for field in fields(Recipe)})
    fit(arguments.corpus, arguments.out, recipe, arguments.minutes)


def bench(arguments: argparse.Namespace) -> None:
    from layoutsmith.bridge.engine import Engine
    from layoutsmith.training.bench import frames, speed

    if arguments.frames:
        frames.run(Engine(arguments.weights), arguments.frames, arguments.seeds, arguments.sheets, arguments.verbose)
    else:
        speed.run(Engine())


def parser() -> argparse.ArgumentParser:
    root = argparse.ArgumentParser(prog="layoutsmith-train", description="Train and measure Layoutsmith's models.")
    commands = root.add_subparsers(required=True, metavar="COMMAND")

    command = commands.add_parser("pack", help="read the data sets into one corpus file")
    command.add_argument("data", type=Path, help="a folder with rico/, web/ or graphic/ in it")
    command.add_argument("--out", type=Path, default=Path("runs/all.corpus.npz"))
    command.set_defaults(run=pack)

    command = commands.add_parser("fit", help="train, or resume the run in --out")
    command.add_argument("corpus", type=Path)
    command.add_argument("--out", type=Path, default=Path("runs/arrange"))
    command.add_argument("--minutes", type=float, default=float("inf"), help="stop at a checkpoint after this long")
    for field in fields(Recipe):
        flag = "--" + field.name.replace("_", "-")
        command.add_argument(flag, type=type(field.default), default=field.default, help="default: %(default)s")
    command.set_defaults(run=fit)

    command = commands.add_parser("bench", help="time each interface, or with --frames check the promises")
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
