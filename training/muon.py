"""Muon for the blocks' matrices. torch.optim.Muon iterates in bfloat16, which most CPUs emulate slowly."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor


def orthogonalise(matrices: Tensor) -> Tensor:
    """Newton-Schulz iteration on a stack of wide matrices."""
    x = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-7)
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x


class Muon(torch.optim.Optimizer):
    def __init__(self, parameters: Iterable[Tensor], lr: float, weight_decay: float, momentum: float = 0.95) -> None:
        super().__init__(parameters, {"lr": lr, "weight_decay": weight_decay, "momentum": momentum})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            weights, momentum = group["params"], group["momentum"]
            gradients = [weight.grad for weight in weights]
            for weight in weights:
                if not self.state[weight]:
                    self.state[weight]["average"] = torch.zeros_like(weight)
            averages = [self.state[weight]["average"] for weight in weights]
            torch._foreach_lerp_(averages, gradients, 1 - momentum)
            by_shape: dict[torch.Size, list[tuple[Tensor, Tensor]]] = defaultdict(list)
            for weight, update in zip(weights, torch._foreach_lerp(gradients, averages, momentum)):
                flat, update = weight.view(len(weight), -1), update.flatten(1)
                wide = (flat.T, update.T) if len(flat) > flat.shape[1] else (flat, update)
                by_shape[wide[0].shape].append(wide)
            torch._foreach_mul_(weights, 1 - group["lr"] * group["weight_decay"])
            for shape, pairs in by_shape.items():
                flats, updates = map(list, zip(*pairs))
                # This scale gives updates the size of AdamW's, so that one learning rate serves both.
                rate = group["lr"] * 0.2 * shape[1] ** 0.5
                torch._foreach_sub_(flats, orthogonalise(torch.stack(updates)).unbind(), alpha=rate)
