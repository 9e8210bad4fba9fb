"""The order in which a stage's units ought to be read."""

import numpy as np

from layoutsmith.core.briefing import pictorial
from layoutsmith.core.layout import Floats, Ints, Kind, Layout
from layoutsmith.core.read.stages import Stage


def precedence(stage: Stage, layout: Layout, now: Ints, unhinted: Ints) -> Floats:
    """(N, N): how firmly each unit should come before each other. `unhinted` are the orders that the model chose."""
    present, pictures = (now[:, None] < now).astype(float), pictorial(layout)
    leeway = np.where(pictures[:, None] != pictures, 0.01, 1)
    leeway[np.outer(pictures, layout.kinds == Kind.BUTTON)] = 0.3  # A picture has no business after the call to action.
    if not stage.messy or not len(unhinted):
        return present * leeway
    # In a heap, follow the order of layers or of places if the model finds it likely, and else the model's own.
    votes = (unhinted[:, :, None] < unhinted[:, None]).mean(0)
    firm, stacked = (votes - votes.T).clip(0), np.tri(len(now), k=-1)
    orders = np.stack([stacked.T, stacked, present])
    agreement = (orders * firm).sum((1, 2)) / max(firm.sum(), 1e-6) + (0, -0.05, -0.1 if stage.dumped else 0.2)
    beyond_chance = min(0.5 + 0.6 / len(set(layout.families())) ** 0.5, 0.8)
    return (orders[agreement.argmax()] if agreement.max() >= beyond_chance else firm) * leeway
