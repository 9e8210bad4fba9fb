"""The pretrained picture encoders (VLC section 3.2), and the short vector that the models get from them."""

import hashlib
from collections.abc import Callable, Sequence

import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn

from layoutsmith.core import hub
from layoutsmith.core.errors import Refusal
from layoutsmith.core.layout import LOOK, Floats
from layoutsmith.core.precision import quicken
from layoutsmith.core.vision.dino import Dino
from layoutsmith.core.vision.pictures import on_grey

DINO, CLIP = "facebook/dinov2-small", "hf-hub:timm/vit_large_patch14_clip_224.openai"
OPEN_CLIP = ("hf-hub:", "local-dir:")
"""A name that starts so is open-clip-torch's. Any other is a DINOv2 model, on the hub or in a folder."""
FILES = ("config.json", "model.safetensors")
DINO_SIDE, CACHED, BATCH = 56, 4096, 20
SWATCH = 3
AXES = LOOK - 1 - 4 * SWATCH**2


class PictureEncoder:
    def __init__(self, name: str) -> None:
        self.name = name
        self._embed: Callable[[Sequence[Image.Image]], Tensor] | None = None
        self._known: dict[bytes, Floats] = {}

    def load(self, report: hub.Progress = hub.to_terminal) -> Callable[[Sequence[Image.Image]], Tensor]:
        try:
            self._embed = self._embed or (self._clip() if self.name.startswith(OPEN_CLIP) else self._dino(report))
        except Exception as error:  # The hub's client raises its HTTP library's errors as well as its own.
            advice = "Install the `clip` extra" if isinstance(error, ImportError) else "Connect to the internet"
            message = f"The picture model {self.name} could not be loaded ({type(error).__name__}). {advice}."
            raise Refusal("no_picture_model", message) from error
        return self._embed

    def _dino(self, report: hub.Progress) -> Callable[[Sequence[Image.Image]], Tensor]:
        model = Dino(
            hub.on_disk(self.name, FILES) or hub.download(self.name, FILES, "picture model", report), DINO_SIDE
        )
        quicken(model.stack)
        about = DINO_SIDE, (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)
        return lambda images: model(_normalised(images, *about))

    def _clip(self) -> Callable[[Sequence[Image.Image]], Tensor]:
        import open_clip

        model = open_clip.create_model(self.name, require_pretrained=True).visual.eval()
        about = model.preprocess_cfg
        return lambda images: model(_normalised(images, model.image_size[0], about["mean"], about["std"]))

    @torch.no_grad()
    def __call__(self, images: Sequence[Image.Image], checkpoint: Callable[[], None] = lambda: None) -> Floats:
        """(N, width). The most recent pictures are remembered by their content."""
        keys = [content_key(image) for image in images]
        found = {key: self._known.pop(key) for key in keys if key in self._known}
        fresh = list({key: image for key, image in zip(keys, images) if key not in found}.items())
        for start in range(0, len(fresh), BATCH):
            checkpoint()
            names, batch = zip(*fresh[start : start + BATCH])
            found.update(zip(names, self.load()(batch).numpy().copy()))
        self._known = dict([*self._known.items(), *found.items()][-CACHED:])
        return np.array([found[key] for key in keys])


def content_key(image: Image.Image) -> bytes:
    return hashlib.sha256(image.tobytes() + str(image.size).encode()).digest()


def _normalised(images: Sequence[Image.Image], side: int, mean: Sequence[float], spread: Sequence[float]) -> Tensor:
    pixels = (np.array([on_grey(image, side) for image in images]) - mean) / spread
    return torch.from_numpy(pixels).float().permute(0, 3, 1, 2)


def swatch_of(image: Image.Image) -> Floats:
    """Rough colours and coverage, which the encoders were trained to ignore."""
    rgba = np.asarray(image.resize((SWATCH, SWATCH), Image.Resampling.BOX), np.float32) / 255
    return np.append((rgba[..., :3] * 2 - 1) * (rgba[..., 3:] > 0), rgba[..., 3] ** 0.5 * 2 - 1)


class Lens(nn.Module):
    """Cuts embeddings down to their main axes, at unit variance."""

    mean: Tensor
    axes: Tensor

    def __init__(self, encoder: str, width: int) -> None:
        super().__init__()
        self.encoder = encoder
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("axes", torch.zeros(width, AXES))

    @classmethod
    def fitted(cls, encoder: str, embeddings: Floats) -> "Lens":
        lens = cls(encoder, embeddings.shape[1])
        variances, axes = np.linalg.eigh(np.cov(embeddings.T))
        lens.mean[:] = torch.from_numpy(embeddings.mean(0))
        lens.axes[:] = torch.from_numpy(axes[:, -AXES:] / variances[-AXES:].clip(1e-2 * variances[-1]) ** 0.5)
        return lens

    def looks(self, embeddings: Floats, swatches: Floats) -> Floats:
        """(N, LOOK). The leading 1 says that there is a picture."""
        main = (embeddings - self.mean.cpu().numpy()) @ self.axes.cpu().numpy()
        return np.column_stack([np.ones(len(main)), main, swatches]).astype(np.float32)
