"""Every screen of a corpus as a tree with its topic."""

import hashlib
import os
import pickle
import re
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from layoutsmith.core import limits
from layoutsmith.core.errors import Refusal
from layoutsmith.core.frame import Box
from layoutsmith.core.generate import judge
from layoutsmith.core.generate.copy import Writer
from layoutsmith.core.generate.element import Element
from layoutsmith.core.generate.fitting import drop_last, fit, prune
from layoutsmith.core.generate.flex import natural
from layoutsmith.core.generate.styling import System
from layoutsmith.core.generate.tree import COLUMN, ROW, Part
from layoutsmith.core.generate.vocabulary import Topic
from layoutsmith.training import corpus
from layoutsmith.training.corpus import Record
from layoutsmith.training.screens.cutting import screens
from layoutsmith.training.screens.parsing import parse
from layoutsmith.training.screens.topics import SHOWCASE, topic_of

MOST_PARTS, WORTH_KEEPING = 50, 2000
STUDIES = "studies"
"""The group of the model-written screens."""
VERDICTS = dict(line.split("\t") for line in Path(__file__).with_name("verdicts.tsv").read_text().splitlines())
"""Model-labelled, by screen: its topic if, redrawn from its tree, it looks like a good design; else `poor`."""


@dataclass(frozen=True)
class Screen:
    key: str
    group: str
    split: str
    category: str
    styled: bool  # web screens are; RICO's are not
    first: bool  # the top of its page
    width: float
    height: float
    elements: list[Element]  # as they were
    tree: Part
    topic: Topic
    whole: float  # the share of its elements that the tree accounts for
    faults: float  # as Generate's ranking would count them

    @property
    def source(self) -> str:
        return "web" if self.styled else "rico"


def screens_of(corpus_path: Path, split: str) -> list[Screen]:
    """Parsing takes minutes, so the result is kept in the user's cache until the corpus or the parser changes."""
    sources = [
        corpus_path,
        *sorted(Path(__file__).parent.glob("*.*")),
        *sorted(Path(judge.__file__).parent.glob("*.*")),
    ]
    stamp = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).digest()
    name = hashlib.sha256(f"{corpus_path.resolve()}/{split}".encode(errors="replace")).hexdigest()[:16]
    cache = user_cache_path("layoutsmith", appauthor=False) / f"{name}.screens"
    if cache.exists() and (kept := cache.read_bytes()).startswith(stamp):
        return pickle.loads(kept[len(stamp) :])
    found = _collected([record for record in corpus.read(corpus_path) if record.split == split])
    if len(found) >= WORTH_KEEPING:
        cache.parent.mkdir(parents=True, exist_ok=True)
        (scratch := cache.with_suffix(f".{os.getpid()}")).write_bytes(stamp + pickle.dumps(found))
        scratch.replace(cache)
    return found


def _collected(records: list[Record]) -> list[Screen]:
    if len(records) < WORTH_KEEPING / 2:
        return _listed(records)
    with ProcessPoolExecutor() as pool:
        parts = pool.map(_listed, (records[at : at + 50] for at in range(0, len(records), 50)))
        return [screen for part in parts for screen in part]


def _listed(records: list[Record]) -> list[Screen]:
    return list(collect(records))


def usable(screens: Iterable[Screen]) -> list[Screen]:
    """As in the paper, those with at most 64 elements."""
    return [screen for screen in screens if len(screen.elements) <= limits.NEW_ELEMENTS]


def learning_screens(corpus_path: Path) -> tuple[list[Screen], list[Screen]]:
    """For training, and for validation. A corpus with no validation split gives up every tenth screen."""
    train, validation = (screens_of(corpus_path, split) for split in ("train", "validation"))
    if not validation:
        validation = train[::10]
        del train[::10]
    if not train:
        raise Refusal("bad_corpus", f"{corpus_path} has too few screens with styles or uses. Pack it again, with more.")
    return train, validation


def collect(records: Iterable[Record]) -> Iterator[Screen]:
    for record in records:
        if not record.details or (record.fill and re.search(SHOWCASE, record.key.lower())):
            continue
        for top, height, elements in screens(record):
            width = record.layout.width
            if not 3 <= len(elements) <= 3 * limits.NEW_ELEMENTS:
                continue
            tree = parse(elements, Box(0, 0, width, height), record.fill or None)
            if tree.counts().total() < 3 or natural(tree, COLUMN) > 1.3 * height:
                continue
            topic = topic_of(tree, record.key, not top, bool(record.fill))
            topic = Topic.__members__.get(VERDICTS.get(f"{record.key}#{top:.0f}", "").upper(), topic)
            trim(tree)
            whole = min(tree.counts().total() / len(elements), 1)
            about = f"{record.key}#{top:.0f}", record.group, record.split, record.category, bool(record.fill), not top
            if tree.children:
                faults = _faults(tree, topic, Box(0, 0, round(width), round(height)))
                yield Screen(*about, width, height, elements, tree, topic, whole, faults)


def _faults(tree: Part, topic: Topic, canvas: Box) -> float:
    if topic == Topic.OTHER:
        return 1  # These are many, and seldom drawn.
    System(canvas.width, ()).regularise(tree := tree.clone(), canvas.width)
    fitted = fit(tree, canvas, Writer(topic))
    return fitted.strain + judge.faults(fitted.root, whole=True)


def trim(tree: Part) -> None:
    """Cut a tree down to what the models hold, by shortening its longest runs first."""
    while tree.counts().total() > limits.NEW_ELEMENTS or sum(1 for _ in tree.walk()) > MOST_PARTS:
        runs = [child for part in tree.walk() for child in part.children if child.times > 3]
        if runs and tree.counts().total() > limits.NEW_ELEMENTS:
            max(runs, key=lambda run: run.times * run.counts().total()).times -= 1
        elif crowded := [part for part in tree.walk() if len(part.children) > 5]:
            fullest = max(crowded, key=lambda part: len(part.children))
            fullest.children.pop(-2 if fullest.axis == ROW else -1)
        else:
            drop_last(tree)
    prune(tree)
