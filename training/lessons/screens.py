"""What Generate's three lessons share: the screens, their prompts, and requests posed from them."""

import gc
from functools import cached_property
from pathlib import Path
from random import Random

from torch import Tensor

from layoutsmith.core.colay.conditions import Condition, Conditions
from layoutsmith.core.colay.presets import PRESETS
from layoutsmith.core.errors import Refusal
from layoutsmith.core.generate.element import Ask
from layoutsmith.training.recipe import Recipe
from layoutsmith.training.screens import posing
from layoutsmith.training.screens.captions import read_captions
from layoutsmith.training.screens.collection import learning_screens
from layoutsmith.training.screens.library import Example, Library, embedded


class FromScreens:
    def __init__(self, corpus_path: Path, folder: Path, recipe: Recipe) -> None:
        if recipe.preset not in PRESETS:
            raise Refusal("bad_run", f"There is no preset “{recipe.preset}”. Choose {' or '.join(PRESETS)}.")
        self.folder, self.recipe, self.preset = folder, recipe, PRESETS[recipe.preset]
        self.corpus_path, self.prefix = corpus_path, f"{recipe.model}-"
        captions = read_captions(Path(recipe.captions)) if recipe.captions else {}
        train, validation = learning_screens(corpus_path)
        self.libraries = [Library(train, captions, recipe.studies > 0), Library(validation, captions)]
        gc.freeze()  # The collector would walk every screen again and again.

    @cached_property
    def words(self) -> dict[str, Tensor]:
        return embedded(self.libraries, self.preset.text_model, self.corpus_path, self.folder / "prompts.pt")

    def example(self, random: Random, held_out: bool) -> Example:
        library = self.libraries[held_out]
        if random.random() < self.recipe.as_found:
            return library.found(random)
        return library.draw(random, self.recipe.broad, self.recipe.studies)

    def pose(self, example: Example, random: Random) -> Ask:
        kept = posing.conditions_kept(random, self.recipe.condition_dropout)
        elements, canvas = example.elements, example.canvas
        if example.counted:  # Mostly the counts alone, which is the hardest request.
            kept = [on and random.random() < 0.3 for on in kept]
            kept[Condition.COUNTS] = True
        given = posing.some_given(elements, canvas, random) if kept[Condition.GIVEN] else []
        new = [element for element in elements if element not in given]
        base = random.choice((0.03, 0.1, 0.25, 0.5))
        return Ask(
            *canvas.size,
            example.prompt if kept[Condition.PROMPT] else "",
            posing.some_counts(new, random, example.counted) if kept[Condition.COUNTS] else {},
            given,
            posing.some_guides(elements, canvas, random, base) if kept[Condition.GUIDES] else ((), ()),
            example.styled,
        )

    def conditions(self, asks: list[Ask]) -> Conditions:
        return Conditions.of(asks, [self.words.get(ask.prompt) for ask in asks], self.preset.text_width)

    def earlier(self, name: str, stage: str) -> Path:
        if not (path := self.folder / f"{name}.safetensors").exists():
            raise Refusal("bad_run", f"{self.folder} has no {path.name}. First run `fit --model {stage}` there.")
        return path
