"""The training loop. It resumes from its folder, reports held-out loss and draws sample sheets."""

import json
import time
from collections.abc import Iterator
from dataclasses import asdict
from itertools import count, islice
from pathlib import Path
from random import Random

import torch
from accelerate import Accelerator
from torch.optim.swa_utils import get_ema_multi_avg_fn

from layoutsmith.core import weights
from layoutsmith.core.batch import Batch
from layoutsmith.core.errors import Refusal
from layoutsmith.core.transformer import Shape
from layoutsmith.training import corpus
from layoutsmith.training.examples import Examples
from layoutsmith.training.muon import Muon
from layoutsmith.training.recipe import Recipe
from layoutsmith.training.samples import sample_sheet

POOL = 16
"""Batches that are drawn together and sorted by length."""


def fit(corpus_path: Path, folder: Path, recipe: Recipe, minutes: float = float("inf")) -> None:
    """Train until `recipe.steps`, or stop at a checkpoint after `minutes`."""
    deadline = time.monotonic() + minutes * 60
    accelerator = Accelerator()
    torch.manual_seed(recipe.seed)
    records = corpus.read(corpus_path)
    training = Examples([record for record in records if record.split == "train"])
    held_out = Examples([record for record in records if record.split == "validation"], augmented=False)
    checks = [batch.to(accelerator.device) for batch in held_out.batches(Random(0), recipe.tokens, 12)]

    shapes = Shape(recipe.width, 4, 1, 4), Shape(recipe.width, 4, 2, 3)
    models, average = (weights.Models(*shapes).to(accelerator.device) for _ in range(2))
    matrices = {name: p for name, p in models.named_parameters() if ".blocks." in name and p.dim() == 2}
    others = [p for name, p in models.named_parameters() if name not in matrices]
    optimisers = [
        Muon(matrices.values(), 0, recipe.weight_decay),
        torch.optim.AdamW(others, 0, (0.9, 0.98), fused=True),
    ]
    stateful: list[torch.nn.Module | torch.optim.Optimizer] = [models, average, *optimisers]
    first = _resume(folder / "checkpoint.pt", stateful, recipe)
    average.eval()
    prepared = accelerator.prepare(models)

    recent = []
    batches = _stream(training, recipe, first, accelerator.process_index)
    for step, batch in zip(range(first, recipe.steps), batches):
        torch.manual_seed(hash((recipe.seed, step, accelerator.process_index)))
        losses = prepared(batch.to(accelerator.device))
        accelerator.backward(sum(losses))
        for model in (models.denoiser, models.typesetter):
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = recipe.rate_at(step)
            optimiser.step()
            optimiser.zero_grad()
        blend = get_ema_multi_avg_fn(min(0.995, step / (step + 9)))
        blend(list(average.parameters()), list(models.parameters()), None)
        recent.append([loss.item() for loss in losses])

        late = accelerator.gather(torch.tensor([time.monotonic() > deadline], device=accelerator.device)).any()
        if late or (step + 1) % recipe.report_every == 0 or step + 1 == recipe.steps:
            if accelerator.is_main_process:
                state = {"step": step + 1, "recipe": asdict(recipe), "parts": [part.state_dict() for part in stateful]}
                torch.save(state, folder / "checkpoint.tmp")
                (folder / "checkpoint.tmp").replace(folder / "checkpoint.pt")
                _report(folder, step + 1, average, recent, checks, held_out)
            recent = []
        if late:
            break
    accelerator.end_training()


def _stream(examples: Examples, recipe: Recipe, first: int, process: int) -> Iterator[Batch]:
    """Batches from step `first` on; the same ones whether or not the run was interrupted."""
    pools = (Random(f"{recipe.seed}/{process}/{pool}") for pool in count(first // POOL))
    return islice((b for pool in pools for b in examples.batches(pool, recipe.tokens, POOL)), first % POOL, None)


def _resume(path: Path, stateful: list[torch.nn.Module | torch.optim.Optimizer], recipe: Recipe) -> int:
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        return 0
    state = torch.load(path, map_location="cpu")
    if state["recipe"]["width"] != recipe.width:
        raise Refusal("bad_run", f"{path.parent} holds a run of width {state['recipe']['width']}. Use another folder.")
    for part, saved in zip(stateful, state["parts"]):
        part.load_state_dict(saved)
    return state["step"]


@torch.no_grad()
def _report(
    folder: Path, step: int, models: weights.Models, recent: list[list[float]], checks: list[Batch], held_out: Examples
) -> None:
    torch.manual_seed(0)
    losses = {"train": torch.tensor(recent), "held_out": torch.tensor([models(batch) for batch in checks])}
    line: dict[str, float] = {"step": step}
    for split, values in losses.items():
        line[f"{split}_denoiser"], line[f"{split}_typesetter"] = (round(v, 4) for v in values.mean(0).tolist())
    print(json.dumps(line), flush=True)
    with (folder / "losses.jsonl").open("a") as log:
        print(json.dumps(line), file=log)
    weights.save(models, folder / "arrange.safetensors")
    (folder / f"samples-{step:06}.svg").write_text(sample_sheet(models, held_out), encoding="utf-8")
