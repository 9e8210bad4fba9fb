import json
from collections import defaultdict
from random import Random

import numpy as np
import pytest
import torch

from layoutsmith.core import weights
from layoutsmith.core.layout import Kind, Layout, centres, collisions
from layoutsmith.training import augment, corpus
from layoutsmith.training.cli import main
from layoutsmith.training.examples import Examples
from layoutsmith.training.fit import fit
from layoutsmith.training.readers import rico
from layoutsmith.training.recipe import Recipe


def record(number, split="train"):
    rows = [[60, 40, 340, 80 + 4 * number, Kind.TEXT, 28, 2]]
    rows += [[24, 200 + 70 * i, 376, 250 + 70 * i, Kind.LIST_ITEM, 0, 0] for i in range(4)]
    return corpus.Record(Layout.of(400, 560, rows), "web", f"family {number}", str(number), split, 560)


def test_a_corpus_round_trips(tmp_path):
    records = [record(0), record(1), record(2, "test")]
    corpus.write(records, tmp_path / "a.npz")
    for old, new in zip(records, corpus.read(tmp_path / "a.npz"), strict=True):
        assert (new.group, new.split, new.layout.boxes.tolist()) == (old.group, old.split, old.layout.boxes.tolist())


def test_a_corpus_without_the_optional_arrays_opens(tmp_path):
    corpus.write([record(0)], tmp_path / "a.npz")
    required = {k: v for k, v in np.load(tmp_path / "a.npz").items() if k not in ("details", "fill", "category")}
    np.savez(tmp_path / "b.npz", text_embedding=np.ones((1, 3)), text_embedding_of=[0], **required)
    (read,) = corpus.read(tmp_path / "b.npz")
    assert (read.layout.boxes.tolist(), read.details, read.fill) == (record(0).layout.boxes.tolist(), [], "")


def test_a_held_out_copy_of_a_training_layout_is_dropped():
    kept = corpus.without_leaks([record(0, "test"), record(0), record(1, "test")])
    assert [(one.key, one.split) for one in kept] == [("0", "train"), ("1", "test")]


def test_augmentation_changes_numbers_and_keeps_structure():
    for seed in range(50):
        layout = augment.augment(record(0).layout, Random(seed))
        rows = layout.boxes[layout.kinds == Kind.LIST_ITEM]
        assert layout.width != 400
        assert np.allclose(centres(rows)[:, 0], layout.width / 2)
        assert np.allclose(np.diff(rows[:, 1], 2), 0)
        assert not collisions(layout.boxes).any()


def test_rico_corrects_widgets_and_drops_the_system_bars():
    switch = {"componentLabel": "Input", "class": "x.SwitchCompat", "bounds": [0, 0, 350, 434]}
    layout, _ = rico.screen_layout({"children": [switch, {"componentLabel": "Text", "bounds": [5, 2400, 99, 2500]}]})
    assert (layout.kinds.tolist(), layout.boxes.tolist()) == ([Kind.SWITCH], [[0, 0, 100, 100]])


def test_training_learns_and_resumes_exactly(tmp_path):
    corpus.write([*map(record, range(6)), record(7, "validation")], packed := tmp_path / "a.npz")
    recipe = Recipe(steps=60, tokens=64, width=32, report_every=30, learning_rate=0.02)
    fit(packed, tmp_path / "whole", recipe)
    fit(packed, tmp_path / "broken", recipe, minutes=0)
    fit(packed, tmp_path / "broken", recipe)
    first, *_, last = map(json.loads, (tmp_path / "broken/losses.jsonl").read_text().splitlines())
    assert (first["step"], last["step"]) == (1, 60)
    assert last["held_out_typesetter"] < first["held_out_typesetter"] - 1
    assert last["held_out_denoiser"] < first["held_out_denoiser"]
    assert (tmp_path / "whole/samples-000060.svg").read_text().count(">draft<") == 12
    whole, broken = (weights.load(tmp_path / name / "arrange.safetensors") for name in ("whole", "broken"))
    assert all(torch.equal(a, b) for a, b in zip(whole.parameters(), broken.parameters()))


def test_a_sequencer_learns_from_the_panel_in_its_folder(tmp_path):
    corpus.write([*map(record, range(6)), record(7, "validation")], packed := tmp_path / "a.npz")
    small = {"tokens": 32, "width": 32, "warm_up": 2, "learning_rate": 0.01}
    fit(packed, tmp_path, Recipe("panel", steps=8, **small))
    members = [weights.load_sequencer(file, torch.device("cpu")) for file in tmp_path.glob("panel-?.safetensors")]
    assert len({member.key.weight.sum().item() for member in members}) == 8
    fit(packed, tmp_path, Recipe("sequencer", steps=16, report_every=2, **small))
    lines = (tmp_path / "sequencer-losses.jsonl").read_text().splitlines()
    first, *later = (json.loads(line)["train_order"] for line in lines)  # against the panel's votes
    assert np.mean(later[-4:]) < first - 0.3
    assert weights.load_sequencer(tmp_path / "sequencer.safetensors", torch.device("cpu")).marked


def test_the_real_data_packs_small_and_leak_free(data, tmp_path):
    main(["pack", str(data), "--out", str(path := tmp_path / "all.npz")])
    records, splits = corpus.read(path), defaultdict(set)
    for one in records:
        splits[one.source, one.group].add(one.split)
    assert path.stat().st_size < 25e6
    assert {source for source, _ in splits} == {"rico", "web", "stories", "crello"}
    assert all(len(found) == 1 for found in splits.values())
    examples, random = Examples(records[::10]), Random(0)
    clean = [not collisions(examples.brief(random).layout.boxes, 5).any() for _ in range(300)]
    assert np.mean(clean) == pytest.approx(1, abs=0.01)
