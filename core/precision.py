"""Half-precision matrix products for sampling, where the processor makes them about three times as fast."""

import torch
from torch import Tensor, nn
from torch.nn import functional


class _Halved(nn.Linear):
    def forward(self, input: Tensor) -> Tensor:
        return functional.linear(input.bfloat16(), self.weight, self.bias).float()


def quicken(*modules: nn.Module) -> None:
    """For layers that take hundreds of tokens at once. With fewer, the conversions cost more than they save."""
    for layer in (inner for module in modules for inner in module.modules()):
        if isinstance(layer, nn.Linear) and layer.weight.is_cpu and torch.cpu._is_avx512_bf16_supported():
            layer.bfloat16().__class__ = _Halved
