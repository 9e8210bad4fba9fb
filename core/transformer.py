"""The one transformer that every model is built from."""

import math
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

DROPOUT = 0.15

Cache = dict[int, Tensor]
"""Keys and values so far, by block."""


@dataclass(frozen=True)
class Shape:
    """The size of a model: a stack that reads the conditions, and one that does the work."""

    width: int = 128
    heads: int = 4
    reading_depth: int = 2
    working_depth: int = 3


def fourier(values: Tensor, octaves: int) -> Tensor:
    """(..., F) to (..., F * (1 + 2 * octaves))."""
    angles = (values[..., None] * (math.pi * 2.0 ** torch.arange(octaves, device=values.device))).flatten(-2)
    return torch.cat([values, angles.sin(), angles.cos()], -1)


def soft_log(pixels: Tensor) -> Tensor:
    """A signed distance on a scale where 8 against 16 matters as much as 80 against 160."""
    return pixels.sign() * torch.log1p(pixels.abs() / 4) / 3


def mlp(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.SiLU(), nn.Linear(hidden, outputs))


class Block(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.before_attention, self.before_mlp = nn.LayerNorm(width), nn.LayerNorm(width)
        self.qkv, self.out = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.mlp = mlp(width, 3 * width, width)

    def forward(self, x: Tensor, bias: Tensor, past: Tensor | None) -> tuple[Tensor, Tensor]:
        qkv = self.qkv(self.before_attention(x)).unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        query, memory = qkv.split([1, 2])
        if past is not None:
            memory = torch.cat([past, memory], -2)
        key, value = memory.unbind()
        mixed = functional.scaled_dot_product_attention(query.squeeze(0), key, value, bias)
        x = x + self._drop(self.out(mixed.transpose(1, 2).flatten(2)))
        return x + self._drop(self.mlp(self.before_mlp(x))), memory

    def _drop(self, x: Tensor) -> Tensor:
        """Dropout with one mask for all of a layout's elements, which costs a CPU almost nothing."""
        return x * functional.dropout(torch.ones_like(x[:, :1]), DROPOUT) if self.training else x


class Stack(nn.Module):
    """Pre-norm blocks whose attention is biased by how each pair of elements is related."""

    def __init__(self, shape: Shape, depth: int, relations: int) -> None:
        super().__init__()
        self.relate = nn.Linear(relations, shape.heads, bias=False)
        self.blocks = nn.ModuleList(Block(shape.width, shape.heads) for _ in range(depth))
        self.norm = nn.LayerNorm(shape.width)

    def bias(self, relations: Tensor, visible: Tensor) -> Tensor:
        """(B, N, N, R) and (B, N or 1, N) to (B, heads, N, N)."""
        return (4 * self.relate(relations)).permute(0, 3, 1, 2).masked_fill(~visible[:, None], -1e4)

    def forward(self, x: Tensor, bias: Tensor, cache: Cache | None = None) -> Tensor:
        cache = {} if cache is None else cache
        for index, block in enumerate(self.blocks):
            x, cache[index] = block(x, bias, cache.get(index))
        return self.norm(x)
