"""Quicker matrix products for sampling on a CPU. Layers changed here can no longer be trained."""

from collections.abc import Iterable
from functools import cached_property

import torch
from torch import Tensor, nn
from torch.nn import functional

from layoutsmith.core.layout import Floats


class _Halved(nn.Linear):
    def forward(self, input: Tensor) -> Tensor:
        return functional.linear(input.bfloat16(), self.weight, self.bias).float()


class _Light(nn.Linear):
    """NumPy's products of a few rows take half of torch's time."""

    def forward(self, input: Tensor) -> Tensor:
        weight, bias = self.arrays
        return torch.from_numpy((input.numpy().reshape(-1, len(weight)) @ weight + bias).reshape(*input.shape[:-1], -1))

    @cached_property
    def arrays(self) -> tuple[Floats, Floats]:
        return self.weight.detach().T.contiguous().numpy(), self.bias.detach().numpy()


def _linears(modules: Iterable[nn.Module]) -> list[nn.Linear]:
    layers = (inner for module in modules for inner in module.modules())
    return [layer for layer in layers if type(layer) is nn.Linear and layer.weight.is_cpu]


def lighten(*modules: nn.Module) -> None:
    """For layers that decode, which take one token of each candidate."""
    for layer in _linears(modules):
        layer.requires_grad_(False).__class__ = _Light


def quicken(*modules: nn.Module) -> None:
    """For layers that take hundreds of tokens at once: half precision, where the processor has it."""
    for layer in _linears(modules) if torch.cpu._is_avx512_bf16_supported() else ():
        layer.bfloat16().__class__ = _Halved
