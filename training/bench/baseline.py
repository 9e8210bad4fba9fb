"""A yardstick for speed that needs no other model: about what LayoutFlow's sampler costs for four layouts."""

import time

import torch
from torch import nn

from layoutsmith.core.threads import one_thread

CALLS = 49


@one_thread()
@torch.no_grad()
def seconds() -> float:
    layer = nn.TransformerEncoderLayer(512, 8, 2048, dropout=0, batch_first=True, norm_first=True)
    encoder, batch = nn.TransformerEncoder(layer, 4, enable_nested_tensor=False).eval(), torch.randn(4, 20, 512)
    encoder(batch)
    started = time.perf_counter()
    for _ in range(CALLS):
        encoder(batch)
    return time.perf_counter() - started
