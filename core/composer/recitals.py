"""Tells when the composer has recited a training screen, by a Bloom filter of each screen's kinds in order."""

import zlib
from collections.abc import Iterable

import torch
from torch import Tensor

from layoutsmith.core.generate.tree import Part

BYTES = 2**16


def _place(root: Part) -> tuple[int, int]:
    """A byte, and a mask of two bits in it."""
    digest = zlib.crc32(bytes(part.kind for part in root.walk() if part.kind is not None))
    return digest % BYTES, 1 << (digest >> 16) % 8 | 1 << (digest >> 24) % 8


def memorise(roots: Iterable[Part]) -> Tensor:
    """Of expanded trees. The values are bytes, which float16 holds exactly."""
    table = [0] * BYTES
    for byte, mask in map(_place, roots):
        table[byte] |= mask
    return torch.tensor(table, dtype=torch.float32)


def is_recited(table: Tensor, root: Part) -> bool:
    byte, mask = _place(root)
    return int(table[byte]) & mask == mask
