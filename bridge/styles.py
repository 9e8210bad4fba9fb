"""Styles: models that were tuned on a team's own frames, kept by name in the user's data directory."""

import hashlib
import json
import re
import shutil
import tempfile
import unicodedata
from pathlib import Path
from typing import Any

from layoutsmith.bridge import home
from layoutsmith.core.errors import Refusal

FORMAT_VERSION = 1
LONGEST_NAME = 60


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def folder_of(name: str) -> Path:
    """A name is never part of a path, so it may hold any character."""
    digest = hashlib.sha256(tidy(name).casefold().encode(errors="replace")).hexdigest()
    return home.directory() / "styles" / digest[:16]


def _about(folder: Path) -> dict[str, Any]:
    """Empty if there is no style there, or it is damaged."""
    try:
        about = json.loads((folder / "style.json").read_bytes())
        return about if folder_of(about["name"]) == folder else {}
    except (OSError, ValueError, KeyError, TypeError):
        return {}


def names() -> list[str]:
    found = map(_about, home.directory().glob("styles/*"))
    return sorted((about["name"] for about in found if about), key=str.casefold)


def locate(name: str) -> Path:
    if not (about := _about(folder := folder_of(name))):
        advice = f"There are: {', '.join(known)}." if (known := names()) else "Make one with `layoutsmith-train tune`."
        raise Refusal("unknown_style", f"There is no style “{name}”. {advice}")
    if about.get("version") != FORMAT_VERSION:
        raise Refusal("bad_weights", f"The style “{name}” has format {about.get('version')}. Update Layoutsmith.")
    return folder


def accent(name: str) -> str | None:
    colour = _about(locate(name)).get("accent")
    return colour if isinstance(colour, str) and re.fullmatch("#[0-9a-fA-F]{6}", colour) else None


def store(name: str, files: list[Path], about: dict[str, Any]) -> Path:
    """An earlier style of this name goes only once the new one is whole."""
    (folder := folder_of(name)).parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        (new := Path(scratch, "new")).mkdir()
        for file in files:
            shutil.copy(file, new)
        (new / "style.json").write_text(json.dumps({"version": FORMAT_VERSION, "name": tidy(name), **about}))
        if folder.exists():
            folder.rename(Path(scratch, "old"))
        new.rename(folder)
    return folder
