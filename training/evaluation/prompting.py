"""Whether suggestions hold what a prompt implies, and look like real screens of its topic."""

import operator
import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from layoutsmith.bridge.engine import Engine
from layoutsmith.core.generate.element import Element
from layoutsmith.core.layout import Floats, Kind
from layoutsmith.training.evaluation.report import Scores
from layoutsmith.training.evaluation.requests import elements_in
from layoutsmith.training.readers import rico
from layoutsmith.training.screens.cutting import screens

BOOK = tomllib.loads(Path(__file__).with_name("prompts.toml").read_text(encoding="utf-8"))
SIZES = {"phone": (390, 844), "tablet": (834, 1194), "desktop": (1440, 900)}
TESTS = {"=": operator.eq, ">=": operator.ge, "<=": operator.le}
ENRICO = ("login", "form", "gallery", "list", "settings", "search", "profile", "tutorial", "news", "terms", "menu")
NEIGHBOURS = 5

Made = list[tuple[tuple[float, float], list[Element]]]


def holds(elements: Sequence[Element], needs: str) -> bool:
    found = Counter(element.kind.name.lower() for element in elements)
    texts = [element for element in elements if element.kind == Kind.TEXT]
    found["toggle"] = found["switch"] + found["checkbox"]
    found["price"] = sum(text.text.startswith("$") for text in texts)
    found["question"] = sum(text.text.endswith("?") for text in texts)
    found["paragraph"] = sum(text.box.height > 2.5 * text.look.font and text.look.font < 24 for text in texts)
    found["headline"] = sum(text.look.font >= 28 for text in texts)
    found["repeat"] = max(
        Counter((e.kind, round(e.box.left), round(e.box.height)) for e in elements).values(), default=0
    )
    return all(TESTS[test](found[name], int(n)) for name, test, n in re.findall(r"(\w+)([<>]?=)(\d+)", needs))


def run(engine: Engine, split: str) -> tuple[Scores, Made]:
    """A shuffled prompt is scored by holding each prompt's needs against the suggestions for the other topics."""
    scores: Scores = defaultdict(list)
    cases, made = BOOK["prompts"][split], Made()
    for stage in ("raw", "finished"):
        for seed, (device, topic, prompt) in enumerate(cases):
            reply = engine.suggest(size=SIZES[device], prompt=prompt, seed=seed, raw=stage == "raw")
            layouts = [elements_in(suggestion) for suggestion in reply.suggestions]
            others = [BOOK["needs"][other] for _, other, _ in cases if other != topic]
            met = [holds(layout, BOOK["needs"][topic]) for layout in layouts]
            scores[f"{stage}: holds what the prompt implies"] += met
            scores[f"{stage}: the same, prompts shuffled"] += [
                float(np.mean([holds(one, n) for n in others])) for one in layouts
            ]
            if stage == "finished":
                made += [(SIZES[device], layout) for layout in layouts]
                if not all(met):
                    print(f"  {sum(met)} of {len(met)}: {prompt}", flush=True)
    return scores, made


def _features(elements: Sequence[Element], width: float, height: float) -> Floats:
    counts, cover = np.zeros((2, len(Kind)))
    for element in elements:
        counts[element.kind] += 1
        cover[element.kind] += element.box.area / width / height
    return np.concatenate([np.log1p(counts), 2 * np.sqrt(cover)])


def against_enrico(engine: Engine, folder: Path, seeds: int = 2) -> Scores:
    """A nearest-neighbour classifier of Enrico's labelled screens, none trained on, names each suggestion's topic."""
    topics, rows, labels = rico.enrico_topics(folder), [], []
    for record in rico.read(folder, labelled=True):
        if topics[record.key] in ENRICO:
            ((_, height, elements),) = screens(record)
            rows.append(_features(elements, record.layout.width, height))
            labels.append(topics[record.key])
    table, sizes = np.array(rows), Counter(labels)

    def named(features: Floats, skip: int = 0) -> str:
        votes: dict[str, float] = defaultdict(float)
        for index in np.argsort(np.linalg.norm(table - features, axis=1))[skip : skip + NEIGHBOURS]:
            votes[labels[index]] += sizes[labels[index]] ** -0.5
        return max(votes, key=votes.__getitem__)

    scores: Scores = defaultdict(list)
    for topic in ENRICO:
        own = [named(row, 1) == topic for row, label in zip(table, labels) if label == topic]
        scores["Enrico: real screens named rightly, by topic"].append(float(np.mean(own)))
        for seed in range(seeds):
            for suggestion in engine.suggest(size=(411, 659), prompt=topic, seed=seed).suggestions:
                name = named(_features(elements_in(suggestion), 411, 659))
                scores["Enrico: suggestions named as prompted"].append(name == topic)
                scores["Enrico: the same, prompts shuffled"].append((name != topic) / (len(ENRICO) - 1))
    return scores
