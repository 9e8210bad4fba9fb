"""Layers' pictures as small RGBA images."""

import io
from collections.abc import Iterable

import numpy as np
from PIL import Image, ImageOps

from layoutsmith.core import limits
from layoutsmith.core.frame import Box
from layoutsmith.core.layout import Floats

SIDE = 224
"""The longest side that is kept, and that an editor need export."""
FORMATS = ("PNG", "JPEG", "WEBP", "GIF")


def decode(data: bytes) -> Image.Image | None:
    """None for a picture that is broken, too large or wholly transparent."""
    if len(data) > limits.PICTURE_BYTES:
        return None
    try:
        image: Image.Image = Image.open(io.BytesIO(data), formats=FORMATS)
        image.draft("RGB", (SIDE, SIDE))
        if image.width * image.height > limits.PICTURE_PIXELS:
            return None
        image = shrunk(ImageOps.exif_transpose(image).convert("RGBA"))
    except Exception:  # Each of Pillow's decoders has errors of its own.
        return None
    return image if image.getbbox() else None


def shrunk(image: Image.Image) -> Image.Image:
    return image.resize(pixels_of(image.size, min(SIDE, max(image.size))), Image.Resampling.BOX)


def pixels_of(size: tuple[float, float], side: int) -> tuple[int, int]:
    """The same shape with this longest side."""
    zoom = side / max(*size, 1e-6)
    return max(round(size[0] * zoom), 1), max(round(size[1] * zoom), 1)


def collage(
    pieces: Iterable[tuple[Image.Image, Box]], window: Box, size: tuple[int, int], fill: str | None = None
) -> Image.Image:
    """What shows through a window of pictures stretched to their boxes, bottom to top."""
    sheet = Image.new("RGBA", size, fill or 0)
    zoom = np.array([length / max(whole, 1e-6) for length, whole in zip(size, window.size)] * 2)
    for image, box in pieces:
        whole = (np.array(box) - np.tile(window[:2], 2)) * zoom
        left, top, right, bottom = whole.round().clip(0, size * 2).astype(int).tolist()
        if box.hits(window, 0) and left < size[0] and top < size[1]:
            part = (np.array(box.clipped(window)) - np.tile(box[:2], 2)) / np.tile(box.size, 2)
            crop = tuple((part.clip(0, 1) * (image.size * 2)).tolist())
            piece = image.resize((max(right - left, 1), max(bottom - top, 1)), Image.Resampling.BILINEAR, crop)
            sheet.alpha_composite(piece, (left, top))
    return sheet


def on_grey(image: Image.Image, side: int) -> Floats:
    """(side, side, 3) from 0 to 1. Both black and white text show on grey."""
    rgba = np.asarray(image.resize((side, side), Image.Resampling.BILINEAR), np.float32) / 255
    return 0.5 + (rgba[..., :3] - 0.5) * rgba[..., 3:]


def encoded(image: Image.Image, form: str = "PNG") -> bytes:
    image.save(buffer := io.BytesIO(), form)
    return buffer.getvalue()
