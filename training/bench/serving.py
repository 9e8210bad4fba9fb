"""A daemon to measure or test."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

COMMAND = [sys.executable, "-m", "layoutsmith.bridge"]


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


def peak_megabytes(process: psutil.Process) -> float:
    """Only Linux keeps the peak. Elsewhere this is what the process holds now."""
    if psutil.LINUX and (peak := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())):
        return int(peak[1]) * 1024 / 1e6
    return process.memory_info().rss / 1e6


def cap(process: psutil.Process, spare: int) -> None:
    """Let it take only this many more bytes, on Linux."""
    if psutil.LINUX:
        most = process.memory_info().data + spare
        process.rlimit(psutil.RLIMIT_DATA, (most, most))
