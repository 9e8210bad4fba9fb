"""CoLay's CycSim: whether layouts that look alike have prompts that mean alike, and the other way round."""

import numpy as np

from layoutsmith.core.layout import Floats

NEIGHBOURS = 100


def _cosines(first: Floats, second: Floats) -> Floats:
    a, b = (one / np.linalg.norm(one, axis=1, keepdims=True) for one in (first, second))
    return a @ b.T


def cycle_similarity(
    prompts: Floats, layouts: Floats, known_prompts: Floats, known_layouts: Floats, neighbours: int = NEIGHBOURS
) -> tuple[float, float]:
    """CycSim-P and CycSim-L, from the embeddings of generated pairs and of the data set's pairs."""
    said, seen = _cosines(prompts, known_prompts), _cosines(layouts, known_layouts)

    def among_nearest(values: Floats, by: Floats) -> float:
        return float(np.take_along_axis(values, np.argsort(-by)[:, :neighbours], 1).mean())

    return among_nearest(said, seen), among_nearest(seen, said)
