"""What the image branch can show of one layout (figures 6 to 9)."""

from dataclasses import dataclass, replace

import torch
from PIL import Image
from torch import Tensor

from layoutsmith.core.batch import Batch
from layoutsmith.core.vision.squares import cropped
from layoutsmith.core.vlc.attention import resampled
from layoutsmith.core.vlc.dual import Dual
from layoutsmith.core.vlc.sampler import paintings

SIDE = 512


@dataclass(frozen=True)
class Painting:
    boxes: Tensor  # (N, 4)
    picture: Image.Image
    attention: list[Image.Image]  # for each element; white is all of the attention there
    layers: list[Image.Image]  # the bare canvas, then one more element in each
    styles: list[Image.Image]  # other pictures of the same boxes


def paint(dual: Dual, batch: Batch, generator: torch.Generator, styles: int) -> Painting:
    """`batch` holds one brief. The last two parts are drawn with every element's attention fixed to its box."""
    width, height = batch.canvas.flatten().tolist()

    def pictures(latent: Tensor) -> list[Image.Image]:
        return [cropped(dual.painter.decode(one[None])[0], (width, height), SIDE) for one in latent]

    def fixed(count: int) -> Batch:
        return replace(batch, box=boxes, size=boxes[..., 2:] - boxes[..., :2], pinned=batch.valid).repeated(count)

    *_, (boxes, guess) = paintings(dual, batch, generator)
    side, count = max(maps.shape[-1] for maps in guess.relay.maps), boxes.shape[1]
    maps = torch.stack([resampled(maps, side) for maps in guess.relay.maps]).mean(0)[0, 1:]
    shown = torch.ones(count + 1, count, dtype=torch.bool, device=boxes.device).tril(-1)
    *_, (_, layered) = paintings(dual, fixed(count + 1), generator, shown=shown, same_noise=True)
    # A model that paints the layers as they look would paint them alike each time.
    *_, (_, styled) = paintings(dual, fixed(max(styles, 1)).blind(), generator)
    attention = [cropped(one[None] * 2 - 1, (width, height), SIDE) for one in maps]
    return Painting(
        boxes[0], pictures(guess.latent)[0], attention, pictures(layered.latent), pictures(styled.latent)[:styles]
    )
