"""The training loop. It resumes from its folder, and reports held-out loss."""

import json
import re
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict
from itertools import count, islice
from pathlib import Path
from random import Random
from typing import Any

import torch
from accelerate import Accelerator
from torch import nn
from torch.optim.swa_utils import get_ema_multi_avg_fn

from layoutsmith.core.errors import Refusal
from layoutsmith.core.weights import Models, own_tensors, start_from
from layoutsmith.training.lessons import Lesson
from layoutsmith.training.lessons.arrange import Arranging
from layoutsmith.training.lessons.colay import Denoising, Encoding
from layoutsmith.training.lessons.composer import Typesetting
from layoutsmith.training.lessons.dual import Painting
from layoutsmith.training.muon import Muon
from layoutsmith.training.recipe import Recipe

POOL = 16
"""Batches that are drawn together and sorted by length."""
LESSONS: dict[str, Callable[[Path, Path, Recipe], Lesson]] = {
    "arrange": Arranging,
    "dual": Painting,
    "vae": Encoding,
    "colay": Denoising,
    "composer": Typesetting,
}


def fit(corpus_path: Path, folder: Path, recipe: Recipe, minutes: float = float("inf")) -> None:
    """Train until `recipe.steps`, or stop at a checkpoint after `minutes`."""
    deadline = time.monotonic() + minutes * 60
    accelerator = Accelerator()
    torch.manual_seed(recipe.seed)
    folder.mkdir(parents=True, exist_ok=True)
    lesson = LESSONS[recipe.model](corpus_path, folder, recipe)
    checks = [batch.to(accelerator.device) for batch in lesson.batches(Random(0), 12, 0, held_out=True)]

    model, average = (lesson.build().to(accelerator.device) for _ in range(2))
    if recipe.start:
        start_from(Path(recipe.start), model)
    learned = {name: p for name, p in model.named_parameters() if p.requires_grad}
    matrices = {name: p for name, p in learned.items() if re.search(r"blocks?\.", name) and p.dim() > 1}
    optimisers = [
        Muon(matrices.values(), 0, recipe.weight_decay),
        torch.optim.AdamW([p for name, p in learned.items() if name not in matrices], 0, (0.9, 0.98), fused=True),
    ]
    stateful: list[nn.Module | torch.optim.Optimizer] = [model, average, *optimisers]
    checkpoint = folder / f"{lesson.prefix}checkpoint.pt"
    first = _resume(checkpoint, stateful, recipe)
    average.eval()
    prepared = accelerator.prepare(model)

    recent = []
    batches = _stream(lesson, recipe, first, accelerator.process_index)
    for step, batch in zip(range(first, recipe.steps), batches):
        torch.manual_seed(hash((recipe.seed, step, accelerator.process_index)))
        losses = prepared(batch.to(accelerator.device))
        accelerator.backward(sum(losses))
        for part in (model.denoiser, model.typesetter) if isinstance(model, Models) else [model]:
            nn.utils.clip_grad_norm_(part.parameters(), 1.0)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = recipe.rate_at(step)
            optimiser.step()
            optimiser.zero_grad()
        blend = get_ema_multi_avg_fn(min(0.995, step / (step + 9)))
        blend(list(average.parameters()), list(model.parameters()), None)
        recent.append([loss.item() for loss in losses])

        late = accelerator.gather(torch.tensor([time.monotonic() > deadline], device=accelerator.device)).any()
        if late or (step + 1) % recipe.report_every == 0 or step + 1 == recipe.steps:
            if accelerator.is_main_process:
                parts = [own_tensors(model), own_tensors(average), *(one.state_dict() for one in optimisers)]
                torch.save({"step": step + 1, "recipe": asdict(recipe), "parts": parts}, checkpoint.with_suffix(".tmp"))
                checkpoint.with_suffix(".tmp").replace(checkpoint)
                _report(lesson, folder, step + 1, average, recent, checks)
            recent = []
        if late:
            break
    accelerator.end_training()


def _stream(lesson: Lesson, recipe: Recipe, first: int, process: int) -> Iterator[Any]:
    """Batches from step `first` on; the same ones whether or not the run was interrupted."""
    pools = (lesson.batches(Random(f"{recipe.seed}/{process}/{n}"), POOL, n * POOL) for n in count(first // POOL))
    return islice((batch for pool in pools for batch in pool), first % POOL, None)


def _resume(path: Path, stateful: list[nn.Module | torch.optim.Optimizer], recipe: Recipe) -> int:
    if not path.exists():
        return 0
    state = torch.load(path, map_location="cpu")
    for name in ("width", "preset"):
        if (saved := getattr(Recipe(**state["recipe"]), name)) != getattr(recipe, name):
            raise Refusal("bad_run", f"{path.parent} holds a run of {name} {saved}. Use another folder.")
    for part, saved in zip(stateful, state["parts"]):
        part.load_state_dict(part.state_dict() | saved)
    return state["step"]


@torch.no_grad()
def _report(
    lesson: Lesson, folder: Path, step: int, model: nn.Module, recent: list[list[float]], checks: list[Any]
) -> None:
    torch.manual_seed(0)
    losses = {"train": torch.tensor(recent), "held_out": torch.tensor([model(batch) for batch in checks])}
    line: dict[str, float] = {"step": step}
    for split, values in losses.items():
        line |= {f"{split}_{name}": round(value, 4) for name, value in zip(lesson.losses, values.mean(0).tolist())}
    print(json.dumps(line), flush=True)
    with (folder / f"{lesson.prefix}losses.jsonl").open("a") as log:
        print(json.dumps(line), file=log)
    lesson.publish(model, folder, step)
