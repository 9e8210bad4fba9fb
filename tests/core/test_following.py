"""Transfer and variations."""

import json

import numpy as np
import pytest
from frames import frame_of, named, page, rect, sample, text
from PIL import Image, ImageDraw

from layoutsmith.bridge.cli import main
from layoutsmith.core.errors import Refusal
from layoutsmith.core.vision.pictures import encoded
from layoutsmith.training.bench import audit


def flyer(left, top):
    """A picture in one corner, and two texts across from it."""
    x, y, side = (252, 480, "RIGHT") if left else (48, 480, "LEFT")
    y = y if top else 60
    return page(
        rect("Picture", 48 if left else 252, 48 if top else 452, 300, 300, fills=[{"type": "IMAGE"}]),
        text("Garden\nMarket", x, y, 300, 70, "#000000", 700, side),
        text("Every Sunday", x, y + 200, 300, 24, "#000000", 400, side),
        width=600,
        height=800,
    )


def record_in(suggestion):
    node = next(node for node in suggestion.nodes if node.kind == "image")
    return (node.x + node.width / 2) / suggestion.width, (node.y + node.height / 2) / suggestion.height


@pytest.mark.parametrize(("left", "top", "model"), [(1, 1, "vector"), (0, 0, "vector"), (1, 0, "dual")])
def test_transfer_follows_a_frame_with_fewer_layers(engine, left, top, model):
    suggestions = engine.suggest(sample("poster"), like=flyer(left, top), model=model).suggestions
    across, down = record_in(suggestions[0])
    assert (across < 0.45 if left else across > 0.55) and (down < 0.4 if top else down > 0.6)
    assert not any(audit.faults(frame_of(sample("poster")), one) for one in suggestions)


def test_transfer_keeps_words_in_their_order(engine):
    own = frame_of(sample("phone"))
    after = audit.boxes_after(own, engine.suggest(sample("phone"), like=flyer(0, 0)).suggestions[0])
    tops = [after[named(sample("phone"), name)["id"]].top for name in ("Welcome back", "Email", "Password", "Sign in")]
    assert tops == sorted(tops)


def test_transfer_follows_a_flat_picture(engine):
    def down(top):
        picture = Image.new("RGB", (300, 400), "white")
        ImageDraw.Draw(picture).rectangle((75, top, 225, top + 150), "#204080")
        for line in range(3):
            ImageDraw.Draw(picture).text(
                (150, 250 - top + 45 * line), "Garden Market", "black", anchor="mt", font_size=30
            )
        return record_in(engine.suggest(sample("poster"), like_picture=encoded(picture)).suggestions[0])[1]

    assert down(20) < 0.45 < 0.55 < down(230)


def test_a_reference_that_is_no_design_is_refused(engine):
    for options, words in (({"like_picture": b"junk"}, "picture to follow"), ({"like": page()}, "no layout")):
        with pytest.raises(Refusal, match=words):
            engine.suggest(sample("poster"), **options)


@pytest.mark.parametrize(("name", "model"), [("poster", "vector"), ("phone", "vector"), ("poster", "dual")])
def test_bold_variations_stray_further_than_slight_ones(engine, name, model):
    document, pin = sample(name), sample(name)["frame"]["children"][-1]["id"]
    earlier = engine.suggest(document, pins=[pin]).suggestions[1]

    def distance(boldness):
        reply = engine.suggest(document, start_from=earlier.nodes, boldness=boldness, pins=[pin], model=model)
        assert reply.mode == "arrange"
        assert not any(audit.faults(frame_of(document), one, [pin]) for one in reply.suggestions)
        return np.mean(
            [abs(a.x - b.x) + abs(a.y - b.y) for s in reply.suggestions for a, b in zip(s.nodes, earlier.nodes)]
        )

    assert 0 < distance(0) < distance(1) / 1.5


def test_another_frames_suggestion_cannot_be_varied(engine):
    with pytest.raises(Refusal, match="not one for"):
        engine.suggest(sample("poster"), start_from=engine.suggest(sample("phone")).suggestions[0].nodes)


def test_the_command_line(tmp_path, capsys):
    def run(*flags):
        main(["suggest", str(tmp_path / "poster.json"), "--json", "-n", "1", *map(str, flags)])
        return capsys.readouterr().out

    for name, document in (("poster", sample("poster")), ("flyer", flyer(1, 1))):
        (tmp_path / f"{name}.json").write_text(json.dumps(document))
    resized = json.loads(run("--size", "story,banner", "--size", "600x600"))["suggestions"]
    assert [one["format"] for one in resized] == ["story", "banner", "600x600"]
    (tmp_path / "reply.json").write_text(followed := run("--like", tmp_path / "flyer.json"))
    varied = json.loads(run("--from", tmp_path / "reply.json", "--boldness", 0))
    first, second = ([n["y"] for n in one["suggestions"][0]["nodes"]] for one in (json.loads(followed), varied))
    assert first != second
    assert np.abs(np.subtract(first, second)).mean() < 60
