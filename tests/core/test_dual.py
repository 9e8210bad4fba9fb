"""The shipped dual-domain model."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from frames import frame_of, named, sample

from layoutsmith.bridge.cli import main
from layoutsmith.core import weights
from layoutsmith.core.batch import Batch
from layoutsmith.core.layout import Brief, Kind, Layout
from layoutsmith.core.transformer import Shape
from layoutsmith.core.vlc.attention import cover, on_square
from layoutsmith.core.vlc.dual import canvas_mask
from layoutsmith.core.vlc.sampler import paintings
from layoutsmith.training.bench import audit
from layoutsmith.training.evaluation.applications import pictures_of

ROWS = [
    [40, 60, 360, 300, Kind.IMAGE, 0, 0],
    [40, 360, 300, 440, Kind.TEXT, 32, 1],
    [40, 640, 360, 700, Kind.BUTTON, 16, 0],
]


@torch.no_grad()
def painted(dual, pinned=(0, 0, 0), **options):
    batch = Batch.of([Brief(Layout.of(400, 800, ROWS), np.array(pinned, bool), np.zeros(3, int), np.full(3, -1))] * 4)
    *_, (boxes, guess) = paintings(dual, batch, torch.Generator().manual_seed(0), **options)
    return batch, boxes, guess


def test_attention_lands_on_the_box(engine):
    batch, boxes, guess = painted(engine.dual)
    inside, covered = canvas_mask(batch, 8), cover(on_square(boxes, batch.canvas), 8)
    before, after = (maps[:, 1:] * inside for maps in guess.relay.maps[guess.relay.unaided :][:2])
    unaided, used, chance = (((one * covered).sum((2, 3)) / one.sum((2, 3))).mean() for one in (before, after, inside))
    assert unaided > 1.3 * chance
    assert used > 2.5 * chance


def test_the_exchange_changes_both_domains(engine):
    (_, boxes, guess), (_, alone, unaided) = (painted(engine.dual, exchange=on) for on in (True, False))
    assert (boxes - alone).abs().mean() > 2
    assert (guess.latent - unaided.latent).abs().mean() > 0.005


def test_a_pin_fixes_its_map_and_its_box_and_nothing_is_painted_off_the_canvas(engine):
    batch, boxes, guess = painted(engine.dual, (1, 0, 0))
    assert torch.allclose(boxes[:, 0], batch.box[:, 0], atol=1e-3)
    for maps in guess.relay.maps:
        assert torch.allclose(maps[:, 1], cover(on_square(batch.box, batch.canvas), maps.shape[-1])[:, 0], atol=1e-5)
    assert not guess.latent[..., :4].any()
    assert guess.latent[..., 4].any()


def test_it_arranges_with_the_same_promises(engine):
    pin = named(sample("phone"), "Landscape")["id"]
    dual, vector = (
        engine.suggest(sample("phone"), model=model, pins=[pin]).suggestions for model in ("dual", "vector")
    )
    assert len(dual) == 4
    assert dual != vector
    assert not any(audit.faults(frame_of(sample("phone")), one, [pin]) for one in dual)


def test_each_layer_of_the_decomposition_adds_its_own_element(engine):
    document = sample("phone")
    made, landscape = (
        engine.paint(document, 2, True, pictures=pictures_of(document)),
        named(document, "Landscape")["id"],
    )
    assert made.boxes[landscape] == pytest.approx((24, 72, 294, 262))
    assert len(made.layers) == len(made.boxes) + 1
    index, held = list(made.boxes).index(landscape), np.asarray(made.attention[landscape]) > 128
    added = np.abs(np.asarray(made.layers[index + 1], float) - np.asarray(made.layers[index])).sum(-1)
    assert added[held].mean() > 3 * added[~held].mean()
    assert made.styles[0].tobytes() != made.styles[1].tobytes()


def test_the_paint_command_overwrites_nothing(tmp_path):
    command = [
        "paint",
        str(weights.SHIPPED.parents[2] / "fixtures/poster.json"),
        "--out",
        str(tmp_path),
        "--styles",
        "1",
    ]
    main(command)
    assert {path.name.split("-")[0] for path in tmp_path.iterdir()} == {"picture.png", "attention", "layer", "style"}
    with pytest.raises(SystemExit, match="not empty"):
        main(command)


def test_weights_from_before_appearance_open_and_arrange(tmp_path):
    from layoutsmith.bridge.engine import Engine

    shipped = weights.load()
    blind = weights.Models(*(replace(Shape(), **shipped.shapes[name]) for name in ("denoiser", "typesetter")))
    weights.start_from(weights.SHIPPED, blind)
    weights.save(blind, tmp_path / "old.safetensors")
    engine, document = Engine(tmp_path / "old.safetensors"), sample("poster")
    assert engine.models.lens is None
    assert len(engine.suggest(document, pictures=pictures_of(document), appearance=True).suggestions) == 4
