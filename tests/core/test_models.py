from dataclasses import replace

import numpy as np
import pytest
import torch

from layoutsmith.core import weights
from layoutsmith.core.batch import Batch
from layoutsmith.core.errors import Refusal
from layoutsmith.core.layout import Brief, Kind, Layout
from layoutsmith.core.transformer import Past, Shape
from layoutsmith.core.typesetter.site import Site
from layoutsmith.core.vlc.sampler import drafts


@pytest.fixture
def models():
    torch.manual_seed(0)
    return weights.Models(Shape(32, 2, 1, 1), Shape(32, 2, 1, 2)).eval()


def brief(count):
    layout = Layout.of(400, 900, [[20, 60 * i, 120 + 9 * i, 60 * i + 40, Kind.TEXT, 16, 0] for i in range(count)])
    return Brief(layout, np.arange(count) == 2, np.zeros(count, int), np.arange(count), ((20.0,), ()))


def test_the_denoiser_sees_no_position_but_a_pins(models):
    batch = Batch.of([brief(5)])
    moved = replace(batch, box=batch.box + 77 * ~batch.pinned[..., None])
    first, second = (list(drafts(models.denoiser, one, torch.Generator().manual_seed(0)))[-1] for one in (batch, moved))
    assert torch.allclose(first, second, atol=1e-3)
    assert torch.allclose(first[0, 2], batch.box[0, 2], atol=1e-3)


def test_the_typesetter_cannot_see_later_boxes_or_padding(models):
    def likelihood(batch):
        return models.typesetter.log_likelihood(batch, torch.ones_like(batch.box).cumsum(-1), torch.tensor(0.5))[0]

    batch = Batch.of([brief(6)])
    later = replace(batch, box=batch.box + 13 * (torch.arange(6) >= 4)[:, None])
    assert torch.allclose(likelihood(batch)[:4], likelihood(later)[:4], atol=1e-4)
    assert not torch.allclose(likelihood(batch)[4], likelihood(later)[4], atol=1e-4)
    assert torch.allclose(likelihood(batch), likelihood(Batch.of([brief(6), brief(13)]))[:6], atol=1e-3)


def test_decoding_step_by_step_matches_training(models):
    batch, cache = Batch.of([brief(6)]), Past()
    reading = models.typesetter.read(batch, batch.box, torch.tensor(0.5))
    whole = models.typesetter.state(reading, Site.at(batch, batch.box, slice(0, 6)))
    for index in range(6):
        placed = batch.box * ((torch.arange(6) < index) | batch.pinned)[..., None]
        step = models.typesetter.state(reading, Site.at(batch, placed, slice(index, index + 1)), cache)
        assert torch.allclose(step[:, 0], whole[:, index], atol=1e-4)


def test_weights_round_trip_and_damage_is_named(models, tmp_path):
    weights.save(models, path := tmp_path / "a.safetensors")
    loaded = weights.load(path, torch.device("cpu"))
    assert all(torch.allclose(a, b, atol=2e-3) for a, b in zip(models.parameters(), loaded.parameters()))
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(Refusal, match="not a readable"):
        weights.load(path)


@pytest.mark.parametrize(("cuda", "mps", "chosen"), [(True, True, "cuda"), (False, True, "mps"), (False, False, "cpu")])
def test_the_best_device_is_chosen(monkeypatch, cuda, mps, chosen):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: cuda)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: mps)
    assert weights.best_device().type == chosen
