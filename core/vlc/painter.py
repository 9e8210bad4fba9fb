"""VLC's image domain (section 3.3): a UNet that reads elements in place of words.

Its time runs as the vector domain's does: the state is `time * clean + (1 - time) * noise`.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from layoutsmith.core.errors import Refusal
from layoutsmith.core.vlc.attention import Attend, Relay
from layoutsmith.core.vlc.presets import Preset

PATCH = 4


class Painter(nn.Module):
    """Starts from scratch, on patches of pixels, and predicts the clean picture."""

    def __init__(self, preset: Preset) -> None:
        super().__init__()
        self.unet = self._unet(preset)
        names = self.unet.attn_processors
        self.unet.set_attn_processor({name: Attend(name.startswith("mid_block")) for name in names})
        self.heads = self.unet.mid_block.attentions[0].transformer_blocks[0].attn2.heads

    def _unet(self, preset: Preset) -> Any:
        from diffusers import UNet2DConditionModel

        return UNet2DConditionModel(
            in_channels=3 * PATCH**2,
            out_channels=3 * PATCH**2,
            block_out_channels=preset.channels,
            layers_per_block=1,
            down_block_types=("DownBlock2D", "CrossAttnDownBlock2D"),
            up_block_types=("UpBlock2D", "CrossAttnUpBlock2D"),
            cross_attention_dim=preset.vector.width,
            attention_head_dim=4,
            norm_num_groups=8,
            use_linear_projection=True,
        )

    def encode(self, pictures: Tensor) -> Tensor:
        """From (B, 3, side, side), valued from -1 to 1."""
        return functional.pixel_unshuffle(pictures, PATCH)

    def decode(self, latent: Tensor) -> Tensor:
        return functional.pixel_shuffle(latent, PATCH)

    def _run(self, state: Tensor, timestep: Tensor, tokens: Tensor, relay: Relay) -> Tensor:
        return self.unet(state, timestep.flatten(), tokens, cross_attention_kwargs={"relay": relay}).sample.float()

    def forward(self, state: Tensor, time: Tensor, tokens: Tensor, relay: Relay) -> tuple[Tensor, Tensor]:
        """The clean latent, and the weight of its squared error. `time` is (B, 1, 1, 1)."""
        return self._run(state, 1000 * (1 - time), tokens, relay), (1 - time).clamp(min=0.3) ** -2


class PretrainedPainter(Painter):
    """Stable Diffusion, of which only the attention layers learn. It predicts noise, on its own schedule."""

    sigmas: Tensor

    def __init__(self, preset: Preset) -> None:
        from diffusers import AutoencoderKL, DDPMScheduler

        try:
            super().__init__(preset)
            self.vae = AutoencoderKL.from_pretrained(preset.base, subfolder="vae")
            alphas = DDPMScheduler.from_pretrained(preset.base, subfolder="scheduler").alphas_cumprod
        except (OSError, ValueError) as error:
            advice = "Name a model on the hub, or a folder that holds unet/, vae/ and scheduler/."
            raise Refusal(
                "bad_weights", f"Stable Diffusion could not be loaded from {preset.base}. {advice}"
            ) from error
        self.register_buffer("sigmas", (1 / alphas - 1).sqrt(), persistent=False)
        for name, parameter in self.named_parameters():
            parameter.requires_grad_(".attn1." in name or ".attn2." in name)

    def _unet(self, preset: Preset) -> Any:
        from diffusers import UNet2DConditionModel

        return UNet2DConditionModel.from_pretrained(preset.base, subfolder="unet")

    def encode(self, pictures: Tensor) -> Tensor:
        return self.vae.encode(pictures).latent_dist.mode() * self.vae.config.scaling_factor

    def decode(self, latent: Tensor) -> Tensor:
        return self.vae.decode(latent / self.vae.config.scaling_factor).sample

    def forward(self, state: Tensor, time: Tensor, tokens: Tensor, relay: Relay) -> tuple[Tensor, Tensor]:
        time = time.clamp(1 / (1 + self.sigmas[-1]), 1 / (1 + self.sigmas[0]))
        sigma = (1 - time) / time
        timestep = torch.searchsorted(self.sigmas, sigma.flatten()).clamp(max=len(self.sigmas) - 1)
        noise = self._run(state / torch.hypot(time, 1 - time), timestep, tokens, relay)
        return state / time - sigma * noise, sigma**-2
