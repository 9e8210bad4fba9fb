from collections import Counter
from dataclasses import replace
from random import Random

import pytest
import torch
from transformers import AutoModel

from layoutsmith.core.colay import sampler
from layoutsmith.core.colay.attributes import SLOTS, elements_of, rows_of
from layoutsmith.core.colay.conditions import Conditions
from layoutsmith.core.colay.denoiser import CoLay, Drafting
from layoutsmith.core.colay.presets import PRESETS
from layoutsmith.core.frame import Box
from layoutsmith.core.generate.element import Ask, Element, Look
from layoutsmith.core.layout import Align, Kind
from layoutsmith.training.screens import posing

TITLE = Element(Kind.TEXT, Box(40, 80, 360, 120), Look("#102030", None, None, 32, 700, Align.CENTER))
BUTTON = Element(Kind.BUTTON, Box(40, 600, 200, 648), Look("#ffffff", "#3355ee", None, 16, 600, Align.CENTER, 8))
ASK = Ask(400, 800, "login", {Kind.INPUT: 2}, [TITLE], ((40,), (600,)))


def test_attributes_round_trip_and_come_out_in_reading_order():
    title, button = elements_of(rows_of([[BUTTON, TITLE]], [ASK])[0], ASK)
    assert (title.look, button.look) == (TITLE.look, BUTTON.look)
    assert (*title.box, *button.box) == pytest.approx((*TITLE.box, *BUTTON.box))


def test_the_shipped_vae_keeps_kinds_and_boxes(engine):
    vae, rows = engine.generators.colay.vae, rows_of([[TITLE, BUTTON]], [ASK])
    decoded = vae.decode(vae.encode(rows.to(vae.mean.device))).cpu()
    assert torch.equal(decoded[..., 0], rows[..., 0])
    assert (decoded - rows)[0, :2, 1:5].abs().max() < 0.01


def test_guidance_is_equation_3():
    both, counts, neither = (True, True, False, False), (False, True, False, False), (False,) * 4
    assert dict(sampler.passes(both, [2, 2, 0, 0])) == {both: 3, neither: -2}
    assert dict(sampler.passes(both, [1, 3, 0, 0])) == {both: 2, counts: 2, neither: -3}
    assert sampler.passes(both, [0] * 4) == [(both, 1)]


def test_guidance_was_searched_for_every_combination(engine):
    assert len(engine.generators.colay.guidance) == 15


def test_guidelines_are_kept_by_equation_1():
    post = Element(Kind.IMAGE, Box(10, 10, 110, 310))  # Its sides weigh 300, and its top and foot 100.
    drawn = [posing.some_guides([post], ASK.canvas, Random(seed), 0.3) for seed in range(3000)]
    across, down = (sum(len(one[axis]) for one in drawn) / 6000 for axis in (0, 1))
    assert (across, down) == pytest.approx((0.3 ** (200 / 300), 0.3 ** (200 / 100)), abs=0.02)


def test_dropout_is_hierarchical():
    kept = Counter(sum(posing.conditions_kept(Random(seed))) for seed in range(4000))
    assert (kept[0] / 4000, kept[4] / 4000) == pytest.approx((0.1 + 0.9 / 16, 0.9 / 16), abs=0.02)


@pytest.mark.parametrize("name", PRESETS)
def test_each_preset_learns_and_samples_at_its_full_size(name):
    torch.manual_seed(0)
    preset = replace(PRESETS[name], steps=2)
    model, conditions = CoLay(preset), Conditions.of([ASK], [torch.randn(3, preset.text_width)], preset.text_width)
    batch, optimiser = (
        Drafting(conditions, rows_of([[TITLE, BUTTON]], [ASK])),
        torch.optim.Adam(model.parameters(), 1e-5),
    )
    losses = []
    for _ in range(3):
        torch.manual_seed(1)
        losses.append(model(batch)[0])
        losses[-1].backward()
        optimiser.step()
        optimiser.zero_grad()
    assert losses[-1] < losses[0]
    with torch.no_grad():
        *_, rows = sampler.drafts(model.eval(), conditions, torch.Generator().manual_seed(0))
    assert rows.shape == (1, SLOTS, 17)
    assert rows.isfinite().all()


def test_raw_drafts_choose_their_length_and_heed_counts(engine):
    def made(**counts):
        replies = [engine.suggest(size=(390, 844), counts=counts, raw=True, n=8, seed=seed) for seed in (0, 1)]
        return [Counter(node.kind for node in one.nodes) for reply in replies for one in reply.suggestions]

    few, many = made(input=0), made(input=5)
    assert len({one.total() for one in few}) > 3
    assert sum(one["input"] for one in many) > sum(one["input"] for one in few) + 2 * 16


def test_the_text_model_gives_what_transformers_gives(engine):
    text, prompts = engine.generators.text, ["Sign in, naïvely 登录", "a much longer prompt " * 60]
    tokenizer, _ = text.load()
    for ours, prompt in zip(text(prompts), prompts, strict=True):
        theirs = AutoModel.from_pretrained(text.folder)(torch.tensor([tokenizer.encode(prompt).ids])).last_hidden_state[
            0
        ]
        assert torch.allclose(ours, theirs, atol=1e-3)
