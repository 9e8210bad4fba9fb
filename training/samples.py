"""The sheet that shows whether training is healthy."""

from dataclasses import replace
from random import Random

import torch

from layoutsmith.core.batch import Batch
from layoutsmith.core.render import draw_layout, sheet
from layoutsmith.core.typesetter.decode import set_drafts
from layoutsmith.core.vlc.sampler import drafts
from layoutsmith.core.weights import Models
from layoutsmith.training.examples import Examples


def sample_sheet(models: Models, examples: Examples, count: int = 12) -> str:
    """The same unpicked layouts each time: each as it was, as drafted, and as set."""
    random, generator = Random(1), torch.Generator().manual_seed(1)
    tiles = []
    for brief in (examples.brief(random) for _ in range(count)):
        batch = Batch.of([brief]).in_sequence().to(models.device)
        *_, draft = drafts(models.denoiser, batch, generator)
        setting = set_drafts(models.typesetter, batch, draft, generator)
        for caption, boxes in (("real", batch.box), ("draft", draft), ("set", setting.boxes)):
            tiles.append(draw_layout(replace(brief.layout, boxes=boxes[0].cpu().numpy()), caption))
    return sheet(tiles, across=9)
