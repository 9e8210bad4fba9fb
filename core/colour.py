"""Arithmetic on #rrggbb colours."""

from collections.abc import Iterable
from functools import lru_cache

WHITE, BLACK = "#ffffff", "#000000"


@lru_cache(4096)
def channels(colour: str) -> tuple[float, ...]:
    return tuple(value / 255 for value in bytes.fromhex(colour[1:]))


def from_channels(values: Iterable[float]) -> str:
    return "#" + bytes(round(255 * min(max(value, 0), 1)) for value in values).hex()


@lru_cache(4096)
def mix(first: str, second: str, share: float) -> str:
    """`share` of the way from the first to the second."""
    return from_channels(a + (b - a) * share for a, b in zip(channels(first), channels(second)))


def chroma(colour: str) -> float:
    return max(channels(colour)) - min(channels(colour))


@lru_cache(4096)
def luminance(colour: str) -> float:
    linear = (value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4 for value in channels(colour))
    return sum(value * weight for value, weight in zip(linear, (0.2126, 0.7152, 0.0722)))


@lru_cache(4096)
def contrast(first: str, second: str) -> float:
    """WCAG's ratio, from 1 to 21."""
    darker, lighter = sorted((luminance(first), luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)
