"""Pictures of whole canvases as the image domain holds them: in the middle of a square, valued from -1 to 1."""

import numpy as np
import torch
from PIL import Image
from torch import Tensor

from layoutsmith.core.vision.pictures import pixels_of


def squared(image: Image.Image, side: int) -> Tensor:
    """(3, side, side). The picture's rim is continued to the square's."""
    small = np.asarray(image.convert("RGB").resize(pixels_of(image.size, side), Image.Resampling.BOX), np.float32)
    margins = [((side - length) // 2, (side - length + 1) // 2) for length in small.shape[:2]]
    return torch.from_numpy(np.pad(small, [*margins, (0, 0)], "edge") / 127.5 - 1).permute(2, 0, 1)


def cropped(square: Tensor, canvas: tuple[float, float], side: int) -> Image.Image:
    """The canvas's part of (1 or 3, s, s), with this longest side."""
    pixels = ((square.permute(1, 2, 0).squeeze(-1) + 1) * 127.5).clamp(0, 255).byte().cpu().numpy()
    left, top = (len(pixels) * (1 - length / max(canvas)) / 2 for length in canvas)
    box = left, top, len(pixels) - left, len(pixels) - top
    return Image.fromarray(pixels).resize(pixels_of(canvas, side), Image.Resampling.BICUBIC, box)
