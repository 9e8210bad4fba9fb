"""The user's data directory: the pairing token, the daemon's port, and the plugin that holds both."""

import json
import os
import secrets
import tempfile
from collections.abc import Sequence
from http.client import HTTPConnection, HTTPException
from importlib.resources import files
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from layoutsmith.core.errors import Refusal

PORTS = (38471, 38472, 38473, 38474)
"""Tried in turn. Figma lets a plugin reach only the ports that its manifest lists."""
FORMAT_VERSION = 1
PLUGIN_ID = "layoutsmith"
"""Figma files pins under this id. Changing it loses them."""


def directory() -> Path:
    return Path(os.environ.get("LAYOUTSMITH_HOME") or user_data_path("layoutsmith", appauthor=False))


def pairing() -> dict[str, Any]:
    """The token, which is made on first use, and the port that the daemon last took."""
    path = directory() / "pairing.json"
    if not path.exists():
        _write_private(
            path, json.dumps({"version": FORMAT_VERSION, "token": secrets.token_urlsafe(32), "port": PORTS[0]})
        )
    try:
        stored = json.loads(path.read_bytes())
        version, _, _ = stored["version"], stored["token"].encode(), int(stored["port"])
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise Refusal("bad_pairing", f"{path} is damaged. Delete it, and run `layoutsmith serve`.") from error
    if version != FORMAT_VERSION:
        raise Refusal("bad_pairing", f"{path} has format {version}. Update Layoutsmith.")
    return stored


def remember_port(port: int) -> None:
    _write_private(directory() / "pairing.json", json.dumps({**pairing(), "port": port}))


def health(port: int) -> dict[str, Any] | None:
    """What a Layoutsmith daemon on this port says of itself; None if there is none."""
    connection = HTTPConnection("localhost", port, timeout=1)
    try:
        connection.request("GET", "/health")
        about = json.loads(connection.getresponse().read(4096))
    except (OSError, ValueError, HTTPException):
        return None
    finally:
        connection.close()
    return about if isinstance(about, dict) and about.get("name") == "layoutsmith" else None


def plugin_files(token: str, ports: Sequence[int]) -> dict[str, str]:
    bundle = files("layoutsmith.plugin")
    manifest = {
        "name": "Layoutsmith",
        "id": PLUGIN_ID,
        "api": "1.0.0",
        "main": "code.js",
        "ui": "ui.html",
        "editorType": ["figma"],
        "documentAccess": "dynamic-page",
        "relaunchButtons": [{"command": "suggest", "name": "Suggest layout"}],
        "networkAccess": {
            "allowedDomains": [f"ws://localhost:{port}" for port in ports],
            "reasoning": "Layouts come from the Layoutsmith daemon on this computer. Nothing leaves it.",
        },
    }
    paired = json.dumps({"token": token, "ports": list(ports)})
    return {
        "manifest.json": json.dumps(manifest, indent=2),
        "code.js": (bundle / "code.js").read_text(encoding="utf-8"),
        "ui.html": (bundle / "ui.html").read_text(encoding="utf-8").replace("__PAIRING__", paired),
    }


def write_plugin(folder: Path | None = None) -> Path:
    """Write the paired plugin, and return its manifest."""
    folder, stored = folder or directory() / "plugin", pairing()
    contents = plugin_files(stored["token"], list(dict.fromkeys([stored["port"], *PORTS])))
    manifest = folder / "manifest.json"
    ours = manifest.exists() and f'"id": "{PLUGIN_ID}"'.encode() in manifest.read_bytes()
    if not ours and any((folder / name).exists() for name in contents):
        raise Refusal("folder_in_use", f"{folder} holds another plugin's files. Choose an empty folder.")
    for name, text in contents.items():
        _write_private(folder / name, text)
    return manifest


def _write_private(path: Path, text: str) -> None:
    """All at once, and readable by this user alone."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=path.parent, delete=False) as file:
        file.write(text)
    Path(file.name).replace(path)
