"""The one transformer that every model is built from."""

import math
from dataclasses import dataclass
from functools import cache

import torch
from torch import Tensor, nn
from torch.nn import functional

Cache = dict[int, Tensor]
"""Keys and values (2, B, heads, M, head width), by block."""


@dataclass(frozen=True)
class Shape:
    """The size of a model: a stack that reads the conditions, and one that does the work."""

    width: int = 128
    heads: int = 4
    reading_depth: int = 2
    working_depth: int = 3
    expansion: int = 3
    dropout: float = 0.15


@cache
@torch.inference_mode(False)
def constant(values: tuple[float, ...], device: torch.device) -> Tensor:
    return torch.tensor(values, dtype=torch.float32, device=device)


def fourier(values: Tensor, octaves: int) -> Tensor:
    """(..., F) to (..., F * (1 + 2 * octaves))."""
    angles = (values[..., None] * constant(tuple(math.pi * 2**n for n in range(octaves)), values.device)).flatten(-2)
    return torch.cat([values, angles.sin(), angles.cos()], -1)


def soft_log(pixels: Tensor) -> Tensor:
    """A signed distance on a scale where 8 against 16 matters as much as 80 against 160."""
    return pixels.abs().mul(0.25).log1p().copysign(pixels).div(3)


def mlp(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.SiLU(), nn.Linear(hidden, outputs))


def silent(layers: nn.Sequential) -> nn.Sequential:
    """With an output of zero, so that adding it to a trained model changes nothing at first."""
    for parameter in layers[-1].parameters():
        nn.init.zeros_(parameter)
    return layers


class Past:
    """A cache that grows in place while decoding."""

    def __init__(self, memory: Cache | None = None) -> None:
        self.stores = dict(memory or {})
        self.lengths = {block: store.shape[-2] for block, store in self.stores.items()}

    def joined(self, block: int, new: Tensor) -> Tensor:
        start, store = self.lengths.get(block, 0), self.stores.get(block)
        self.lengths[block] = end = start + new.shape[-2]
        if store is None or store.shape[-2] < end:
            self.stores[block] = new.new_empty(*new.shape[:3], end + 40, new.shape[-1])
            if store is not None:
                self.stores[block][..., :start, :] = store
        known = self.stores[block].narrow(-2, 0, end)
        known.narrow(-2, start, end - start).copy_(new)
        return known

    def keep(self, rows: list[int]) -> None:
        """Each of these rows either stays where it is, or moves to a place that none of them has."""
        for block, store in self.stores.items():
            for place, row in enumerate(rows):
                if place != row:
                    store[:, place] = store[:, row]
            self.stores[block] = store[:, : len(rows)]


class Block(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        width, self.heads, self.dropout = shape.width, shape.heads, shape.dropout
        self.before_attention, self.before_mlp = nn.LayerNorm(width), nn.LayerNorm(width)
        self.qkv, self.out = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.mlp = mlp(width, shape.expansion * width, width)

    def forward(self, x: Tensor, bias: Tensor | None, cache: Cache | Past, index: int, film: Tensor | None) -> Tensor:
        qkv = (
            self.qkv(_modulated(self.before_attention(x), film, 0))
            .unflatten(-1, (3, self.heads, -1))
            .permute(2, 0, 3, 1, 4)
        )
        query, memory = qkv[0], qkv[1:]
        if isinstance(cache, Past):
            memory = cache.joined(index, memory)
        elif cache:
            memory = torch.cat([cache[index], memory], -2)
        key, value = memory.unbind()
        if query.shape[2] == 1 and bias is not None:  # For one query, the fused kernel is the slower.
            mixed = torch.add(bias, query @ key.mT, alpha=query.shape[-1] ** -0.5).softmax(-1) @ value
        else:
            mixed = functional.scaled_dot_product_attention(query, key, value, bias)
        x = x + self._drop(self.out(mixed.transpose(1, 2).flatten(2)))
        return x + self._drop(self.mlp(_modulated(self.before_mlp(x), film, 2)))

    def _drop(self, x: Tensor) -> Tensor:
        """Dropout with one mask for all of a layout's elements, which costs a CPU almost nothing."""
        return x * functional.dropout(torch.ones_like(x[:, :1]), self.dropout) if self.training and self.dropout else x


def _modulated(x: Tensor, film: Tensor | None, first: int) -> Tensor:
    return x if film is None else torch.addcmul(film[:, first, None], x, 1 + film[:, first + 1, None])


class Stack(nn.Module):
    """Pre-norm blocks whose attention is biased by how each pair of elements is related."""

    def __init__(self, shape: Shape, depth: int, relations: int = 0) -> None:
        super().__init__()
        self.relate = nn.Linear(relations, shape.heads, bias=False) if relations else nn.Identity()
        self.blocks = nn.ModuleList(Block(shape) for _ in range(depth))
        self.norm = nn.LayerNorm(shape.width)

    def bias(self, relations: Tensor, visible: Tensor) -> Tensor:
        """(B, N, N, R) and (B, N or 1, N) to (B, heads, N, N)."""
        return (4 * self.relate(relations)).permute(0, 3, 1, 2).masked_fill(~visible[:, None], -1e4)

    def forward(
        self, x: Tensor, bias: Tensor | None, cache: Cache | Past | None = None, film: Tensor | None = None
    ) -> Tensor:
        """`film` (B, depth, 4, width) shifts and scales each block's features."""
        for index, block in enumerate(self.blocks):
            x = block(x, bias, cache or {}, index, None if film is None else film[:, index])
        return self.norm(x)


class Memory(nn.Module):
    """Turns conditions into keys and values, which each block attends to jointly with its own."""

    def __init__(self, shape: Shape, depth: int) -> None:
        super().__init__()
        self.split = (depth, 2, shape.heads, shape.width // shape.heads)
        self.norm, self.project = nn.LayerNorm(shape.width), nn.Linear(shape.width, 2 * depth * shape.width)

    def forward(self, tokens: Tensor) -> Cache:
        return dict(enumerate(self.project(self.norm(tokens)).unflatten(-1, self.split).permute(2, 3, 0, 4, 1, 5)))


def hidden(visible: Tensor) -> Tensor:
    """(B, N) to an attention bias (B, 1, 1, N)."""
    return (visible.float()[:, None, None] - 1) * 1e4


def packed(tokens: Tensor, visible: Tensor) -> tuple[Tensor, Tensor]:
    """The same tokens with the visible ones first, and no more padding than the longest row needs."""
    order = visible.int().argsort(dim=1, descending=True, stable=True)[:, : max(int(visible.sum(1).max()), 1)]
    return tokens.gather(1, order[..., None].expand(-1, -1, tokens.shape[-1])), visible.gather(1, order)
