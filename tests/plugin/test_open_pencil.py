"""The unmodified sandbox code on real .fig files, in a host that we did not write."""

import json
import subprocess
import zipfile
from pathlib import Path

import pytest

from layoutsmith.bridge.client import Client
from layoutsmith.core.errors import Refusal

HOST = Path(__file__).parents[2] / "plugin/pencil/host.mjs"


@pytest.fixture(scope="module")
def host():
    with subprocess.Popen(["node", HOST], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as node:

        def ask(command, argument):
            print(json.dumps([command, argument]), file=node.stdin)
            return json.loads(node.stdout.readline())

        yield ask


def opened(host, path, tmp_path):
    """Its frames, the fullest first."""
    if not zipfile.is_zipfile(path):  # An older file is only what a newer one holds.
        with zipfile.ZipFile(wrapped := tmp_path / path.name, "w") as archive:
            archive.write(path, "canvas.fig")
        path = wrapped
    return [one["id"] for one in sorted(host("open", str(path)), key=lambda one: -one["layers"])]


def applied(host, client, frame, **options):
    host("select", frame)
    read = host("send", {"type": "read", "purpose": "suggest"})
    suggestion = client.suggest(read["snapshot"], **options).suggestions[0].model_dump(exclude_none=True)
    answer = host("send", {"type": "apply", "offer": read["offer"], "suggestions": [suggestion]})
    assert answer["type"] == "applied", answer
    return suggestion


def box(node):
    return [node[key] for key in ("x", "y", "width", "height")]


def test_it_reads_suggests_applies_and_reverts(host, daemon, figma_files, tmp_path):
    paths, done, misses = sorted(figma_files.glob("*.fig")), set(), []
    with Client(*daemon) as client:
        for path in paths:
            for frame in opened(host, path, tmp_path)[:2]:
                before = {one["id"]: one["box"] for one in host("boxes", {"id": frame})}
                try:
                    suggestion = applied(host, client, frame, mode="arrange")
                except Refusal as refusal:
                    assert refusal.code in ("nothing_to_move", "no_room", "rotated_frame"), (path.name, refusal.message)
                    continue
                after = {one["id"]: one["box"] for one in host("boxes", {"id": frame})}
                # It neither refits groups nor follows constraints, so only what was moved by itself is compared.
                moved = {edit["id"] for edit in suggestion["edits"] if "move" in edit}
                moved -= {suggestion["nodes"][node["parent"]]["id"] for node in suggestion["nodes"] if "parent" in node}
                for node in (node for node in suggestion["nodes"] if node["id"] in moved):
                    misses += [(path.name, node["name"])] * (after[node["id"]] != pytest.approx(box(node), abs=1))
                assert host("send", {"type": "revert"})["type"] == "reverted"
                for one in host("boxes", {"id": frame}):
                    assert one["box"] == pytest.approx(before[one["id"]], abs=0.01), (path.name, one["name"])
                done.add(path.name)
    assert not misses
    assert done == {path.name for path in paths}


@pytest.mark.parametrize("prompt", ["sign up", "pricing", "dashboard"])
def test_its_own_auto_layout_engine_puts_generated_layers_where_they_were_suggested(
    host, daemon, figma_files, tmp_path, prompt
):
    opened(host, figma_files / "fixture-structure.fig", tmp_path)
    frame = host("blank", [1440, 900])
    with Client(*daemon) as client:
        layers = applied(host, client, frame, prompt=prompt)["layers"]
    made = [one for one in host("boxes", {"id": frame, "reflow": [frame]}) if one["type"] != "VECTOR"]  # in an icon
    assert [(one["name"], one["box"]) for one in made] == [
        (one["name"], pytest.approx(box(one), abs=1)) for one in layers
    ]
