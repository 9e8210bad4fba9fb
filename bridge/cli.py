"""The `layoutsmith` command. Heavy imports are lazy, so that the commands with no model start at once."""

import argparse
import io
import json
import os
import sys
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any
lazy import webbrowser

from layoutsmith.bridge import home, typed
from layoutsmith.core.errors import Refusal
lazy from layoutsmith.bridge import daemon, terminal
lazy from layoutsmith.bridge.doctor import examine
lazy from layoutsmith.bridge.engine import Engine


def serve(arguments: argparse.Namespace) -> None:
    if arguments.port != 0 and home.health(port := arguments.port or home.pairing()["port"]):
        print(f"Layoutsmith is already running: http://localhost:{port}/")
        if arguments.open:
            webbrowser.open(f"http://localhost:{port}/")
        return
    daemon.serve(Engine(arguments.weights), home.PORTS if arguments.port is None else [arguments.port], arguments.open)


def status(_: argparse.Namespace) -> None:
    port = home.pairing()["port"]
    if (about := home.health(port)) is None:
        raise Refusal("no_daemon", "The daemon is not running. Start it with `layoutsmith serve`.")
    print(f"Layoutsmith {about['version']} is running on {about['device']}: http://localhost:{port}/")


def doctor(_: argparse.Namespace) -> None:
    sys.exit(0 if examine() else 1)


def plugin(arguments: argparse.Namespace) -> None:
    manifest = home.write_plugin(arguments.out)
    print(f"In Figma's desktop app, Plugins > Development > Import plugin from manifest: {manifest.resolve()}")


def suggest(arguments: argparse.Namespace) -> None:
    names = "file frame mode pins guides use_guides n seed raw prompt keep region like like_frame boldness model style"
    request = _given(arguments, f"{names} pictures appearance legibility use_pins use_kit loose")
    if sizes := arguments.sizes:
        request |= {"sizes": sizes} if len(sizes) > 1 else {"size": sizes[0]}
    request["counts"] = ",".join(arguments.counts)
    if arguments.like_frame and not arguments.like:
        request["like"] = arguments.file
    if arguments.earlier:
        request = terminal.continued(request, arguments.earlier, arguments.pick, arguments.take)
    elif arguments.take:
        raise Refusal("bad_request", "--take needs --from, the reply to take from.")
    terminal.suggest(request, arguments.weights, arguments.json, arguments.out)


def paint(arguments: argparse.Namespace) -> None:
    terminal.paint(_given(arguments, "file frame pins pictures seed styles fixed"), arguments.weights, arguments.out)


def _given(arguments: argparse.Namespace, names: str) -> dict[str, Any]:
    return {name: getattr(arguments, name) for name in names.split() if getattr(arguments, name) is not None}


def batch(arguments: argparse.Namespace) -> None:
    terminal.batch(arguments.weights)


def _typed(parse: Callable[[str], Any]) -> Callable[[str], Any]:
    def parsed(text: str) -> Any:
        try:
            return parse(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from error

    return parsed


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 65536):
        raise argparse.ArgumentTypeError(f"“{text}” is not a port from 0 to 65535")
    return int(text)


