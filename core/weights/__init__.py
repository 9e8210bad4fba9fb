"""The trained models, and the safetensors files that hold them."""

import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor, nn

from layoutsmith.core.batch import Batch
from layoutsmith.core.colay.denoiser import CoLay
from layoutsmith.core.colay.presets import Preset
from layoutsmith.core.composer.model import Composer
from layoutsmith.core.errors import Refusal
from layoutsmith.core.transformer import Shape
from layoutsmith.core.typesetter.model import Typesetter
from layoutsmith.core.vlc.denoiser import Denoiser

FORMAT_VERSION = 1
SHIPPED = Path(__file__).with_name("arrange.safetensors")
NAMES = ("arrange", "colay", "composer")
M = TypeVar("M", bound=nn.Module)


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


def save(model: Models | CoLay | Composer, path: Path) -> None:
    about: dict[str, object]
    if isinstance(model, CoLay):
        about = {"preset": asdict(model.preset), "guidance": model.guidance}
    elif isinstance(model, Composer):
        about = {"shape": asdict(model.shape), "text": [model.text_width, model.text_model]}
    else:
        about = {"shapes": model.shapes}
    tensors = {name: value.half().cpu() for name, value in model.state_dict().items()}
    scratch = path.with_suffix(".tmp")
    save_file(tensors, scratch, {"version": str(FORMAT_VERSION), **{k: json.dumps(v) for k, v in about.items()}})
    scratch.replace(path)


def _load(path: Path, device: torch.device | None, build: Callable[[dict[str, Any]], M]) -> M:
    try:
        with safe_open(path, "pt") as file:
            about = file.metadata() or {}
            if about["version"] != str(FORMAT_VERSION):
                raise Refusal("bad_weights", f"{path} has weights format {about['version']}. Update Layoutsmith.")
            model = build({name: json.loads(value) for name, value in about.items()})
            model.load_state_dict({name: file.get_tensor(name) for name in file.keys()})  # noqa: SIM118
    except (OSError, SafetensorError, KeyError, RuntimeError, ValueError) as error:
        raise Refusal("bad_weights", f"{path} is not a readable Layoutsmith weights file ({error}).") from error
    return model.to(device or best_device()).eval()


def load(path: Path = SHIPPED, device: torch.device | None = None) -> Models:
    return _load(path, device, lambda about: Models(**{name: Shape(**one) for name, one in about["shapes"].items()}))


def load_colay(path: Path, device: torch.device | None = None) -> CoLay:
    return _load(path, device, lambda about: CoLay(Preset.of(about["preset"]), about["guidance"]))


def load_composer(path: Path, device: torch.device | None = None) -> Composer:
    return _load(path, device, lambda about: Composer(Shape(**about["shape"]), *about["text"]))


def locate(name: str, own: Path | None) -> Path:
    """The file of one model. `own` is a user's file for Arrange, or a folder with any of the models."""
    shipped = SHIPPED.with_stem(name)
    if own is None or not own.is_dir():
        return own if own and name == SHIPPED.stem else shipped
    if not any((own / f"{one}.safetensors").exists() for one in NAMES):
        raise Refusal("bad_weights", f"{own} holds none of {', '.join(f'{one}.safetensors' for one in NAMES)}.")
    return own / shipped.name if (own / shipped.name).exists() else shipped
