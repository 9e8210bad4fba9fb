"""Which parts of a picture draw the eye, and which are too busy to read on."""

import numpy as np
from PIL import Image, ImageFilter

from layoutsmith.core.layout import Floats

BORDER, CENTRE = 0.07, 0.6


def _blurred(values: Floats, radius: float) -> Floats:
    """(H, W) from 0 to 1."""
    image = Image.fromarray((values.clip(0, 1) * 255).astype(np.uint8))
    return np.asarray(image.filter(ImageFilter.GaussianBlur(radius)), np.float32) / 255


def _opponent(rgb: Floats) -> Floats:
    """Lightness, red against green, and yellow against blue."""
    return rgb @ np.array([[0.3, 1, 0.5], [0.59, -1, 0.5], [0.11, 0, -1]], np.float32)


def busyness(rgb: Floats) -> Floats:
    """(H, W) from 0 to 1: the density of edges."""
    down, across = np.gradient(_opponent(rgb), axis=(0, 1))
    return (_blurred(3 * np.sqrt((down**2 + across**2).sum(-1)), 1.5) * 3).clip(0, 1)


def saliency(rgb: Floats) -> Floats:
    """(H, W) from 0 to 1. A subject is unlike the picture's rim, has detail, and is seldom at the very edge."""
    colours, (height, width) = _opponent(rgb), rgb.shape[:2]
    rows, columns = max(round(BORDER * height), 1), max(round(BORDER * width), 1)
    unlike = []
    for strip in (colours[:rows], colours[-rows:], colours[:, :columns], colours[:, -columns:]):
        samples = strip.reshape(-1, 3)
        away = colours - samples.mean(0)
        spread = np.cov(samples.T, bias=True) + 0.004 * np.eye(3)
        unlike.append(np.sqrt(((away @ np.linalg.inv(spread)) * away).sum(-1)))
    # The subject may touch one side, and the sky is unlike the ground: go by the two sides that it is most like.
    odd = np.sort(unlike, 0)[:2].mean(0)
    radius, busy = 0.03 * (height * width) ** 0.5, busyness(rgb)
    y, x = np.meshgrid(np.linspace(-1, 1, height), np.linspace(-1, 1, width), indexing="ij")
    found = (_blurred(odd / max(odd.max(), 3), radius) + _blurred(busy, 2 * radius)) * (
        1 - CENTRE * np.maximum(x**2, y**2)
    )
    low, high = np.percentile(found, (15, 95))
    return ((found - low) / max(high - low, 0.25)).clip(0, 1)
