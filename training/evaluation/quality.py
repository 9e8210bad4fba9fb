"""One table for a data set: each system's layouts, held against real ones."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from random import Random

import numpy as np
from scipy.spatial.distance import cdist

from layoutsmith.core import render
from layoutsmith.core.layout import Floats, Ints, Layout
from layoutsmith.training.evaluation import fid, geometry
from layoutsmith.training.evaluation.report import Section

REAL = "Real against real"
MOST_REFERENCES, MOST_TRAINING = 512, 6000


def halves[T](cases: Sequence[T], count: int) -> tuple[list[T], list[T]]:
    """Up to `count` cases to pose, and others to compare with."""
    shuffled, count = Random(0).sample(list(cases), len(cases)), min(count, len(cases) // 2)
    return shuffled[:count], shuffled[count : count + max(MOST_REFERENCES, count)]


def diversity(answers: Sequence[Sequence[Layout]]) -> float:
    """One less the matched IoU of two suggestions for the same request, on average."""
    return float(np.mean([1 - fid.matched_iou(a, b) for some in answers for a, b in combinations(some, 2)] or [0]))


@dataclass
class Yardstick:
    """Real layouts: those whose conditions the systems get, others of the same split, and the training set."""

    posed: list[Layout]
    reference: list[Layout]
    training: list[Layout]
    box_steps: int = 600

    @classmethod
    def of[T](cls, layout: Callable[[T], Layout], posed: list[T], reference: list[T], training: list[T]) -> "Yardstick":
        return cls(list(map(layout, posed)), list(map(layout, reference)), list(map(layout, training)))

    @cached_property
    def boxes(self) -> Callable[[Sequence[Layout]], Floats]:
        return fid.box_features(self.training, self.box_steps)

    def pixels(self, layouts: Sequence[Layout]) -> Floats:
        return fid.picture_features()(map(fid.blocks, layouts))

    @cached_property
    def reference_pixels(self) -> Floats:
        return self.pixels(self.reference)

    @cached_property
    def _known(self) -> Floats:
        return self.boxes(Random(0).sample(self.training, min(len(self.training), MOST_TRAINING)))

    def layout_fid(self, layouts: Sequence[Layout]) -> float:
        return fid.frechet(self.boxes(layouts), self.boxes(self.reference))

    def _against_real(self, measure: Callable[[Layout], float], layouts: Sequence[Layout]) -> str:
        return f"{np.mean(list(map(measure, layouts))) / np.mean(list(map(measure, self.posed))):.2f}"

    def row(self, layouts: Sequence[Layout], pixels: Floats) -> dict[str, str]:
        iou, share = fid.max_iou(layouts, self.reference if layouts is self.posed else self.posed)
        novelty = [cdist(self.boxes(some), self._known).min(1).mean() for some in (layouts, self.posed)]
        return {
            "Rendered FID": f"{fid.frechet(pixels, self.reference_pixels):.1f}",
            "Layout FID": f"{self.layout_fid(layouts):.2f}",
            "Max IoU": f"{iou:.3f}" + (f" on {share:.0%}" if share < 0.995 else "") if share else "",
            "Alignment": f"{np.mean(list(map(geometry.alignment, layouts))):.3f}",
            "Overlap": f"{np.mean(list(map(geometry.overlap, layouts))):.2f}",
            "Clean": f"{np.mean(list(map(geometry.is_clean, layouts))):.1%}",
            "Lines": self._against_real(geometry.alignment_lines, layouts),
            "Ink": self._against_real(geometry.inked_area, layouts),
            "Novelty": f"{novelty[0] / novelty[1]:.2f}",
        }

    def report(self, section: Section, name: str, systems: Mapping[str, list[Layout]]) -> dict[str, Floats]:
        """Each system has a layout for each posed one. Returns the features of their pictures."""
        systems = {REAL: self.posed, **systems}
        section.say(f"### {name}\n\n{len(self.posed)} layouts a row, against {len(self.reference)} other real ones.")
        pixels = {system: self.pixels(layouts) for system, layouts in systems.items()}
        section.table({system: self.row(layouts, pixels[system]) for system, layouts in systems.items()})
        tiles = [
            render.draw_layout(one, system * (not n))
            for system, made in systems.items()
            for n, one in enumerate(made[:12])
        ]
        section.picture(name.lower().replace(" ", "-"), render.sheet(tiles, min(len(self.posed), 12)))
        return pixels

    def gain(self, section: Section, pixels: Mapping[str, Floats], system: str, over: str) -> None:
        """The difference of two rows' rendered FIDs, with its deviation when the requests are drawn again."""
        draws = np.random.default_rng(0).integers(len(self.posed), size=(30, len(self.posed)))

        def difference(rows: slice | Ints) -> float:
            first, second = (fid.frechet(pixels[name][rows], self.reference_pixels) for name in (system, over))
            return first - second

        spread = np.std(list(map(difference, draws)))
        section.say(f"Rendered FID of “{system}” less that of “{over}”: {difference(slice(None)):+.1f} ± {spread:.1f}.")
