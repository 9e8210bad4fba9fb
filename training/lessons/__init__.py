"""What the training loop needs to know of each model."""

from collections.abc import Iterable
from pathlib import Path
from random import Random
from typing import Any, Protocol

from torch import nn


class Lesson(Protocol):
    losses: tuple[str, ...]  # the names of what the model returns for a batch
    prefix: str  # of its checkpoint and log in the run's folder

    def build(self) -> nn.Module: ...

    def batches(self, random: Random, count: int, step: int, held_out: bool = False) -> Iterable[Any]:
        """`count` batches, for the steps from `step` on."""

    def publish(self, model: Any, folder: Path, step: int) -> None:
        """Write the weights, and whatever shows how they are doing."""
