"""What a model knows of each element before it is placed (VLC section 3.2, plus pins and guides)."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from layoutsmith.core.batch import Batch
from layoutsmith.core.layout import LOOK, Align, Domain, Flex, Kind
from layoutsmith.core.transformer import fourier, mlp, silent

RELATIONS = 8
HELD = (Kind.TEXT, Kind.IMAGE, Kind.ICON, Kind.BUTTON, Kind.INPUT)


def relations(batch: Batch) -> Tensor:
    """(B, N, N, RELATIONS): what each pair has in common, and which is read first."""
    hinted = (batch.hint[:, :, None] >= 0) & (batch.hint[:, None] >= 0)
    step = (batch.hint[:, None] - batch.hint[:, :, None]) * hinted
    same_size = (batch.size[:, :, None] - batch.size[:, None]).abs() <= 1
    same = [batch.kind[:, :, None] == batch.kind[:, None], batch.twin[:, :, None] == batch.twin[:, None]]
    flags = torch.stack([*same_size.unbind(-1), *same, step == -1, step == 1, step < 0], -1)
    return torch.cat([flags.float(), step.abs().float().log1p()[..., None] / 2], -1)


def fractions(batch: Batch, boxes: Tensor) -> Tensor:
    """(B, N, 6): the edges and centre of each box as fractions of the canvas."""
    return torch.cat([boxes, (boxes[..., :2] + boxes[..., 2:]) / 2], -1) / batch.canvas.repeat(1, 1, 3)


class Conditions(nn.Module):
    def __init__(self, width: int, sees: bool = False) -> None:
        super().__init__()
        self.element = mlp(len(Kind) + len(Align) + len(Flex) + len(Domain) + len(HELD) + 102, 2 * width, width)
        self.guide = mlp(2 + 11, width // 2, width)
        self.appearance = silent(mlp(LOOK, width, width)) if sees else None

    def forward(self, batch: Batch) -> Tensor:
        """(B, N, width)."""
        labels = [(batch.kind, Kind), (batch.align, Align), (batch.flex, Flex), (batch.domain, Domain)]
        parts = [functional.one_hot(value.expand_as(batch.kind), len(names)) for value, names in labels]
        parts.append(torch.stack([(batch.holds >> int(kind)) & 1 for kind in HELD], -1))
        pinned = batch.pinned[..., None]
        parts += [_shape(batch), _place_in_order(batch), pinned, fourier(fractions(batch, batch.box), 3) * pinned]
        features = self.element(torch.cat([part.float() for part in parts], -1)) + self._guides(batch)
        return features + self.appearance(batch.look) * batch.look[..., :1] if self.appearance else features

    def _guides(self, batch: Batch) -> Tensor:
        offsets = (batch.guides / batch.canvas[..., None])[..., None]
        axis = torch.eye(2, device=offsets.device)[:, None].expand(*batch.guides.shape, 2)
        return (self.guide(torch.cat([axis, fourier(offsets, 5)], -1)) * (offsets >= 0)).sum((2, 3)) / 2


def _shape(batch: Batch) -> Tensor:
    """(B, N, 30): sizes in pixels and as fractions, type size, and how full the canvas is."""
    share = batch.size / batch.canvas * batch.valid[..., None]
    typed = batch.font > 0
    font = batch.font.clamp(min=1)
    whole = [
        (batch.canvas[..., 0] / 600).log(),
        (batch.canvas[..., 1] / 800).log(),
        batch.valid.sum(1, keepdim=True).log() - 2,
        share.prod(-1).sum(1, keepdim=True) * 2,
        share[..., 1].sum(1, keepdim=True).clamp(max=4),
    ]
    own = [
        (batch.size[..., 0] / 120).log(),
        (batch.size[..., 1] / 48).log(),
        typed.float(),
        (font / 16).log() * typed * 2,
        batch.font / font.amax(1, keepdim=True),
        (batch.size[..., 1] / font).log() * typed,
        (batch.twin[:, :, None] == batch.twin[:, None]).sum(-1).log() * batch.valid,
    ]
    return torch.cat([torch.stack(torch.broadcast_tensors(*whole, *own), -1), fourier(share, 4)], -1)


def _place_in_order(batch: Batch) -> Tensor:
    """(B, N, 29): how many elements, and how much of their height and area, are read earlier."""
    hinted = batch.hint >= 0
    earlier = ((batch.hint[:, None] < batch.hint[:, :, None]) & hinted[:, None]).float()
    amounts = torch.stack([torch.ones_like(batch.font), batch.size[..., 1], batch.size.prod(-1)], -1)
    amounts = amounts * hinted[..., None]
    before, total = earlier @ amounts, amounts.sum(1, keepdim=True)
    share = (before + amounts / 2) / total.clamp(min=1)
    ends = torch.stack([before[..., 0] == 0, before[..., 0] == total[..., 0] - 1], -1)
    return torch.cat([fourier(share, 4), ends.float()], -1) * hinted[..., None]
