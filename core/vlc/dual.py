"""VLC's dual-domain model (sections 3.3 and 3.4): a picture and its boxes, denoised together."""

from dataclasses import dataclass, replace
from typing import Self

import torch
from torch import Tensor, nn
from torch.nn import functional

from layoutsmith.core.batch import Batch
from layoutsmith.core.conditions import RELATIONS, Conditions, relations
from layoutsmith.core.transformer import Stack, fourier, mlp, silent
from layoutsmith.core.vision.encoder import Lens
from layoutsmith.core.vlc.attention import CELLS, Relay, Residual, cover, localisation, on_square, resampled
from layoutsmith.core.vlc.denoiser import Denoiser, noised, to_boxes
from layoutsmith.core.vlc.painter import Painter, PretrainedPainter
from layoutsmith.core.vlc.presets import Preset

LOCALISATION = 0.2


@dataclass(frozen=True)
class Scene:
    """True layouts with their pictures, for training."""

    batch: Batch
    pictures: Tensor  # (B, 3, side, side) from -1 to 1, on the square
    shown: Tensor  # (B, N); only pinned elements are ever left out

    def to(self, device: torch.device) -> Self:
        return replace(
            self, batch=self.batch.to(device), pictures=self.pictures.to(device), shown=self.shown.to(device)
        )


@dataclass(frozen=True)
class Read:
    """What holds for every step."""

    batch: Batch
    vector: tuple[Tensor, Tensor]
    tokens: Tensor
    boxes: Tensor  # on the square, empty for what is not shown


@dataclass(frozen=True)
class Guess:
    velocity: Tensor
    latent: Tensor  # clean
    weight: Tensor  # of its squared error
    relay: Relay


class Dual(nn.Module):
    def __init__(self, preset: Preset, lens: Lens) -> None:
        super().__init__()
        self.preset, self.lens, width = preset, lens, preset.vector.width
        self.denoiser = Denoiser(preset.vector, sees=True)
        self.painter = (PretrainedPainter if preset.base else Painter)(preset)
        heads, token = self.painter.heads, self.painter.unet.config.cross_attention_dim
        self.conditions, self.reader = Conditions(width, sees=True), Stack(preset.vector, 1, RELATIONS)
        self.token, self.ground = nn.Linear(width, token), nn.Parameter(torch.randn(1, 1, token))
        self.from_maps = silent(mlp(heads * (CELLS**2 + 5) + 7, width, width))
        self.to_scores = silent(nn.Sequential(nn.Linear(width, heads * CELLS**2)))
        self.focus = nn.Parameter(torch.ones(heads, 1, 1, 1))

    def read(self, batch: Batch, shown: Tensor | None = None) -> Read:
        features = self.reader(self.conditions(batch), self.reader.bias(relations(batch), batch.valid[:, None]))
        tokens = torch.cat([self.ground.expand(len(features), -1, -1), self.token(features)], 1)
        boxes = on_square(batch.box, batch.canvas) * (batch.valid if shown is None else shown)[..., None]
        return Read(batch, self.denoiser.read(batch), tokens, boxes)

    def picture_time(self, time: Tensor) -> Tensor:
        return time / (time + self.preset.shift * (1 - time))

    def step(
        self, read: Read, state: Tensor, time: Tensor, latent: Tensor, picture_time: Tensor, exchange: bool = True
    ) -> Guess:
        """One pass of both denoisers. The vector one runs inside the UNet's middle block. Times are (B, 1, 1)."""
        batch, velocities = read.batch, []

        def vector_pass(maps: Tensor) -> Residual | None:
            seen = self.from_maps(_described(batch, maps, picture_time)) if exchange else None
            velocity, hidden = self.denoiser(batch, read.vector, state, time, seen)
            velocities.append(velocity.float())
            learned = self.to_scores(hidden).unflatten(-1, (-1, CELLS, CELLS)).transpose(1, 2)
            boxes = on_square(to_boxes(batch, state + (1 - time) * velocity.detach()), batch.canvas)

            def residual(side: int) -> Tensor:
                trust = (1 + 5 * time)[..., None, None] * self.focus
                return resampled(learned, side) + trust * cover(boxes, side).sqrt()[:, None]

            return residual if exchange else None

        relay, inside = Relay(batch.valid, batch.pinned, read.boxes, vector_pass), canvas_mask(batch, latent.shape[-1])
        clean, weight = self.painter(latent * inside, picture_time[..., None], read.tokens, relay)
        return Guess(velocities[0], clean * inside, weight, relay)

    def forward(self, scene: Scene) -> tuple[Tensor, Tensor, Tensor]:
        """The vector, image and localisation losses."""
        batch, read = scene.batch, self.read(scene.batch, scene.shown)
        state, time, flow_loss = noised(batch)
        # Half the time one domain is ahead of the other, as when a picture or the boxes are given.
        picture_time = torch.where(torch.rand_like(time) < 0.5, self.picture_time(time), torch.rand_like(time))
        with torch.no_grad():
            clean = self.painter.encode(scene.pictures)
        guess = self.step(read, state, time, torch.randn_like(clean).lerp(clean, picture_time[..., None]), picture_time)
        inside = canvas_mask(batch, clean.shape[-1])
        image_loss = (
            (guess.latent - clean).square().mean(1, keepdim=True) * guess.weight * inside
        ).sum() / inside.sum()

        def covered(side: int) -> Tensor:
            own = cover(read.boxes, side)
            bare = (1 - own.sum(1, keepdim=True)).clamp(min=0) * canvas_mask(batch, side)
            return torch.cat([bare, own * ~batch.pinned[..., None, None]], 1)

        targets = {side: covered(side) for side in {maps.shape[-1] for maps in guess.relay.maps}}
        astray = torch.stack([localisation(maps, targets[maps.shape[-1]]) for maps in guess.relay.maps]).mean()
        return flow_loss(guess.velocity), image_loss, LOCALISATION * astray


def canvas_mask(batch: Batch, side: int) -> Tensor:
    """(B, 1, side, side): the cells that the canvas touches (section 3.4)."""
    return (cover(on_square(functional.pad(batch.canvas, (2, 0)), batch.canvas), side) > 0).float()


def _described(batch: Batch, maps: Tensor, picture_time: Tensor) -> Tensor:
    """Each element's maps, with their weight, centre and spread worked out in the vector domain's terms."""
    maps = maps.transpose(1, 2) * canvas_mask(batch, CELLS)[:, None]
    mass = maps.sum((-1, -2), keepdim=True) + 1e-4
    cells = (torch.arange(CELLS, device=maps.device) + 0.5) / CELLS - 0.5
    profiles = torch.stack([(maps / mass).sum(-2), (maps / mass).sum(-1)], -2)  # (B, N, heads, axis, CELLS)
    places = (4 * cells * (batch.canvas.amax(-1, keepdim=True) / batch.canvas)[..., None]).clamp(-3, 3)[:, :, None]
    centre = (profiles * places).sum(-1, keepdim=True)
    spread = ((profiles * (places - centre).square()).sum(-1) + 1e-3).sqrt()
    parts = [part.flatten(2) for part in (maps / mass.sqrt(), mass.log() / 3, centre, spread)]
    return torch.cat([*parts, fourier(picture_time, 3).expand(-1, maps.shape[1], -1)], -1)
