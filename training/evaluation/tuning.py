"""Whether tuning on some pages of a held-out template family moves suggestions toward its other pages."""

import json
import math
import tempfile
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np

from layoutsmith.bridge.engine import Engine
from layoutsmith.core.colour import channels
from layoutsmith.core.errors import Refusal
from layoutsmith.core.generate.palette import accent_of
from layoutsmith.core.generate.pipeline import generate
from layoutsmith.core.generate.site import Site
from layoutsmith.training.corpus import Record
from layoutsmith.training.evaluation import arranging, fid
from layoutsmith.training.evaluation.generating import counting
from layoutsmith.training.evaluation.report import Scores, Section
from layoutsmith.training.evaluation.sketches import whole_sketch
from layoutsmith.training.screens.collection import collect, usable
from layoutsmith.training.screens.whole import as_found, layout_of
from layoutsmith.training.tuning import frames
from layoutsmith.training.tuning.tune import MINUTES, tuned

FRAMES = 60


def _scores(engine: Engine, unseen: list[Record], count: int) -> Scores:
    scores: Scores = defaultdict(list)
    for seed, view in enumerate(arranging.views_of(unseen, count)):
        top = arranging.arranged(arranging.studio_of(engine), view, seed)[2][0]
        scores["Arrange from a heap: IoU with the real design"].append(fid.matched_iou(top, view[0]))
    screens = usable(collect(unseen))
    accent = accent_of([one for screen in screens for one in screen.elements])
    for seed, screen in enumerate(Random(0).sample(screens, min(count, len(screens)))):
        made = generate(engine.generators, Site(counting(real := as_found(screen))), 1, seed)[0].elements
        iou = fid.matched_iou(layout_of(made, screen.width, screen.height), real)
        scores["Generate from counts: IoU with the real design"].append(iou)
        ours = accent_of(made)
        apart = np.nan if ours is None or accent is None else float(math.dist(channels(ours), channels(accent)))
        scores["Generate: distance from the family's accent colour, RGB from 0 to 1"].append(apart)
    return scores


def run(section: Section, engine: Engine, records: Sequence[Record], count: int) -> None:
    """On the family with the most pages. Half of them, at all their widths, are kept from `tune`."""
    pages: dict[str, dict[str, list[Record]]] = defaultdict(lambda: defaultdict(list))
    for record in (record for record in records if record.fill):
        pages[record.group][record.key.rsplit("@", 1)[0]].append(record)
    if not pages:
        raise Refusal("bad_data", "This needs held-out web pages.")
    family, own = max(pages.items(), key=lambda found: len(found[1]))
    shuffled = Random(0).sample(list(own.values()), len(own))
    seen, unseen = ([record for page in shuffled[half::2] for record in page] for half in (0, 1))
    screens = usable(collect(seen))
    screens = Random(0).sample(screens, min(FRAMES, len(screens)))
    with tempfile.TemporaryDirectory() as scratch:
        for number, snapshot in enumerate(map(whole_sketch, screens)):
            Path(scratch, f"{number}.json").write_text(json.dumps(snapshot))
        began, folder = time.monotonic(), Path(scratch, "style")
        losses = tuned(taught := list(frames.read([Path(scratch)])), folder, MINUTES)
        section.say(f"Tuning on {len(screens)} frames of {family} took {(time.monotonic() - began) / 60:.1f} minutes.")
        section.table({name: {"Base": f"{a:.3f}", "Tuned": f"{b:.3f}"} for name, (a, b) in losses.items()})
        styled = Engine(folder) if losses else engine
        if losses:
            styled.generators = replace(styled.generators, accent=frames.accent(taught))
        base, after = (_scores(one, unseen, count) for one in (engine, styled))
    rows = {}
    for name in base:
        changes = (changes := np.subtract(after[name], base[name]))[~np.isnan(changes)]
        change = f"{changes.mean():+.3f} ± {changes.std() / len(changes) ** 0.5:.3f}"
        means = {"Base": f"{np.nanmean(base[name]):.3f}", "Tuned": f"{np.nanmean(after[name]):.3f}"}
        rows[name] = {**means, "Change": change, "n": str(len(changes))}
    section.table(rows)
