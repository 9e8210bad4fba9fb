import gzip
import json
import math
from dataclasses import replace

import pytest

from layoutsmith.bridge import styles
from layoutsmith.bridge.figma.files import select
from layoutsmith.bridge.figma.translate import to_frame
from layoutsmith.core import weights
from layoutsmith.core.colour import channels
from layoutsmith.core.errors import Refusal
from layoutsmith.core.layout import Kind
from layoutsmith.fixtures import make_samples as make
from layoutsmith.fixtures import sample
from layoutsmith.training.cli import main
from layoutsmith.training.tuning import frames, tune


def house_frame(number):
    """A team that sets everything 70 px from the left, 44 px apart, with pink buttons."""
    parts, top = [make.text(f"Screen {number}", 70, 90, 150 + 8 * number, 28, "#111111", 700)], 166
    for row in range(3 + number % 3):
        parts.append(make.text("Some words", 70, top, 120 + 12 * ((row + number) % 7), 16, "#111111"))
        top += 67
    parts += make.button("Continue", 70, top, 180, 80, "#e0207a", "#ffffff")
    return make.frame(f"Screen {number}", 0, 0, 390, 844, "#ffffff", parts=parts)


@pytest.fixture
def house(tmp_path):
    (folder := tmp_path / "our frames").mkdir()
    page = {"id": "0:1", "type": "CANVAS", "children": list(map(house_frame, range(8)))}
    (folder / "file.JSON.gz").write_bytes(gzip.compress(json.dumps({"document": page}).encode()))
    (folder / "one.json").write_text(json.dumps({"frame": house_frame(9)}, indent=2), encoding="utf-8-sig")
    (folder / "package.json").write_text("{}")
    return folder


def shorten(monkeypatch, shares, **settings):
    monkeypatch.setattr(tune, "SHARES", shares)
    monkeypatch.setattr(tune, "TUNING", {name: replace(one, **settings) for name, one in tune.TUNING.items()})


def test_a_frame_is_read_down_to_its_controls():
    record = frames.record_of(to_frame(select(sample("phone"))))
    kinds = record.layout.kinds.tolist()
    assert (kinds.count(Kind.INPUT), kinds.count(Kind.BUTTON), kinds.count(Kind.IMAGE)) == (2, 1, 1)
    assert "9:41" not in [detail.text for detail in record.details]


def test_a_style_is_learned_listed_and_used(house, engine, monkeypatch, capsys):
    shorten(monkeypatch, tune.SHARES, steps=20, tokens=64, studies=0)
    main(["tune", str(house), "--name", " ../Acme  Café "])
    assert "Learning from 7 frames, and holding out 2" in capsys.readouterr().out
    assert styles.names() == ["../Acme Café"]
    losses = json.loads((styles.locate("../acme cafe\u0301") / "style.json").read_text())["losses"]
    assert {"arrange", "composer"} <= set(losses)
    assert all(after < before for before, after in losses.values())
    composer = weights.load_composer(styles.locate("../Acme Café") / "composer.safetensors")
    assert composer.habits.equal(engine.generators.composer.habits)
    for request in ({"document": sample("phone")}, {"counts": "1 button"}):
        assert engine.suggest(**request, style="../Acme Café", n=8) != engine.suggest(**request, n=8)
    (button,) = (
        node
        for node in engine.suggest(counts="1 button", style="../Acme Café", n=1).suggestions[0].nodes
        if node.kind == "button"
    )
    assert math.dist(channels(button.style.fill), channels("#e0207a")) < 0.1
    with pytest.raises(SystemExit, match="add --replace"):
        main(["tune", str(house), "--name", "../ACME café"])


def test_a_model_that_gains_nothing_is_not_kept_and_replaces_nothing(house, monkeypatch):
    stored = styles.store("Ours", [weights.SHIPPED], {"frames": 99})
    shorten(monkeypatch, {"arrange": 1}, steps=1, tokens=64, learning_rate=0)
    with pytest.raises(SystemExit, match="nothing was kept"):
        main(["tune", str(house), "--name", "Ours", "--replace"])
    assert json.loads((stored / "style.json").read_text())["frames"] == 99


def test_bad_input_is_named(house, engine):
    for arguments, message in (
        ([house / "one.json"], "needs 8 different frames, and found 1"),
        ([house / "package.json"], "package.json: This JSON is not"),
        ([house / "nothing.json"], "Cannot read"),
        ([house, "--name", " "], "name has 1 to 60"),
        ([house, "--minutes", "0"], "above 0"),
    ):
        with pytest.raises(SystemExit, match=message):
            main(["tune", *map(str, arguments)])
    with pytest.raises(Refusal, match="no style “Theirs”"):
        engine.suggest(sample("phone"), style="Theirs")
