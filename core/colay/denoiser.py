"""The denoising network (section 4.1.3). It fills all 64 slots, so it chooses how many elements there are."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from layoutsmith.core.colay.attributes import EMPTY, SLOTS
from layoutsmith.core.colay.conditions import Condition, Conditions, Encoders
from layoutsmith.core.colay.presets import Preset
from layoutsmith.core.colay.vae import Vae
from layoutsmith.core.transformer import Cache, Memory, Stack, fourier, hidden, mlp

TIMESTEPS = 1000
EMPTY_WEIGHT = 0.3


@dataclass(frozen=True)
class Encoded:
    """What holds for every denoising step."""

    memory: Cache
    given: Tensor  # (B, G, width)
    bias: Tensor
    overall: Tensor


class CoLay(nn.Module):
    def __init__(self, preset: Preset, guidance: dict[str, list[float]] | None = None) -> None:
        super().__init__()
        shape, self.preset = preset.denoiser, preset
        self.guidance = guidance or {}  # by combination of conditions; see `sampler.weights_for`
        self.vae, self.encoders = Vae(preset).requires_grad_(False), Encoders(preset)
        self.memory, self.stack = Memory(shape, shape.working_depth), Stack(shape, shape.working_depth)
        self.noisy, self.given = (mlp(preset.latent, shape.width, shape.width) for _ in range(2))
        self.places = nn.Parameter(_waves(SLOTS, shape.width) * preset.ordered, preset.ordered)
        self.time = mlp(11, shape.width, shape.width)
        self.film = nn.Linear(shape.width, shape.working_depth * 4 * shape.width)
        self.out = nn.Linear(shape.width, preset.latent)
        for weights in (*self.film.parameters(), *self.out.parameters()):
            nn.init.zeros_(weights)

    def scheduler(self) -> Any:
        """For noise prediction. A flow needs none."""
        from diffusers.schedulers.scheduling_ddpm import DDPMScheduler

        return DDPMScheduler(TIMESTEPS, clip_sample_range=6)

    def mixture(self, timesteps: Tensor) -> tuple[Tensor, Tensor]:
        """How much layout and how much noise a state holds, each (B, 1, 1)."""
        if self.preset.objective == "flow":
            noise = timesteps.view(-1, 1, 1) / TIMESTEPS
            return 1 - noise, noise
        kept = self.scheduler().alphas_cumprod.to(timesteps.device)[timesteps.long().view(-1, 1, 1)]
        return kept.sqrt(), (1 - kept).sqrt()

    def estimate(self, state: Tensor, output: Tensor, timesteps: Tensor) -> Tensor:
        """The clean latent that the network's output points at."""
        layout, noise = self.mixture(timesteps)
        return (state - noise * output) / (1 if self.preset.objective == "flow" else layout)

    def encode(self, conditions: Conditions) -> Encoded:
        tokens, visible, overall = self.encoders(conditions)
        seen = conditions.seen(Condition.GIVEN)
        empty = functional.pad(conditions.given[:, :1, :1] * 0 + EMPTY, (0, conditions.given.shape[-1] - 1))
        rows = torch.cat([conditions.given, empty.expand(-1, (SLOTS - seen.shape[1]) * bool(seen.any()), -1)], 1)
        given = self.given(self.vae.encode(rows)[:, : seen.shape[1]])
        slots = seen.new_ones(len(seen), SLOTS)
        return Encoded(self.memory(tokens), given, hidden(torch.cat([visible, slots, seen], 1)), overall)

    def predict(self, encoded: Encoded, state: Tensor, timesteps: Tensor) -> Tensor:
        """The noise in a state (B, 64, latent), or for a flow the noise less the layout."""
        overall = encoded.overall + self.time(fourier(timesteps.view(-1, 1) / TIMESTEPS, 5))
        film = self.film(functional.silu(overall)).unflatten(-1, (-1, 4, overall.shape[-1]))
        tokens = torch.cat([self.noisy(state) + self.places + overall[:, None], encoded.given], 1)
        return self.out(self.stack(tokens, encoded.bias, encoded.memory, film)[:, :SLOTS])

    def noised(self, rows: Tensor, timesteps: Tensor, noise: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """A state on the way to these layouts, and what the network should say of it."""
        clean = self.vae.encode(rows)
        noise = torch.randn_like(clean) if noise is None else noise
        kept, added = self.mixture(timesteps)
        return kept * clean + added * noise, noise - clean if self.preset.objective == "flow" else noise

    def forward(self, batch: "Drafting") -> tuple[Tensor]:
        """Equation 2."""
        timesteps = torch.rand(len(batch.rows), device=batch.rows.device) * (TIMESTEPS - 1)
        state, target = self.noised(batch.rows, timesteps)
        misses = (self.predict(self.encode(batch.conditions), state, timesteps) - target).square().mean(-1)
        weights = torch.where(batch.rows[..., 0] == EMPTY, EMPTY_WEIGHT if self.preset.ordered else 1.0, 1.0)
        return ((misses * weights).sum() / weights.sum(),)


@dataclass(frozen=True)
class Drafting:
    """A training batch."""

    conditions: Conditions
    rows: Tensor  # (B, 64, 17)

    def to(self, device: torch.device) -> "Drafting":
        return Drafting(self.conditions.to(device), self.rows.to(device))


def _waves(count: int, width: int) -> Tensor:
    angles = torch.arange(count)[:, None] * 0.02 ** torch.linspace(0, 1, width // 2) * 1.5
    return torch.cat([angles.sin(), angles.cos()], -1) * 0.7
