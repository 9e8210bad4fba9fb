"""The picture encoders that an engine has loaded, and what to say when pictures cannot be used."""

import time
from collections.abc import Iterable, Sequence

from layoutsmith.core import hub
from layoutsmith.core.errors import Refusal
from layoutsmith.core.frame import Layer
from layoutsmith.core.vision.encoder import Lens, PictureEncoder

RETRY_SECONDS = 300
NO_PICTURES = "No pictures of the layers were given, so they were arranged by kind and size alone."


class Eyes:
    def __init__(self) -> None:
        self._encoders: dict[str, PictureEncoder] = {}
        self._failed: dict[str, tuple[float, str]] = {}

    def opened(self, lenses: Iterable[Lens | None], tell: hub.Progress) -> tuple[dict[str, PictureEncoder], list[str]]:
        """Those that load, and a note on each that does not. A failure is not tried again at once."""
        ready, notes = {}, {}
        for lens in filter(None, lenses):
            when, why = self._failed.get(lens.encoder, (-float("inf"), ""))
            if time.monotonic() - when > RETRY_SECONDS:
                try:
                    encoder = self._encoders.setdefault(lens.encoder, PictureEncoder(lens.encoder))
                    encoder.load(tell)
                    ready[lens.encoder] = encoder
                    continue
                except Refusal as refusal:
                    when, why = self._failed[lens.encoder] = time.monotonic(), refusal.message
            notes[lens.encoder] = f"The layers were arranged by kind and size alone. {why}"
        return ready, list(notes.values())


def left_out(layers: Sequence[Layer]) -> list[str]:
    names = ", ".join(f"“{layer.name[:40]}”" for layer in layers[:3]) + " and others" * (len(layers) > 3)
    return [f"Left out as blank, broken or too large: the picture of {names}."] if layers else []
