"""The first-stage VAE (section 4.1.1): one token an element, and no positional encoding."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from layoutsmith.core.colay.attributes import EMPTY, LEVELS
from layoutsmith.core.colay.presets import Preset
from layoutsmith.core.transformer import Stack

IMPORTANCE = (12.0,) * 4 + (1.5,) * 8 + (3.0, 1.0, 1.0, 1.0)
KL_WEIGHT = 0.01


class Vae(nn.Module):
    mean: Tensor
    spread: Tensor

    def __init__(self, preset: Preset) -> None:
        super().__init__()
        shape, self.one_hot = preset.vae, preset.one_hot
        self.levels = [min(size, preset.grid) for size in LEVELS]
        self.sizes = [EMPTY + 1, *(self.levels if preset.one_hot else [len(LEVELS)])]
        self.embed, self.encoder = nn.Linear(sum(self.sizes), shape.width), Stack(shape, shape.reading_depth)
        self.posterior = nn.Linear(shape.width, 2 * preset.latent)
        self.lift, self.decoder = nn.Linear(preset.latent, shape.width), Stack(shape, shape.working_depth)
        self.out = nn.Linear(shape.width, sum(self.sizes))
        self.register_buffer("mean", torch.zeros(preset.latent))
        self.register_buffer("spread", torch.ones(preset.latent))

    def _classes(self, rows: Tensor) -> Tensor:
        return (rows * rows.new_tensor([2, *self.levels]).sub(1)).round().long()

    def _posterior(self, rows: Tensor) -> tuple[Tensor, ...]:
        classes = self._classes(rows).unbind(-1)
        if self.one_hot:
            parts = [functional.one_hot(value, size).float() for value, size in zip(classes, self.sizes)]
        else:
            parts = [
                functional.one_hot(classes[0], EMPTY + 1).float(),
                rows[..., 1:] * rows.new_tensor(IMPORTANCE) ** 0.5,
            ]
        return self.posterior(self.encoder(self.embed(torch.cat(parts, -1)), None)).chunk(2, -1)

    def _outputs(self, latent: Tensor) -> list[Tensor]:
        return self.out(self.decoder(self.lift(latent), None)).split(self.sizes, -1)

    def encode(self, rows: Tensor) -> Tensor:
        """(B, N, 17) to (B, N, latent), with unit variance once calibrated."""
        return (self._posterior(rows)[0] - self.mean) / self.spread

    def decode(self, latent: Tensor) -> Tensor:
        kinds, *rest = self._outputs(latent * self.spread + self.mean)
        if self.one_hot:
            values = torch.stack([logits.argmax(-1) / (size - 1) for logits, size in zip(rest, self.levels)], -1)
        else:
            values = (rest[0] / 4).clamp(0, 1)
        return torch.cat([kinds.argmax(-1, keepdim=True), values], -1)

    @torch.no_grad()
    def calibrate(self, rows: Tensor) -> None:
        """One scale for all dimensions, so that those the VAE leaves unused stay small."""
        filled = self._posterior(rows)[0][rows[..., 0] != EMPTY]
        self.mean[:], self.spread[:] = filled.mean(0), filled.var(0).mean().sqrt()

    def forward(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        """The reconstruction loss and the weighted KL term."""
        mean, log_variance = self._posterior(rows)
        kinds, *rest = self._outputs(mean + torch.randn_like(mean) * (log_variance / 2).exp())
        classes, filled = self._classes(rows), rows[..., 0] != EMPTY
        if self.one_hot:
            error = sum(functional.cross_entropy(one[filled], classes[filled][:, i]) for i, one in enumerate(rest, 1))
        else:
            misses = functional.smooth_l1_loss(rest[0][filled] / 4, rows[filled][:, 1:], reduction="none", beta=0.01)
            error = (misses @ rows.new_tensor(IMPORTANCE)).mean()
        divergence = (mean.square() + log_variance.exp() - 1 - log_variance).sum(-1).mean() / 2
        return functional.cross_entropy(kinds.flatten(0, 1), classes[..., 0].flatten()) + error, KL_WEIGHT * divergence
