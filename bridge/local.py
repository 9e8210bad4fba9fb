"""Options that name files. The command line and Python read them here; the socket never takes a path."""

import re
from pathlib import Path
from typing import Any

from layoutsmith.bridge.figma import files
from layoutsmith.core import limits
from layoutsmith.core.errors import Refusal

Document = str | Path | dict[str, Any] | None
SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".svg")


def document(given: Document) -> Any:
    return files.read_json(Path(given)) if isinstance(given, str | Path) else given


def with_files(options: dict[str, Any]) -> dict[str, Any]:
    """`pictures` may be a folder, and `like` the path of a design or of a picture."""
    options = dict(options)
    if isinstance(folder := options.get("pictures"), str | Path):
        options["pictures"] = _pictures(Path(folder).expanduser())
    if isinstance(like := options.get("like"), str | Path):
        if Path(like).suffix.lower() in SUFFIXES:
            options["like_picture"] = _picture(Path(options.pop("like")).expanduser())
        else:
            options["like"] = files.locate(document(like), options.pop("like_frame", None))
    return options


def _pictures(folder: Path) -> dict[str, bytes]:
    """Keyed by file name, less the suffix and any @2x."""
    if not folder.is_dir():
        raise Refusal("bad_file", f"{folder} is not a folder of pictures.")
    paths = (path for path in sorted(folder.iterdir()) if path.suffix.lower() in SUFFIXES and path.is_file())
    return {re.sub(r"@[\d.]+x$", "", path.stem): _picture(path) for path in paths}


def _picture(path: Path) -> bytes:
    """Nothing if it is too large to use."""
    try:
        return path.read_bytes() if path.stat().st_size <= limits.PICTURE_BYTES else b""
    except OSError as error:
        raise Refusal("bad_file", f"Cannot read {path}: {error.strerror}.") from error
