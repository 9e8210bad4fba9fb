"""SVG assets as pictures. An SVG reads no file and no URL."""

import pickle
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO

from layoutsmith.core import limits

Size = tuple[int, int]
SECONDS, MEMORY = 5, 2 * 2**30


def is_svg(data: bytes) -> bool:
    return b"<svg" in data[:4096] and data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")


def rasterised(svg: bytes, size: Size) -> bytes:
    """A PNG of this size, or nothing if the SVG is broken or Cairo is missing."""
    try:
        from cairosvg.surface import PNGSurface

        # Without `unsafe`, cairosvg fetches only data: URLs and refuses XML entities.
        return PNGSurface.convert(bytestring=svg[: limits.SVG_BYTES], output_width=size[0], output_height=size[1])
    except Exception:
        return b""


def rasterised_apart(jobs: Sequence[tuple[bytes, Size]]) -> list[bytes]:
    """In another process, since a small SVG can take hours. One that does is skipped; after two, so are the rest."""
    pngs: list[bytes] = []
    for _ in range(2):
        if len(pngs) < len(jobs):
            command, rest = [sys.executable, "-P", "-m", __name__], pickle.dumps(jobs[len(pngs) :])
            try:
                output = BytesIO(subprocess.run(command, input=rest, capture_output=True, timeout=SECONDS).stdout)
            except subprocess.TimeoutExpired as late:
                output = BytesIO(late.stdout or b"")
            with suppress(EOFError, pickle.UnpicklingError):
                while True:
                    pngs.append(pickle.load(output))
            pngs.append(b"")
    return [*pngs, *[b""] * len(jobs)][: len(jobs)]


if __name__ == "__main__":
    with suppress(ImportError, ValueError):
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    for job in pickle.load(sys.stdin.buffer):
        pickle.dump(rasterised(*job), sys.stdout.buffer)
        sys.stdout.buffer.flush()
