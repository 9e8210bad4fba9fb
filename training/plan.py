"""A config file: one or more runs in TOML, of which those that wait for none train side by side."""

import os
import subprocess
import sys
import time
import tomllib
from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from layoutsmith.core.errors import Refusal
from layoutsmith.training.recipe import Recipe, recipe_of

CONFIGS = Path(__file__).with_name("configs")


@dataclass(frozen=True)
class Run:
    recipe: Recipe
    after: str = ""  # the model whose run must finish first
    workers: int = 0


def read(config: str, overrides: Mapping[str, Any]) -> dict[str, Run]:
    """`config` is a file, or the name of one of ours. It has a table for each model."""
    path = ours if (ours := CONFIGS / f"{config}.toml").is_file() else Path(config)
    try:
        tables = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise Refusal("bad_run", f"{path} is not valid TOML: {error}.") from error
    if (version := tables.pop("version", 1)) != 1:
        raise Refusal("bad_run", f"{path} has config format {version}. Update Layoutsmith.")
    if not tables or not all(isinstance(table, dict) for table in tables.values()):
        raise Refusal("bad_run", f"{path} must hold a table for each model, such as [arrange].")
    runs: dict[str, Run] = {}
    for model, table in tables.items():
        after, workers = table.pop("after", ""), table.pop("workers", 0)
        if after and after not in runs:
            raise Refusal("bad_run", f"[{model}] comes after “{after}”, which is no earlier table of {path}.")
        runs[model] = Run(recipe_of({**table, **overrides, "model": model}), after, workers)
    return runs


def carry_out(runs: dict[str, Run], corpus: Path, folder: Path, minutes: float) -> None:
    """Each in a process of its own. After `minutes` all stop at a checkpoint, and none starts."""
    deadline, begun = time.monotonic() + 60 * minutes, dict[str, Future[int]]()

    def train(run: Run) -> int:
        if run.after and begun[run.after].result():
            return 1
        if (left := (deadline - time.monotonic()) / 60) <= 0:
            return 0
        options = asdict(run.recipe) | {"out": folder, "minutes": left, "workers": run.workers}
        flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
        command = [sys.executable, "-m", "layoutsmith.training", "fit", str(corpus), *flags]
        return subprocess.run(command, env={"OMP_NUM_THREADS": "1", **os.environ}).returncode

    with ThreadPoolExecutor(len(runs)) as threads:
        for model, run in runs.items():
            begun[model] = threads.submit(train, run)
    if failed := [model for model, future in begun.items() if future.result()]:
        raise Refusal("bad_run", f"These runs failed, or waited for one that did: {', '.join(failed)}.")
    if time.monotonic() > deadline:
        print("The time is up. Run the same command again to go on.")
