"""RICO's semantic annotations: Android screens."""

import csv
import json
import tarfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from layoutsmith.core.generate.uses import use_of
from layoutsmith.core.layout import Align, Domain, Kind, Layout
from layoutsmith.training.corpus import Detail, Record, split_of

DENSITY = 3.5
WIDTH, STATUS_BAR, SYSTEM_BAR = 1440, 84, 2392
KINDS = {
    "Text": Kind.TEXT,
    "Icon": Kind.ICON,
    "Pager Indicator": Kind.ICON,
    "Text Button": Kind.BUTTON,
    "Input": Kind.INPUT,
    "Number Stepper": Kind.INPUT,
    "Checkbox": Kind.CHECKBOX,
    "Radio Button": Kind.RADIO,
    "On/Off Switch": Kind.SWITCH,
    "Slider": Kind.SLIDER,
    "Toolbar": Kind.TOOLBAR,
    "Bottom Navigation": Kind.NAV_BAR,
    "List Item": Kind.LIST_ITEM,
    "Card": Kind.CARD,
    "Background Image": Kind.BACKGROUND,
    **dict.fromkeys(["Image", "Video", "Map View"], Kind.IMAGE),
}
WIDGETS = {"Switch": Kind.SWITCH, "Toggle": Kind.SWITCH, "CheckBox": Kind.CHECKBOX, "CheckedText": Kind.CHECKBOX}
WIDGETS |= {"Radio": Kind.RADIO, "SeekBar": Kind.SLIDER}
OVERLAYS = ("Modal", "Drawer")
"""A screen with one of these shows only part of a layout."""


def read(folder: Path, labelled: bool = False) -> Iterator[Record]:
    """With `labelled`, Enrico's screens alone."""
    apps = {row["UI Number"]: row["App Package Name"] for row in _rows(folder / "ui_details.csv")}
    topics = enrico_topics(folder)
    categories = {row["App Package Name"]: row["Category"] for row in _rows(folder / "app_details.csv")}
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for name, split in (("train", "train"), ("dev", "validation"), ("test", "test")):
        for screen in (folder / f"split_{name}_id.txt").read_text().split():
            votes[apps[screen]][split] += 1
    with tarfile.open(folder / "semantic_annotations.tar.xz") as archive:
        for member in archive:
            file, screen = archive.extractfile(member), Path(member.name).stem
            if file is None or screen not in apps:
                continue
            app = apps[screen]
            split = votes[app].most_common(1)[0][0] if app in votes else split_of(app)
            if (screen not in topics) if labelled else (screen in topics and split != "test"):
                continue  # Enrico's labelled screens are kept for testing prompts.
            if (found := screen_layout(json.load(file))) is not None:
                layout, details = found
                category = categories.get(app, "")
                yield Record(layout, "rico", app, screen, split, layout.height, details=details, category=category)


def enrico_topics(folder: Path) -> dict[str, str]:
    return {row["screen_id"]: row["topic"] for row in _rows(folder / "enrico_design_topics.csv")}


def screen_layout(root: dict[str, Any]) -> tuple[Layout, list[Detail]] | None:
    rows, details = [], []
    pending = list(reversed(root.get("children", [])))
    while pending:
        node = pending.pop()
        pending += reversed(node.get("children", []))
        if node.get("componentLabel") in OVERLAYS:
            return None
        left, top, right, bottom = node["bounds"]
        left, top, right, bottom = max(left, 0), max(top, STATUS_BAR), min(right, WIDTH), min(bottom, SYSTEM_BAR)
        if right - left > DENSITY and bottom - top > DENSITY:
            box = [left / DENSITY, (top - STATUS_BAR) / DENSITY, right / DENSITY, (bottom - STATUS_BAR) / DENSITY]
            kind = _kind(node)
            rows.append([*_visible_part(box, kind), kind, 0, Align.ANY])
            text, hint = node.get("text", "")[:200], node.get("iconClass") or node.get("resource-id", "").split("/")[-1]
            details.append(Detail(use_of(kind, text, hint), text))
    layout = Layout.of(WIDTH / DENSITY, (SYSTEM_BAR - STATUS_BAR) / DENSITY, rows, Domain.APP)
    return (layout, details) if rows else None


def _kind(node: dict[str, Any]) -> Kind:
    kind = KINDS.get(node.get("componentLabel", ""), Kind.CONTAINER)
    if kind == Kind.INPUT:
        lineage = " ".join([node.get("class", ""), *node.get("ancestors", [])])
        return next((widget for name, widget in WIDGETS.items() if name in lineage), kind)
    return kind


def _visible_part(box: list[float], kind: Kind) -> list[float]:
    """Android bounds include the touch target, where a design tool's box hugs what is drawn."""
    width, height = box[2] - box[0], box[3] - box[1]
    across = down = 0.0
    if kind == Kind.ICON and 36 <= min(width, height) <= 60:
        across, down = (width - 24) / 2, (height - 24) / 2
    elif kind in (Kind.BUTTON, Kind.INPUT, Kind.TEXT) and height >= 36:
        down = 4
    return [box[0] + across, box[1] + down, box[2] - across, box[3] - down]


def _rows(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))
