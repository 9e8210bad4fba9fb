"""The settings of a training run. docs/training.md gives those of the shipped weights."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    model: str = "arrange"
    steps: int = 9_000
    budget: float = 0  # minutes of training in which to finish, with fewer steps if need be; 0 for no limit
    tokens: int = 1024
    learning_rate: float = 3e-3
    weight_decay: float = 0.15
    width: int = 128  # CoLay takes its sizes from the preset
    seed: int = 0
    report_every: int = 500
    preset: str = "compact"
    condition_dropout: float = 0.5
    as_found: float = 0  # the share of screens that are drawn evenly and left as they were
    broad: float = 0.4  # the share that are drawn evenly, varied, and posed with all their counts
    studies: float = 0.25  # the share that are model-written
    captions: str = ""  # a file that `caption` wrote
    drafts_from: float = 0  # the share of the composer's steps after which it sees CoLay's drafts
    album: str = ""  # a file that `album` wrote; without one, Arrange learns no appearance
    start: str = ""  # weights to start from
    base: str = ""  # the dual model's Stable Diffusion, in place of its preset's
    side: int = 0  # of the dual model's pictures, in place of its preset's

    def progress(self, step: int, seconds: float) -> float:
        return min(max(step / self.steps, seconds / 60 / self.budget if self.budget else 0), 1)

    def rate_at(self, step: int, seconds: float) -> float:
        """Warm up, hold, then fall over the last 40%."""
        return self.learning_rate * min((step + 1) / 100, 1, (1 - self.progress(step, seconds)) / 0.4 + 0.01)


RECIPES = {
    "arrange": Recipe(),
    "sequencer": Recipe("sequencer", steps=5_000, width=96),
    "dual": Recipe("dual", steps=5_500, tokens=200, learning_rate=1.5e-3, weight_decay=0.03),
    "vae": Recipe("vae", steps=2_000, tokens=1024, learning_rate=6e-3, weight_decay=0),
    "colay": Recipe("colay", steps=4_000, tokens=2560, weight_decay=0.03),
    "composer": Recipe("composer", steps=6_000, tokens=900, learning_rate=2e-3, width=160),
    "flow": Recipe("flow", steps=20_000, weight_decay=0.05),
}
PAPER_DUAL = Recipe("dual", steps=250_000, tokens=128, learning_rate=5e-5, weight_decay=0, width=2048, preset="paper")
