"""The `layoutsmith` command. Commands import what they need, so that those with no model start at once."""

import argparse
import io
import json
import re
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Any

from layoutsmith.bridge import home
from layoutsmith.core.errors import Refusal


def serve(arguments: argparse.Namespace) -> None:
    if arguments.port != 0 and home.health(port := arguments.port or home.pairing()["port"]):
        print(f"Layoutsmith is already running: http://localhost:{port}/")
        if arguments.open:
            import webbrowser

            webbrowser.open(f"http://localhost:{port}/")
        return
    from layoutsmith.bridge import daemon
    from layoutsmith.bridge.engine import Engine

    daemon.serve(Engine(arguments.weights), home.PORTS if arguments.port is None else [arguments.port], arguments.open)


def status(_: argparse.Namespace) -> None:
    port = home.pairing()["port"]
    if (about := home.health(port)) is None:
        raise Refusal("no_daemon", "The daemon is not running. Start it with `layoutsmith serve`.")
    print(f"Layoutsmith {about['version']} is running on {about['device']}: http://localhost:{port}/")


def doctor(_: argparse.Namespace) -> None:
    from layoutsmith.bridge.doctor import examine

    sys.exit(0 if examine() else 1)


def plugin(arguments: argparse.Namespace) -> None:
    manifest = home.write_plugin(arguments.out)
    print(f"In Figma's desktop app, Plugins > Development > Import plugin from manifest: {manifest.resolve()}")


def suggest(arguments: argparse.Namespace) -> None:
    from layoutsmith.bridge import terminal

    names = ("file", "frame", "size", "mode", "pins", "guides", "use_guides", "prompt", "n", "seed", "raw")
    request = {name: getattr(arguments, name) for name in names if getattr(arguments, name) is not None}
    terminal.suggest({**request, "counts": dict(arguments.counts)}, arguments.weights, arguments.json, arguments.out)


def batch(arguments: argparse.Namespace) -> None:
    from layoutsmith.bridge import terminal

    terminal.batch(arguments.weights)


def _parts(pattern: str, text: str, example: str) -> tuple[str, ...]:
    if match := re.fullmatch(pattern, text.strip(), re.IGNORECASE):
        return match.groups()
    raise argparse.ArgumentTypeError(f"“{text}” should look like {example}")


def _size(text: str) -> list[float]:
    return [float(side) for side in _parts(r"(\d+(?:\.\d+)?)\s*[x×*]\s*(\d+(?:\.\d+)?)(?:\s*px)?", text, "390x844")]


def _guide(text: str) -> dict[str, Any]:
    axis, offset = _parts(r"([xy])\s*=\s*(-?\d+(?:\.\d+)?)(?:\s*px)?", text, "x=24")
    return {"axis": axis.lower(), "offset": float(offset)}


def _count(text: str) -> tuple[str, int]:
    kind, number = _parts(r"([\w -]+?)\s*=\s*(\d+)", text, "button=2")
    return kind, int(number)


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
        (batch, "answer one JSON request a line, from standard input"),
    ):
        added[run] = commands.add_parser(run.__name__, help=summary, description=summary)
        added[run].set_defaults(run=run)
    for run in (serve, suggest, batch):
        added[run].add_argument("--weights", type=Path, help="a trained weights file, in place of the shipped one")

    added[serve].add_argument("--port", type=_port, help=f"default: the first free one from {home.PORTS[0]}")
    added[serve].add_argument("--open", action="store_true", help="open the playground in a browser")
    added[plugin].add_argument("--out", type=Path, metavar="DIR", help="default: in your data directory")

    option = added[suggest].add_argument
    option("file", nargs="?", metavar="FILE", help="a plugin snapshot or Figma REST JSON, plain or .gz")
    option("--frame", metavar="ID|NAME", help="needed if the file has several")
    option("--size", type=_size, metavar="WxH", help="lay the frame out anew at this size")
    option("--mode", choices=["auto", "arrange", "generate"], type=str.lower)
    option("--pin", dest="pins", action="append", type=str.strip, metavar="ID", help="keep this layer where it is")
    option("--guide", dest="guides", action="append", type=_guide, metavar="x=24", help="put an edge on this line")
    option("--no-guides", dest="use_guides", action="store_false", help="ignore the file's own guides and columns")
    option("--prompt", metavar="TEXT", help="for Generate, which this version lacks")
    option("--count", dest="counts", action="append", default=[], type=_count, metavar="button=2", help="likewise")
    option("-n", type=int, help="how many suggestions (default: 4)")
    option("--seed", type=int, metavar="N", help="another seed gives other suggestions (default: 0)")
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
    except (Refusal, OSError) as error:
        if getattr(arguments, "json", False):
            print(json.dumps({"error": {"code": getattr(error, "code", "bad_file"), "message": str(error)}}))
        sys.exit(f"layoutsmith: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
