"""How long four suggestions take through each interface, and how much memory the daemon holds."""

import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import Any

import psutil
from PIL import Image

from layoutsmith.bridge.client import Client
from layoutsmith.bridge.engine import Engine
from layoutsmith.bridge.protocol import Preview
from layoutsmith.fixtures import make_samples as draw

COMMAND = [sys.executable, "-m", "layoutsmith.bridge"]
SIZES, RUNS = (5, 20, 64, 200), 7
FLAGS = {"counts": "--count={}", "guides": "--guide={}", "sizes": "--size={}", "appearance": "--appearance"}
PROMPTS = ("create an account", "shop", "user profile", "blog", "settings", "pricing", "contact", "dashboard")
Request = tuple[dict[str, Any], dict[str, str]]
"""A document, and options as they are typed."""


def heap(count: int, random: Random) -> dict[str, Any]:
    """A desktop frame with `count` separate layers of mixed kinds and sizes, roughly placed."""
    parts = []
    for index in range(count):
        x, y = 40 + index % 4 * 350 + random.randint(0, 40), 40 + index // 4 * 190 + random.randint(0, 30)
        width = random.randint(120, 270)
        picture = draw.rect("Picture", x, y, width, random.randint(90, 120), fills=[{"type": "IMAGE"}])
        label = draw.text("Label", 16, 12, width - 32, 16, "#ffffff", 600, "CENTER")
        words = draw.text("Some words\nover two lines\nor three", x, y, width, random.choice((18, 22, 26)), "#222222")
        parts.append(random.choice([picture, words, draw.frame("Card", x, y, width, 96, "#4353e8", parts=[label])]))
    return {"frame": draw.frame("Heap", 0, 0, 1440, max(900, 230 * (count // 4 + 1)), "#ffffff", parts=parts)}


def requests(mode: str) -> dict[str, list[Request]]:
    """For each row of the table. The first of each warms up."""
    if mode == "arrange":
        return {f"{n} layers": [(heap(n, Random(f"{n}/{run}")), {}) for run in range(RUNS + 1)] for n in SIZES}

    if mode == "applications":
        heaps = {n: [heap(n, Random(f"{n}/{run}")) for run in range(RUNS + 1)] for n in (20, 64)}
        asks = {"appearance": {"appearance": "1", "pictures": ""}, "dual-domain": {"model": "dual", "pictures": ""}}
        asks |= {"resize to two sizes": {"sizes": "phone,tablet"}, "like a frame": {"like": "0.json"}}
        asks |= {"like a picture": {"like": "like.png"}, "variations": {"boldness": "0.5"}}
        return {
            f"{n} layers, {name}": [(one, dict(ask)) for one in heaps[n]] for name, ask in asks.items() for n in heaps
        }

    def prompted(width: int, height: int, **more: str) -> list[Request]:
        empty = {"frame": draw.frame("Empty", 0, 0, width, height, "#ffffff", parts=[])}
        return [(empty, {"prompt": prompt, **more}) for prompt in PROMPTS]

    return {
        "Phone, a prompt": prompted(390, 844),
        "Desktop, a prompt": prompted(1440, 900),
        "The same with counts and 3 guides": prompted(1440, 900, counts="2 buttons", guides="x=120, x=1320, y=200"),
        "The same with 20 guides": prompted(
            1440, 900, guides=",".join(f"x={n**3 + 40},y={7 * n * n + 30}" for n in range(1, 11))
        ),
        "A page of six screenfuls": prompted(1440, 5400),
    }


@contextmanager
def daemon(home: Path) -> Iterator[tuple[int, str, psutil.Process]]:
    """A daemon of its own on a free port: the port, the token and the process."""
    environment = {**os.environ, "LAYOUTSMITH_HOME": str(home)}
    with subprocess.Popen([*COMMAND, "serve", "--port", "0"], env=environment, stdout=subprocess.PIPE) as process:
        try:
            port = next(int(match[1]) for line in process.stdout or () if (match := re.search(rb"host:(\d+)", line)))
            yield port, json.loads((home / "pairing.json").read_bytes())["token"], psutil.Process(process.pid)
        finally:
            process.terminate()


def run(engine: Engine, mode: str) -> None:
    print(f"| Request | Python | Socket | First preview | `batch` | `suggest`, cold | Daemon |\n{'|---' * 7}|")
    batch = subprocess.Popen([*COMMAND, "batch"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)
    with batch, tempfile.TemporaryDirectory() as folder, daemon(Path(folder)) as (port, token, process):
        for name, row in requests(mode).items():
            paths = {Path(folder, f"{number}.json"): options for number, (_, options) in enumerate(row)}
            for path, (document, _) in zip(paths, row):
                path.write_text(json.dumps(document))
                _with_files(path, document, paths[path])
            with Client(port, token) as client:
                times = _times(engine, client, batch, paths)
            cells = [name, *(f"{one:.2f} s" for one in times), f"{process.memory_info().rss / 1e6:.0f} MB"]
            print(f"| {' | '.join(cells)} |", flush=True)


def _with_files(path: Path, document: dict[str, Any], options: dict[str, str]) -> None:
    """Write the files that the options name. Each layer gets a picture that no cache has seen."""
    if "like" in options:
        Image.radial_gradient("L").save(path.with_name("like.png"))
        options["like"] = str(path.with_name(options["like"]))
    if "pictures" in options:
        options["pictures"] = tempfile.mkdtemp(dir=path.parent)
        for layer in document["frame"]["children"]:
            Image.effect_noise((224, 90), 40).save(Path(options["pictures"], layer["id"].replace(":", "-") + ".png"))


def _times(engine: Engine, client: Client, batch: subprocess.Popen[str], paths: dict[Path, Any]) -> list[float]:
    """Medians over the files, after one that warms up."""
    first_previews = []

    def median(ask: Callable[[Path], object], most: int | None = None) -> float:
        times = []
        for path in list(paths)[:most]:
            started = time.perf_counter()
            ask(path)
            times.append(time.perf_counter() - started)
        return statistics.median(times[1:])

    def by_socket(path: Path) -> None:
        started = time.perf_counter()

        def note(preview: Preview) -> None:
            if preview.step == 1:
                first_previews.append(time.perf_counter() - started)

        client.suggest(path, note, **paths[path])

    def by_batch(path: Path) -> None:
        assert batch.stdin and batch.stdout
        print(json.dumps({"file": str(path), **paths[path]}), file=batch.stdin)
        json.loads(batch.stdout.readline())["suggestions"]

    def by_command(path: Path) -> None:
        flags = [FLAGS.get(name, f"--{name}={{}}").format(value) for name, value in paths[path].items()]
        subprocess.run([*COMMAND, "suggest", str(path), *flags], check=True, capture_output=True)

    def by_python(path: Path) -> None:
        engine.suggest(path, **paths[path])

    warm = [median(by_python), median(by_socket), statistics.median(first_previews[1:]), median(by_batch)]
    return [*warm, median(by_command, 3)]
