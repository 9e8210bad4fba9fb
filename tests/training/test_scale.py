"""Configs, two processes, and a run that is killed."""

import json
import subprocess
import sys
import time

import pytest
import torch
from safetensors.torch import load_file

from layoutsmith.core.errors import Refusal
from layoutsmith.core.layout import Kind, Layout
from layoutsmith.core.weights import NAMES
from layoutsmith.training import corpus, plan
from layoutsmith.training.cli import main
from layoutsmith.training.fit import fit
from layoutsmith.training.recipe import Recipe

TINY = Recipe("flow", steps=40, tokens=32, width=16, report_every=5, warm_up=5)
FIT = [sys.executable, "-m", "layoutsmith.training", "fit"]


@pytest.fixture(scope="module")
def packed(tmp_path_factory):
    def page(number):
        rows = [[60, 40 + 90 * i, 340, 80 + 90 * i + number, Kind.TEXT, 0, 0] for i in range(4)]
        split = ("train", "validation", "test")[number % 3]
        return corpus.Record(Layout.of(400, 560, rows), "publaynet", str(number), str(number), split, 560)

    corpus.write(list(map(page, range(36))), path := tmp_path_factory.mktemp("corpus") / "a.npz")
    return path


@pytest.fixture(scope="module")
def whole(packed):
    fit(packed, packed.parent / "whole", TINY)
    return packed.parent / "whole"


def same(first, second):
    a, b = (load_file(folder / "flow.safetensors") for folder in (first, second))
    return all(torch.equal(a[name], b[name]) for name in a)


def log(folder):
    return [json.loads(line) for line in (folder / "flow-losses.jsonl").read_text().splitlines()]


def test_a_runs_own_config_repeats_it_through_a_kill_and_with_workers(packed, whole, tmp_path):
    options = [str(packed), "--config", str(whole / "flow-config.toml"), "--out", str(tmp_path)]
    with subprocess.Popen([*FIT, *options, "--report-every", "1"], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None and not (tmp_path / "flow-checkpoint.pt").exists():
            time.sleep(0.005)
        process.kill()
    assert log(tmp_path)[-1]["step"] < TINY.steps
    main(["fit", *options, "--workers", "1"])
    assert same(whole, tmp_path)


def test_two_processes_share_one_run(packed, whole, tmp_path, monkeypatch):
    monkeypatch.setenv("ACCELERATE_USE_CPU", "true")
    launch = [sys.executable, "-m", "torch.distributed.run", "--standalone", "--local-addr=127.0.0.1"]
    options = [str(packed), "--config", str(whole / "flow-config.toml"), "--out", str(tmp_path)]
    subprocess.run([*launch, "--nproc-per-node=2", *FIT[1:], *options], check=True)
    assert [line["step"] for line in log(tmp_path)] == list(range(5, 41, 5))
    assert log(tmp_path)[-1]["held_out_flow"] < log(tmp_path)[0]["held_out_flow"]
    assert not same(whole, tmp_path)  # The second process's batches count too.


def test_a_budget_ends_a_run_on_time(packed, tmp_path):
    fit(packed, tmp_path, Recipe("flow", steps=10**9, budget=0.005, tokens=32, width=16))
    assert (tmp_path / "flow.safetensors").exists()
    assert Recipe(budget=1).rate_at(200, 59.9) < 0.02 * Recipe(budget=1).rate_at(200, 10)


def test_the_flow_is_evaluated_into_a_report(packed, whole, tmp_path, monkeypatch):
    from layoutsmith.training.evaluation import fid

    monkeypatch.setattr(fid, "box_features", lambda layouts, _, train=fid.box_features: train(layouts, 5))
    main(["evaluate", str(packed), "--only", "publaynet", "--compare", str(whole), "-n", "4", "--out", str(tmp_path)])
    report = (tmp_path / "report.md").read_text()
    assert "4 layouts a row, against 8 other real ones" in report
    assert "| Real against real |" in report
    assert (tmp_path / "publaynet-publaynet.svg").exists()


def test_the_gpu_config_has_every_shipped_model_and_fits_its_time():
    runs = plan.read("gpu", {})

    def minutes(name):
        return runs[name].recipe.budget + minutes(runs[name].after) if name else 0

    assert set(NAMES) <= set(runs)
    assert all(0 < minutes(name) <= 21 for name in runs)


def test_a_failed_run_stops_those_that_wait_for_it(tmp_path):
    (config := tmp_path / "a.toml").write_text('[vae]\r\n[colay]\r\nafter = "vae"\r\n', encoding="utf-8-sig")
    with pytest.raises(SystemExit, match="vae, colay"):
        main(["fit", str(tmp_path / "missing.npz"), "--config", str(config), "--out", str(tmp_path)])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[arrange]\nstep = 3", "no setting “step”"),
        ('[arrange]\nsteps = "3"', "whole number"),
        ("[arange]", "no model"),
        ('[colay]\nafter = "vae"', "no earlier table"),
        ("steps = 3", "a table for each model"),
        ("version = 2\n[arrange]", "config format 2"),
        ("[arrange", "not valid TOML"),
    ],
)
def test_a_faulty_config_is_named(tmp_path, text, message):
    (tmp_path / "a.toml").write_text(text)
    with pytest.raises(Refusal, match=message):
        plan.read(str(tmp_path / "a.toml"), {})
