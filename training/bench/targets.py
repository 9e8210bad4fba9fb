"""The speed against the baseline, the waits that a designer notices, and how quickly excess is refused."""

import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random

from websockets.sync.client import connect

from layoutsmith.bridge.client import Client
from layoutsmith.bridge.engine import Engine
from layoutsmith.bridge.figma import files
from layoutsmith.bridge.protocol import Hello
from layoutsmith.core.errors import Refusal
from layoutsmith.core.threads import one_thread
from layoutsmith.fixtures import make_samples as draw
from layoutsmith.training.bench import baseline, excesses
from layoutsmith.training.bench.serving import COMMAND, cap, daemon, peak_megabytes
from layoutsmith.training.bench.speed import cell, timed
from layoutsmith.training.bench.workloads import heap, requests

Line = tuple[str, str]
SPARE_BYTES = 2**29


def run(engine: Engine) -> None:
    print("| Measure | Milliseconds: median; 90th percentile |\n|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for lines in (_against_baseline(engine), _growth(engine), _daemon(Path(folder))):
            for name, figure in lines:
                print(f"| {name} | {figure} |", flush=True)


def _against_baseline(engine: Engine) -> Iterator[Line]:
    """Each is timed between two baselines, since a shared machine's speed drifts."""
    generate = requests("generate")
    rows = {"Arrange, 20 layers": requests("arrange")["20 layers"]}
    rows |= {
        f"Generate, {name[0].lower()}{name[1:]}": generate[name] for name in ("20 counted elements", "Phone, a prompt")
    }
    yardsticks = [baseline.seconds()]
    for name, cases in rows.items():
        with one_thread():
            times = timed(lambda case: engine.suggest(case[0], **case[1]), cases)
        yardsticks.append(baseline.seconds())
        yield (
            name,
            f"{cell(times)}: **{statistics.mean(yardsticks[-2:]) / statistics.median(times):.1f} times** as fast",
        )
    yield "Baseline", cell(yardsticks)


def _growth(engine: Engine) -> Iterator[Line]:
    for count in (1_000, 10_000):
        documents = [heap(20, Random(seed)) for seed in range(4)]
        for holder in (document["frame"]["children"][0] for document in documents):
            box = holder["absoluteBoundingBox"]
            specks = [draw.node("VECTOR", "Speck", box["x"], box["y"], 9, 9, "#000000") for _ in range(count)]
            holder |= {"type": "FRAME", "children": specks}
        yield f"Arrange, 20 units with {count:,} layers in one", cell(timed(engine.suggest, documents))


def _daemon(home: Path) -> Iterator[Line]:
    def start(_: int) -> float:
        started = time.perf_counter()
        with daemon(home):
            return time.perf_counter() - started

    yield "Ready after starting", cell(timed(start, range(4)))
    with daemon(home) as (port, token, process), Client(port, token) as client:
        client.suggest(prompt="Waits until the text model is loaded")
        for argument in ("--help", "status"):
            command, environment = [*COMMAND, argument], {**os.environ, "LAYOUTSMITH_HOME": str(home)}
            times = timed(lambda c: subprocess.run(c, env=environment, check=True, capture_output=True), [command] * 8)  # noqa: B023
            yield f"`{argument}`", cell(times)

        def cancel(seed: int) -> float:
            """Until the worker has stopped and turned a second request down."""
            messages = client.messages(job := client.submit(heap(200, Random(seed))))
            next(messages)
            time.sleep(seed / 20)
            started = time.perf_counter()
            client.cancel(job)
            list(messages)
            with suppress(Refusal):
                client.suggest()
            return time.perf_counter() - started

        yield "Cancel, until the next job runs", cell(timed(cancel, range(12)))
        yield "The daemon's peak, after both modes", f"{peak_megabytes(process):.0f} MB"
        cap(process, SPARE_BYTES)
        yield from _refusals(port, token, home)


def _refusals(port: int, token: str, home: Path) -> Iterator[Line]:
    with connect(f"ws://localhost:{port}/v1", proxy=None, compression=None) as link:
        link.send(Hello(token=token).model_dump_json())
        link.recv()

        def refused(message: str) -> None:
            link.send(message)
            json.loads(link.recv())["error"]

        for name, fields in excesses.messages().items():
            yield f"Refusal: {name}", cell(timed(refused, [json.dumps({"type": "suggest", "id": 1, **fields})] * 4))

    def unzip(path: Path) -> None:
        with suppress(Refusal):
            files.read_json(path)

    yield "Refusal: zip bomb", cell(timed(unzip, [excesses.zip_bomb(home / "bomb.json.gz")] * 4))
