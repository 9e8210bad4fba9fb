"""Boxes that follow a flat picture (figure 12).

The image branch starts from the picture, as in the paper. In a compact model that alone barely moves the boxes, so
drafts are then chosen, and drafted again from the best, by how well they agree with its attention and with the ink.
"""

from collections.abc import Callable

import torch
from torch import Tensor

from layoutsmith.core.batch import Batch
from layoutsmith.core.vlc.attention import cover, on_square, resampled
from layoutsmith.core.vlc.denoiser import Denoiser
from layoutsmith.core.vlc.dual import Dual, canvas_mask
from layoutsmith.core.vlc.sampler import Start, drafts, paintings

LEAD = 0.9
"""How much of the picture is left under the noise."""
HOLDS = (0, 0.375, 0.5, 0.625, 0.75)
PAINTED, TOKENS, PARENTS, INK_CELLS, INK = 4, 500, 6, 32, 1.5


def traced(
    dual: Dual,
    denoiser: Denoiser,
    batch: Batch,
    picture: Tensor,
    generator: torch.Generator,
    checkpoint: Callable[[], None] = lambda: None,
) -> Tensor:
    """(N, 4) for a batch of one brief, and a picture on the square."""
    steps = list(paintings(dual, batch.repeated(PAINTED), generator, reference=(picture, LEAD)))
    # At the first step the boxes are still noise, so the attention is all the picture's.
    agreement, best = _agreement(batch, steps[0][1].relay.maps[-1].mean(0, keepdim=True), picture), steps[-1][0]
    count = min(max(TOKENS // batch.box.shape[1], 2 * PARENTS), 64)
    many = batch.repeated(count)
    for hold in HOLDS:
        checkpoint()
        # Some elements are drafted afresh, so that one can move to another place altogether.
        until = hold * (torch.rand(many.valid.shape, generator=generator) > 0.2).to(best.device)
        *_, boxes = drafts(denoiser, many, generator, Start(best[torch.arange(count) % len(best)], until))
        boxes = torch.cat([best, boxes])
        best = boxes[agreement(boxes).topk(PARENTS).indices]
    return best[0]


def _agreement(batch: Batch, attention: Tensor, picture: Tensor) -> Callable[[Tensor], Tensor]:
    """Scores sets of boxes against each other."""
    picture, inside = picture.to(attention.device), canvas_mask(batch, picture.shape[-1])
    paper = picture[:, inside[0, 0] > 0].median(1).values[:, None, None]
    ink = resampled(((picture - paper).abs().amax(0) / 0.12).clamp(max=1) * inside, INK_CELLS)
    odds = (attention + 1e-3).log() * canvas_mask(batch, attention.shape[-1])

    def scores(boxes: Tensor) -> Tensor:
        own, fine = (cover(on_square(boxes, batch.canvas), side) for side in (attention.shape[-1], INK_CELLS))
        attended = (torch.cat([(1 - own.sum(1, keepdim=True)).clamp(min=0), own], 1) * odds).sum((1, 2, 3))
        inked = torch.cosine_similarity(fine.sum(1).clamp(max=1).flatten(1), ink.flatten(1))
        return attended / (attended.std() + 1e-6) + INK * inked / (inked.std() + 1e-6)

    return scores