def parser() -> argparse.ArgumentParser:
    root = argparse.ArgumentParser(prog="layoutsmith", description="Layout suggestions for Figma frames.")
    root.add_argument("--version", action="version", version=version("layoutsmith"))
    commands = root.add_subparsers(required=True, metavar="COMMAND")
    added = {}
    for run, summary in (
        (serve, "run the daemon and the playground"),
        (status, "say whether the daemon is running"),
        (doctor, "check the installation, and say how to fix it"),
        (plugin, "write the paired Figma plugin"),
        (suggest, "suggest layouts for one frame of a file"),
        (paint, "save what the image branch makes of a frame"),
        (batch, "answer one JSON request a line, from standard input"),
    ):
        added[run] = commands.add_parser(run.__name__, help=summary, description=summary)
        added[run].set_defaults(run=run)
    for run in (serve, suggest, paint, batch):
        added[run].add_argument("--weights", type=Path, help="your own weights: a file for Arrange, or a run's folder")

    added[serve].add_argument("--port", type=_port, help=f"default: the first free one from {home.PORTS[0]}")
    added[serve].add_argument("--open", action="store_true", help="open the playground in a browser")
    added[plugin].add_argument("--out", type=Path, metavar="DIR", help="default: in your data directory")

    for run, nargs in ((suggest, "?"), (paint, None)):
        option = added[run].add_argument
        option("file", nargs=nargs, metavar="FILE", help="a plugin snapshot or Figma REST JSON, plain or .gz")
        option("--frame", metavar="ID|NAME", help="needed if the file has several")
        option("--pictures", metavar="DIR", help="the layers' pictures, each named by its layer's id or name")
        option("--pin", dest="pins", action="append", type=str.strip, metavar="ID", help="keep this layer where it is")
        option("--seed", type=int, metavar="N", help="another seed gives other results (default: 0)")

    option = added[paint].add_argument
    option("--out", type=Path, metavar="DIR", required=True, help="a new or empty folder")
    option("--styles", type=int, metavar="N", help="how many style variations (default: 4)")
    option("--fixed", action="store_true", help="keep every box where it is")

    option = added[suggest].add_argument
    about = f"resize FILE's frame to each, or alone make an empty one; also {', '.join(typed.FORMATS)}"
    option("--size", dest="sizes", action="extend", type=_typed(typed.sizes), metavar="WxH", help=about)
    option("--mode", choices=["auto", "arrange", "generate"], type=str.lower)
    option(
        "--guide",
        dest="guides",
        action="extend",
        type=_typed(typed.guides),
        metavar="x=24",
        help="put an edge on this line",
    )
    option("--no-guides", dest="use_guides", action="store_false", help="ignore the file's own guides and columns")
    option("--no-pins", dest="use_pins", action="store_false", help="ignore the snapshot's own pins")
    option("--no-kit", dest="use_kit", action="store_false", help="ignore the snapshot's styles and components")
    option("--loose", action="append", choices=["prompt", "counts", "guides"], help="take this as a wish only")
    option("--prompt", metavar="TEXT", help="describe the screen to generate")
    option("--count", dest="counts", action="append", default=[], metavar="button=2", help="make exactly this many")
    option("--from", dest="earlier", type=Path, metavar="REPLY", help="start from a reply saved with --json")
    option("--pick", type=int, default=1, metavar="N", help="which of its suggestions (default: 1)")
    option("--take", action="append", default=[], choices=["counts", "guides"], help="use only these of it")
    option("--keep", action="append", type=int, metavar="INDEX", help="keep this node of it, and make the rest anew")
    option("--region", type=_typed(typed.region), metavar="X,Y,W,H", help="generate only in this rectangle")
    option("--like", metavar="FILE", help="follow the layout of another design, or of a picture")
    option("--like-frame", metavar="ID|NAME", help="which frame of that file, or of FILE")
    option("--boldness", type=float, metavar="0..1", help="vary the frame, or the suggestion in --from, this much")
    option("--model", choices=["vector", "dual"], type=str.lower, help="which of VLC's models drafts (default: vector)")
    option("--style", metavar="NAME", help="a style that `layoutsmith-train tune` made")
    option("--appearance", action="store_true", help="show the vector model the layers' pictures")
    option("--no-legibility", dest="legibility", action="store_false", help="ignore the pictures behind the text")
    option("-n", type=int, help="how many suggestions (default: 4)")
    option("--raw", action="store_true", help="give the model's drafts, unfinished")
    option("--json", action="store_true", help="print the reply as JSON")
    option("--out", type=Path, metavar="sheet.svg|sheet.png", help="draw the input and the suggestions")
    return root


def main(argv: list[str] | None = None) -> None:
    arguments = parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Layer names may be in any script.
    try:
        arguments.run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:  # The reader, such as `head`, has had enough.
        os._exit(141)
    except (Refusal, OSError) as error:
        if getattr(arguments, "json", False):
            print(json.dumps({"error": {"code": getattr(error, "code", "bad_file"), "message": str(error)}}))
        sys.exit(f"layoutsmith: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
