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
            by_shape: dict[torch.Size, list[tuple[Tensor, Tensor]]] = defaultdict(list)
            for weight in group["params"]:
                average = self.state[weight].setdefault("average", torch.zeros_like(weight))
                update = weight.grad.lerp(average.lerp_(weight.grad, 1 - group["momentum"]), group["momentum"])
                flat, update = weight.view(len(weight), -1), update.flatten(1)
                wide = (flat.T, update.T) if len(flat) > flat.shape[1] else (flat, update)
                by_shape[wide[0].shape].append(wide)
            for shape, pairs in by_shape.items():
                # This scale gives updates the size of AdamW's, so that one learning rate serves both.
                updates = orthogonalise(torch.stack([update for _, update in pairs])) * 0.2 * shape[1] ** 0.5
                for (weight, _), update in zip(pairs, updates):
                    weight.mul_(1 - group["lr"] * group["weight_decay"]).sub_(update, alpha=group["lr"])
