"""Pretrained models from the Hugging Face hub, downloaded once."""

import io
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

Progress = Callable[[str], None]


def to_terminal(note: str) -> None:
    print(note, file=sys.stderr)


def on_disk(name: str, files: Sequence[str]) -> Path | None:
    """The model's folder, if all of these files are on this machine. `name` is a model on the hub, or a folder."""
    from huggingface_hub import try_to_load_from_cache

    if Path(name).is_dir():
        return Path(name)
    found = [try_to_load_from_cache(name, file) for file in files]
    return Path(str(found[0])).parent if all(isinstance(path, str) for path in found) else None


def download(name: str, files: Sequence[str], what: str, report: Progress) -> Path:
    from huggingface_hub import snapshot_download
    from tqdm.auto import tqdm

    told: set[int] = set()

    class Bar(tqdm):  # type: ignore[type-arg]
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **{**options, "file": io.StringIO()})

        def display(self, *_: Any, **__: Any) -> bool:
            done, total = self.n / 1e6, (self.total or 0) / 1e6
            if self.unit == "B" and total > 1 and (tenth := int(10 * done / total)) not in told:
                told.add(tenth)
                report(f"Downloading the {what}, once: {done:.0f} of {total:.0f} MB")
            return True

    report(f"Downloading the {what}, once")
    return Path(snapshot_download(name, allow_patterns=list(files), tqdm_class=Bar))
