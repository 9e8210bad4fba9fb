"""Screens and pages as they were found, as flat layouts: what the baselines learn and all models are held against."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from layoutsmith.core.generate.element import Element
from layoutsmith.core.layout import Kind, Layout
from layoutsmith.training import corpus
from layoutsmith.training.screens.collection import Screen, screens_of, usable


def layout_of(elements: Sequence[Element], width: float, height: float) -> Layout:
    """Without the page's own background, which is no element."""
    kept = (one for one in elements if one.kind != Kind.BACKGROUND)
    return Layout.of(width, height, [[*one.box, one.kind, one.look.font, one.look.align] for one in kept])


def as_found(screen: Screen) -> Layout:
    return layout_of(screen.elements, screen.width, screen.height)


def whole_layouts(corpus_path: Path, split: str) -> dict[str, list[Layout]]:
    """By source."""
    records = [record for record in corpus.read(corpus_path) if record.source == "publaynet"]
    if records:
        return {"publaynet": [record.layout for record in records if record.split == split]}
    found = defaultdict(list)
    for screen in usable(screens_of(corpus_path, split)):
        found[screen.source].append(as_found(screen))
    return dict(found)
