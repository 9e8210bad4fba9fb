from random import Random

import pytest
import torch

from layoutsmith.bridge.figma.files import select
from layoutsmith.bridge.protocol import Options
from layoutsmith.core.batch import Batch, pick
from layoutsmith.core.frame import Text
from layoutsmith.core.layout import Brief, Kind, Layout
from layoutsmith.core.sequencer.cues import BUCKETS, CUES, HASHED, cues_of
from layoutsmith.core.sequencer.model import Sequencer
from layoutsmith.core.transformer import Shape
from layoutsmith.fixtures import sample
from layoutsmith.training.bench.trials import scattered


@torch.no_grad()
def test_sampling_and_training_agree_on_an_orders_likelihood():
    layout = Layout.of(400, 800, [[0, 0, 100 + i, 20 + 30 * (i % 3), i % 3, 0, 0] for i in range(9)])
    nothing, model = layout.kinds * 0, Sequencer(Shape(32, 4, 1, 0, 2, 0)).eval()
    batch, cues = Batch.of([Brief(layout, nothing > 0, nothing, nothing - 1)]), torch.randint(BUCKETS, (1, 9, CUES))
    orders, likelihoods = model.sample(batch, cues, torch.ones(3), torch.Generator())
    assert orders.sort().values.tolist() == [list(range(9))] * 3
    taught = model(batch.repeated(3).reorder(orders), pick(cues.repeat(3, 1, 1), orders)).sum(1)
    assert taught.tolist() == pytest.approx(likelihoods.tolist(), abs=1e-4)


@pytest.mark.parametrize("words", ["パスワード", "\ud800", "?", "x" * 10_000])
def test_any_words_give_cues(words):
    cues = cues_of([Text(words, 16)], Kind.TEXT)
    assert cues.any()
    assert cues[:HASHED].max() < BUCKETS


def test_a_shuffled_form_is_put_back_in_order(engine):
    right = 0
    for seed in range(6):
        heap = scattered(select(sample("phone")), Random(seed))
        tops = {node.name: node.y for node in engine.answer(heap, Options(n=1, seed=seed)).reply().suggestions[0].nodes}
        right += tops["Welcome back"] < tops["Email field"] < tops["Password field"] < tops["Sign in button"]
    assert right >= 5
