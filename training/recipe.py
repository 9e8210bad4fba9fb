"""The settings of a training run. The defaults made the shipped weights."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    steps: int = 9_000
    tokens: int = 1024
    learning_rate: float = 3e-3
    weight_decay: float = 0.15
    width: int = 128
    seed: int = 0
    report_every: int = 500

    def rate_at(self, step: int) -> float:
        """Warm up, hold, then fall over the last 40%."""
        return self.learning_rate * min((step + 1) / 100, 1, (1 - step / self.steps) / 0.4 + 0.01)
