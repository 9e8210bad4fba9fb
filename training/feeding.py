"""The stream of training batches: the same ones however many workers make them, and after any interruption."""

import os
from collections.abc import Iterator
from itertools import count, islice
from random import Random
from typing import Any

import torch
from torch.utils.data import DataLoader, Dataset

from layoutsmith.training.lessons import Lesson
from layoutsmith.training.recipe import Recipe

POOL = 16
"""Batches that are drawn together and sorted by length."""


class _Pools(Dataset[list[Any]]):
    def __init__(self, lesson: Lesson, seed: str, steps: int) -> None:
        self.lesson, self.seed, self.steps = lesson, seed, steps

    def __getitem__(self, number: int) -> list[Any]:
        return list(self.lesson.batches(Random(f"{self.seed}/{number}"), POOL, number * self.steps))


def stream(
    lesson: Lesson, recipe: Recipe, first: int, process: int, workers: int, device: torch.device
) -> Iterator[Any]:
    """From step `first` on."""
    steps = POOL * recipe.echo
    torch.multiprocessing.set_sharing_strategy("file_system")  # A descriptor for each tensor soon meets the limit.
    pools = DataLoader(
        _Pools(lesson, f"{recipe.seed}/{process}", steps),
        None,
        sampler=count(first // steps),
        num_workers=workers,
        collate_fn=list,
        prefetch_factor=1 if workers else None,
        worker_init_fn=lambda _: _give_way(),
        multiprocessing_context="fork" if workers else None,
    )
    batches = (batch for pool in pools for batch in [one.to(device) for one in pool] * recipe.echo)
    return islice(batches, first % steps, None)


def _give_way() -> None:
    """The process that drives the GPU needs a whole core."""
    os.nice(10)
