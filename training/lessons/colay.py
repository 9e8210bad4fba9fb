"""CoLay's two stages: the VAE, then the condition encoders and the denoiser."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from safetensors.torch import load_file, save_file
from torch import Tensor

from layoutsmith.core import weights
from layoutsmith.core.colay.attributes import SLOTS, rows_of
from layoutsmith.core.colay.denoiser import CoLay, Drafting
from layoutsmith.core.colay.vae import Vae
from layoutsmith.core.generate.element import Ask
from layoutsmith.training.lessons.screens import FromScreens
from layoutsmith.training.screens.posing import some_given


class Encoding(FromScreens):
    losses: tuple[str, ...] = ("reconstruction", "kl")

    def build(self) -> Vae:
        return Vae(self.preset)

    def batches(self, random: Random, count: int, step: int, held_out: bool = False) -> Iterator[Tensor]:
        for _ in range(count):
            examples = [self.example(random, held_out) for _ in range(max(self.recipe.tokens // SLOTS, 1))]
            layouts = [
                some_given(e.elements, e.canvas, random) if random.random() < 0.25 else e.elements for e in examples
            ]
            yield rows_of(layouts, [Ask(*example.canvas.size) for example in examples])

    def publish(self, model: Vae, folder: Path, step: int) -> None:
        examples = [self.example(Random(seed), False) for seed in range(128)]
        rows = rows_of([one.elements for one in examples], [Ask(*one.canvas.size) for one in examples])
        model.calibrate(rows.to(model.mean.device))
        save_file(model.state_dict(), folder / "vae.safetensors")


class Denoising(FromScreens):
    losses: tuple[str, ...] = ("denoiser",)

    def build(self) -> CoLay:
        if self.recipe.start:
            return CoLay(self.preset, weights.load_colay(Path(self.recipe.start)).guidance)
        model = CoLay(self.preset)
        model.vae.load_state_dict(load_file(self.earlier("vae", "vae")))
        return model

    def batches(self, random: Random, count: int, step: int, held_out: bool = False) -> Iterator[Drafting]:
        size = max(self.recipe.tokens // SLOTS, 1)
        examples = [self.example(random, held_out) for _ in range(count * size)]
        posed = [(self.pose(example, random), example.elements) for example in examples]
        posed.sort(key=lambda one: len(one[0].given) // 6)  # Like with like spares padding.
        for start in random.sample(range(0, len(posed), size), count):
            asks, layouts = zip(*posed[start : start + size])
            yield Drafting(self.conditions(list(asks)), rows_of(layouts, asks))

    def publish(self, model: CoLay, folder: Path, step: int) -> None:
        weights.save(model, folder / "colay.safetensors")
