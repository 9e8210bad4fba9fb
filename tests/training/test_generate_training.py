"""From a folder of HTML to models that answer a request."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from PIL import Image

from layoutsmith.bridge.engine import Engine
from layoutsmith.core import weights
from layoutsmith.core.frame import Box
from layoutsmith.core.generate.element import Element, boxes_of
from layoutsmith.core.generate.vocabulary import Topic
from layoutsmith.core.layout import Kind
from layoutsmith.training.cli import main
from layoutsmith.training.evaluation import metrics
from layoutsmith.training.screens.captions import QUESTIONS
from layoutsmith.training.screens.collection import screens_of
from layoutsmith.training.text_model import encoder_for

PAGE = """<link rel="stylesheet" href="style.css"><link rel="stylesheet" href="{outside}/a.css">
<script>fetch("{outside}/b"); new WebSocket("{outside}/c".replace("http", "ws"))</script>
<form><h1>Sign in {number}</h1><input type="email" placeholder="Email"><input type="password" placeholder="Password">
<button>Sign in</button></form>"""
STYLE = """form { display: grid; gap: 16px; width: 280px; margin: 120px auto; padding: 24px; background: #eef }
input, button { height: 44px; box-sizing: border-box }
button { background: #d02060; color: white; border: 0; border-radius: 9px; font: 700 15px sans-serif }"""


@pytest.fixture(scope="module")
def outside():
    """A server of the test's own, that the pages try to reach."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield server


@pytest.fixture(scope="module")
def run(tmp_path_factory, outside):
    folder = tmp_path_factory.mktemp("run")
    (site := folder / "site").mkdir()
    (site / "style.css").write_text(STYLE)
    address = f"http://127.0.0.1:{outside.getsockname()[1]}"
    (site / "log in.html").write_text(PAGE.format(outside=address, number="é"), encoding="utf-8-sig")
    with ThreadPoolExecutor() as thread:  # The plugin's tests may hold this thread's event loop.
        thread.submit(main, ["harvest", str(site), "--out", str(folder / "pages")]).result()
    main(["pack", str(site), "--harvest", str(folder / "pages"), "--text-model", "--out", str(folder / "corpus.npz")])
    return folder


def test_harvest_keeps_styles_the_tree_and_pixels_and_reaches_nothing(run, outside):
    with pytest.raises(BlockingIOError):
        outside.accept()
    views = json.loads(next((run / "pages").glob("*.json")).read_bytes())["views"]
    assert [view["w"] for view in views] == [1440, 1200, 834, 390]
    for view in views:
        form, heading, *_, button = view["els"]
        assert heading["tx"] == "Sign in é"
        assert (button["c"], button["bg"][:3], button["r"], button["fw"]) == ("button", [208, 32, 96], 9, 700)
        assert view["els"][button["parent"]] == form
        pixel = Image.open(run / "pages" / view["pixels"]).getpixel((button["b"][0] + 20, button["b"][1] + 20))
        assert pixel == pytest.approx((208, 32, 96), abs=12)


def test_a_page_becomes_a_tree_with_a_topic(run):
    screens = screens_of(run / "corpus.npz", "train")
    assert {screen.topic for screen in screens} == {Topic.LOGIN}
    assert all(s.tree.counts() == {Kind.CARD: 1, Kind.TEXT: 1, Kind.INPUT: 2, Kind.BUTTON: 1} for s in screens)


def test_captions_and_training_end_in_models_that_answer(run):
    corpus, captions, out = str(run / "corpus.npz"), run / "captions.jsonl", ["--out", str(run / "models")]
    model = ["--model", "HuggingFaceTB/SmolLM2-135M-Instruct", "--tokens", "8"]
    main(["caption", corpus, *model, "--most", "2", "--out", str(captions)])
    lines = [json.loads(line) for line in captions.read_text().splitlines()]
    assert len(lines) == 2
    assert all(line["summaries"][question].strip() for line in lines for question in QUESTIONS)

    with pytest.raises(SystemExit, match="First run `fit --model vae`"):
        main(["fit", corpus, "--model", "colay", *out])
    small = ["--steps", "40", "--report-every", "20", "--tokens", "128", "--width", "32", "--studies", "0"]
    small += ["--captions", str(captions)]
    for name in ("vae", "colay", "composer"):
        main(["fit", corpus, "--model", name, *small, *out])
        first, last = map(json.loads, (run / f"models/{name}-losses.jsonl").read_text().splitlines())
        assert sum(last[key] - first[key] for key in last if key.startswith("held_out")) < 0
    main(["guidance", corpus, "--screens", "1", *out])
    assert len(weights.load_colay(run / "models/colay.safetensors").guidance) == 15
    assert Engine(run / "models").suggest(counts="2 buttons", n=1).suggestions[0].counts["button"] == 2


def test_the_corpus_holds_a_text_model_that_agrees_with_the_real_one(run, engine):
    text = engine.generators.text
    packed = encoder_for(text.name, run / "corpus.npz")
    assert packed.name != text.name
    ours, theirs = (encoder(["a pricing page with three tiers"])[0] for encoder in (packed, text))
    assert torch.cosine_similarity(ours, theirs).min() > 0.99


def test_the_measures_on_known_cases():
    canvas, button = Box(0, 0, 100, 100), Element(Kind.BUTTON, Box(10, 10, 50, 30))
    moved = Element(Kind.BUTTON, Box(10, 10, 53, 34))
    assert metrics.count_usage([button, moved], {Kind.BUTTON: 1, Kind.TEXT: 3}) == 0.25
    assert metrics.design_distance([button], [moved], canvas) == pytest.approx(0.05)
    assert metrics.guide_usage(boxes_of([button]), ((10, 30), (30, 31))) == 0.5
    assert metrics.matched_share([button], [moved, Element(Kind.TEXT, button.box)], [canvas.size] * 2) == 0.5
