"""How long four suggestions take through each interface, and the most memory that the daemon holds."""

import json
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np

from layoutsmith.bridge.client import Client
from layoutsmith.bridge.engine import Engine
from layoutsmith.bridge.protocol import Preview
from layoutsmith.training.bench import baseline, pressing
from layoutsmith.training.bench.serving import COMMAND, daemon, peak_megabytes
from layoutsmith.training.bench.workloads import requests, with_files

FLAGS = {"counts": "--count={}", "guides": "--guide={}", "sizes": "--size={}", "appearance": "--appearance"}
COLUMNS = ("Request", "Python", "Socket", "First preview", "Playground", "`batch`", "`suggest`, cold", "Daemon's peak")
SECONDS_A_CELL = 5
Row = dict[Path, dict[str, str]]


def timed[T](ask: Callable[[T], object], cases: Iterable[T]) -> list[float]:
    """After one that warms up. Slow requests get fewer runs, down to three."""
    times: list[float] = []
    for case in cases:
        started = time.perf_counter()
        own = ask(case)
        times.append(own if isinstance(own, float) else time.perf_counter() - started)
        if len(times) > 3 and sum(times[1:]) > SECONDS_A_CELL:
            break
    return times[1:]


def cell(times: list[float]) -> str:
    """The median and the 90th percentile, in milliseconds."""
    return "{:.0f}; {:.0f}".format(*np.percentile(times, (50, 90)) * 1000)


def run(engine: Engine, mode: str) -> None:
    print(f"Baseline: {baseline.seconds() * 1000:.0f} ms\n\n| {' | '.join(COLUMNS)} |\n{'|---' * len(COLUMNS)}|")
    batch = subprocess.Popen([*COMMAND, "batch"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)
    with (
        batch,
        tempfile.TemporaryDirectory() as folder,
        daemon(Path(folder)) as (port, token, process),
        Client(port, token) as client,
        pressing.playground(port) as press,
    ):
        client.suggest(prompt="Waits until the text model is loaded")
        for name, cases in requests(mode).items():
            row = {Path(folder, f"{number}.json"): options for number, (_, options) in enumerate(cases)}
            for path, (document, _) in zip(row, cases):
                path.write_text(json.dumps(document))
                with_files(path, document, row[path])
            python = timed(lambda case: engine.suggest(case[0], **case[1]), row.items())
            times = [
                python,
                *_by_socket(client, row),
                timed(lambda case: press(*case), row.items()),
                _by_batch(batch, row),
            ]
            cells = [name, *map(cell, times), f"{_by_command(row) * 1000:.0f}", f"{peak_megabytes(process):.0f} MB"]
            print(f"| {' | '.join(cells)} |", flush=True)


def _by_socket(client: Client, row: Row) -> tuple[list[float], list[float]]:
    """Until the result, and until the first preview."""
    firsts = []

    def ask(path: Path) -> None:
        started = time.perf_counter()

        def note(preview: Preview) -> None:
            if preview.step == 1:
                firsts.append(time.perf_counter() - started)

        client.suggest(path, note, **row[path])

    return timed(ask, row), firsts[1:]


def _by_batch(batch: subprocess.Popen[str], row: Row) -> list[float]:
    def ask(path: Path) -> None:
        assert batch.stdin and batch.stdout
        print(json.dumps({"file": str(path), **row[path]}), file=batch.stdin)
        json.loads(batch.stdout.readline())["suggestions"]

    return timed(ask, row)


def _by_command(row: Row) -> float:
    path, started = list(row)[1], time.perf_counter()
    flags = [FLAGS.get(name, f"--{name}={{}}").format(value) for name, value in row[path].items()]
    subprocess.run([*COMMAND, "suggest", str(path), *flags], check=True, capture_output=True)
    return time.perf_counter() - started
