"""The trained models, and the safetensors files that hold them."""

import json
from dataclasses import asdict
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor, nn

from layoutsmith.core.batch import Batch
from layoutsmith.core.errors import Refusal
from layoutsmith.core.transformer import Shape
from layoutsmith.core.typesetter.model import Typesetter
from layoutsmith.core.vlc.denoiser import Denoiser

FORMAT_VERSION = 1
SHIPPED = Path(__file__).with_name("arrange.safetensors")


class Models(nn.Module):
    def __init__(self, denoiser: Shape, typesetter: Shape) -> None:
        super().__init__()
        self.shapes = {"denoiser": asdict(denoiser), "typesetter": asdict(typesetter)}
        self.denoiser, self.typesetter = Denoiser(denoiser), Typesetter(typesetter)

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The denoiser's and the typesetter's loss on true layouts, listed in reading order."""
        flow_loss, draft, time = self.denoiser.loss(batch)
        likelihood = self.typesetter.log_likelihood(batch.in_sequence(), draft, time)
        return flow_loss, -likelihood.sum() / (batch.valid & ~batch.pinned).sum().clamp(min=1)


def best_device() -> torch.device:
    if torch.cuda.is_available():
        return torch.device("cuda")
    return torch.device("mps" if torch.backends.mps.is_available() else "cpu")


def save(models: Models, path: Path) -> None:
    tensors = {name: value.half().cpu() for name, value in models.state_dict().items()}
    save_file(tensors, path, {"version": str(FORMAT_VERSION), "shapes": json.dumps(models.shapes)})


def load(path: Path = SHIPPED, device: torch.device | None = None) -> Models:
    try:
        with safe_open(path, "pt") as file:
            about = file.metadata() or {}
            if about["version"] != str(FORMAT_VERSION):
                raise Refusal("bad_weights", f"{path} has weights format {about['version']}. Update Layoutsmith.")
            models = Models(**{name: Shape(**shape) for name, shape in json.loads(about["shapes"]).items()})
            models.load_state_dict({name: file.get_tensor(name) for name in file.keys()})  # noqa: SIM118
    except (OSError, SafetensorError, KeyError, RuntimeError) as error:
        raise Refusal("bad_weights", f"{path} is not a readable Layoutsmith weights file ({error}).") from error
    return models.to(device or best_device()).eval()
