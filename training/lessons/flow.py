"""The box flow baseline, on screens as they were found or on PubLayNet's pages."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from safetensors.torch import save_file

from layoutsmith.training.batching import by_length
from layoutsmith.training.flow import Boxes, BoxFlow
from layoutsmith.training.recipe import Recipe
from layoutsmith.training.screens.whole import whole_layouts


class Flowing:
    losses: tuple[str, ...] = ("flow",)
    prefix = "flow-"

    def __init__(self, corpus_path: Path, _: Path, recipe: Recipe) -> None:
        self.recipe = recipe
        self.layouts = [
            [layout for layouts in whole_layouts(corpus_path, split).values() for layout in layouts]
            for split in ("train", "validation")
        ]

    def build(self) -> BoxFlow:
        return BoxFlow(self.recipe.width)

    def batches(self, random: Random, count: int, step: int, held_out: bool = False) -> Iterator[Boxes]:
        groups = by_length(lambda: random.choice(self.layouts[held_out]), len, self.recipe.tokens, count, random)
        return map(Boxes.of, groups)

    def publish(self, model: BoxFlow, folder: Path, step: int) -> None:
        save_file(model.state_dict(), folder / "flow.safetensors")
