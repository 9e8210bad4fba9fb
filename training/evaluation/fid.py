"""Fréchet distances, over features of boxes and of pictures, and maximum IoU."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import islice
from random import Random

import numpy as np
import torch
from PIL import Image, ImageDraw
from scipy.optimize import linear_sum_assignment
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from layoutsmith.core.layout import Floats, Kind, Layout, areas
from layoutsmith.core.render import colour_of
from layoutsmith.core.transformer import Shape, Stack, hidden
from layoutsmith.core.vision.squares import squared
from layoutsmith.training.evaluation.geometry import fractions
from layoutsmith.training.evaluation.metrics import ious

INCEPTION = "hf_hub:timm/inception_v3.tv_in1k"


def frechet(first: Floats, second: Floats) -> float:
    """Exact also where there are fewer samples than features."""
    a, b = ((one - one.mean(0)) / (len(one) - 1) ** 0.5 for one in (first.astype(float), second.astype(float)))
    shared = np.linalg.svd(a @ b.T, compute_uv=False).sum()
    return float(np.square(first.mean(0) - second.mean(0)).sum() + np.square(a).sum() + np.square(b).sum() - 2 * shared)


def matched_iou(first: Layout, second: Layout) -> float:
    """The mean IoU when boxes of the same kind are best paired."""
    iou = ious(fractions(first), fractions(second)) * (first.kinds[:, None] == second.kinds)
    return float(iou[linear_sum_assignment(iou, maximize=True)].sum() / max(len(first), len(second), 1))


def max_iou(made: Sequence[Layout], real: Sequence[Layout]) -> tuple[float, float]:
    """Over layouts best paired within each multiset of kinds, and the share of `made` that found a partner."""
    groups: dict[bytes, tuple[list[Layout], list[Layout]]] = defaultdict(lambda: ([], []))
    for side, layouts in enumerate((made, real)):
        for layout in layouts:
            groups[np.sort(layout.kinds).tobytes()][side].append(layout)
    scores: list[float] = []
    for ours, theirs in filter(all, groups.values()):
        table = np.array([[matched_iou(one, other) for other in theirs] for one in ours])
        scores += table[linear_sum_assignment(table, maximize=True)].tolist()
    return float(np.mean(scores or [0])), len(scores) / len(made)


class BoxNet(nn.Module):
    """A smaller FIDNetV3: one token that must tell jittered layouts from real ones, and rebuild the boxes."""

    def __init__(self, slots: int) -> None:
        super().__init__()
        shape = Shape(64, dropout=0)
        self.kind, self.box, self.token = nn.Embedding(len(Kind), 64), nn.Linear(4, 64), nn.Parameter(torch.randn(64))
        self.encoder, self.decoder, self.slots = Stack(shape, 3), Stack(shape, 2), nn.Embedding(slots, 64)
        self.jittered, self.rebuilt = nn.Linear(64, 1), nn.Linear(64, len(Kind) + 4)

    def forward(self, kinds: Tensor, boxes: Tensor) -> Tensor:
        tokens = (self.kind(kinds.clamp(min=0)) + self.box(8 * boxes - 4)).relu()
        tokens = torch.cat([self.token.expand(len(tokens), 1, -1), tokens], 1)
        return self.encoder(tokens, hidden(functional.pad(kinds >= 0, (1, 0), value=True)))[:, 0]

    def loss(self, kinds: Tensor, boxes: Tensor) -> Tensor:
        jittered, valid = (torch.rand(len(kinds), 1) < 0.5).float(), kinds >= 0
        boxes = boxes + 0.05 * torch.randn_like(boxes) * jittered[..., None]
        features = self(kinds, boxes)
        rebuilt = self.rebuilt(self.decoder(features[:, None] + self.slots.weight[: kinds.shape[1]], hidden(valid)))
        loss = functional.binary_cross_entropy_with_logits(self.jittered(features), jittered)
        loss += functional.cross_entropy(rebuilt[valid][:, 4:], kinds[valid])
        return loss + 10 * functional.mse_loss(rebuilt[valid][:, :4], boxes[valid])


def _padded(layouts: Sequence[Layout]) -> tuple[Tensor, Tensor]:
    kinds = pad_sequence([torch.from_numpy(one.kinds) for one in layouts], True, -1)
    return kinds, pad_sequence([torch.from_numpy(fractions(one)).float() for one in layouts], True)


@torch.enable_grad()
def box_features(training: Sequence[Layout], steps: int = 1500) -> Callable[[Sequence[Layout]], Floats]:
    """Trains the network, so its distances compare only within one run."""
    torch.manual_seed(0)
    net, random, ordered = BoxNet(max(map(len, training))), Random(0), sorted(training, key=len)
    optimiser = torch.optim.AdamW(net.parameters(), 1e-3)
    for _ in range(steps):
        start = random.randrange(len(ordered))
        net.loss(*_padded(random.choices(ordered[max(start - 1500, 0) : start + 1500], k=64))).backward()
        optimiser.step()
        optimiser.zero_grad()

    @torch.no_grad()
    def features(layouts: Sequence[Layout]) -> Floats:
        return torch.cat([net(*_padded(layouts[at : at + 256])) for at in range(0, len(layouts), 256)]).numpy()

    return features


def blocks(layout: Layout, side: int = 299) -> Image.Image:
    """Outlined boxes in their kinds' colours, largest first, as CoLay renders its app screens."""
    image = Image.new("RGB", (2 * side, 2 * side), "white")
    pen = ImageDraw.Draw(image, "RGBA")
    for index in np.argsort(-areas(layout.boxes), kind="stable"):
        colour, box = colour_of(layout.kinds[index]), fractions(layout)[index].clip(0, 1) * (2 * side - 1)
        pen.rectangle(box.tolist(), f"{colour}66", colour, 2)
    return image.reduce(2)


@cache
def picture_features() -> Callable[[Iterable[Image.Image]], Floats]:
    import timm

    net = timm.create_model(INCEPTION, pretrained=True, num_classes=0).eval()
    precision = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32  # twice as fast
    net = net.to(dtype=precision, memory_format=torch.channels_last)

    @torch.no_grad()
    def features(images: Iterable[Image.Image]) -> Floats:
        squares, found = (squared(image, 299) for image in images), []
        while batch := list(islice(squares, 16)):
            found.append(net(torch.stack(batch).to(precision, memory_format=torch.channels_last)).float())
        return torch.cat(found).numpy()

    return features
