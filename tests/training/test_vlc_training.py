"""The album, both VLC lessons, and the measures."""

import json
import os
from dataclasses import replace
from itertools import islice
from random import Random

import numpy as np
import pytest
import torch
from frames import sample
from PIL import Image, ImageDraw
from safetensors import safe_open

from layoutsmith.bridge.engine import Engine
from layoutsmith.core import weights
from layoutsmith.core.errors import Refusal
from layoutsmith.core.frame import Box
from layoutsmith.core.layout import Align, Kind, Layout
from layoutsmith.core.vision.encoder import DINO, PictureEncoder
from layoutsmith.training import corpus
from layoutsmith.training.album import making, slides, stories
from layoutsmith.training.album.drawn import Drawn, lettered, shaped
from layoutsmith.training.album.pages import Screenshot
from layoutsmith.training.album.store import Album
from layoutsmith.training.cli import main
from layoutsmith.training.evaluation import drafting, fid
from layoutsmith.training.evaluation.report import Section
from layoutsmith.training.examples import examples_of


def design(number):
    title = Box(40, 60, 300 + 9 * number, 140)
    sprites = [([*title, Kind.TEXT, 40, 1], lettered([f"Page {number}"], title, 40, Align.LEFT, "#000000"))]
    sprites += [
        ([40, 200 + 130 * i, 360, 300 + 130 * i, Kind.IMAGE, 0, 0], shaped(f"#{number}0{i}080")) for i in range(3)
    ]
    drawn = Drawn.of(sprites, (400, 700), "#ffffff", "stories", str(number))
    return replace(drawn, record=replace(drawn.record, split="train" if number < 4 else "validation"))


@pytest.fixture(scope="module")
def packed(tmp_path_factory):
    folder, designs = tmp_path_factory.mktemp("packed"), list(map(design, range(8)))
    corpus.write([one.record for one in designs], folder / "corpus.npz")
    making.make(designs, PictureEncoder(DINO)).write(folder / "album.npz")
    return folder


def fit(packed, out, *flags):
    paths = [packed / "corpus.npz", "--album", packed / "album.npz", "--out", out]
    main(["fit", *map(str, [*paths, "--steps", 2, "--tokens", 8, *flags])])


def test_an_album_gives_back_its_designs(packed):
    album = Album.read(packed / "album.npz")
    assert {view.split for view in album.views} == {"train", "validation"}
    picture = album.composed(album.views[0].layout, 700)
    assert np.allclose(picture.getpixel((200, 380)), (0, 0x10, 0x80, 255), atol=8)
    assert picture.getpixel((10, 10)) == (255, 255, 255, 255)
    with pytest.raises(Refusal, match="not an album"):
        Album.read(packed / "corpus.npz")


def test_appearance_is_dropped_a_fifth_of_the_time(packed):
    examples, random = examples_of(packed / "corpus.npz", Album.read(packed / "album.npz"))[0], Random(0)
    assert np.mean([examples.brief(random).looks is None for _ in range(1000)]) == pytest.approx(0.2, abs=0.04)


def test_text_is_cut_from_its_page_without_the_background(tmp_path):
    page = Image.new("RGB", (200, 100), "#ffcc00")
    ImageDraw.Draw(page).rectangle((30, 30, 50, 50), "#000080")
    page.save(tmp_path / "page.png")
    layout = Layout.of(200, 100, [[20, 20, 80, 60, Kind.TEXT, 16, 1], [100, 20, 180, 60, Kind.BUTTON, 16, 0]])
    shot = Screenshot(corpus.Record(layout, "web", "", "", "train", 100), tmp_path / "page.png")
    picture = shot.picture([0, 1], Box(20, 20, 180, 60))
    assert [picture.getpixel(at)[3] for at in ((20, 20), (50, 20), (70, 20), (100, 20))] == [255, 0, 0, 255]


def test_stories_and_slides_are_drawn(data):
    for read, name in ((stories.read, "web-stories"), (slides.read, "slidescarnival")):
        designs = list(islice(read(data / "graphic" / f"{name}.tar.xz"), 12))
        assert all(len(one.images) == len(one.record.layout) > 0 for one in designs)
        assert np.mean([bool(image.getbbox()) for one in designs for image in one.images]) > 0.95


def test_both_models_train_from_an_album_and_serve(packed, tmp_path, capsys, monkeypatch):
    fit(packed, tmp_path, "--start", weights.SHIPPED)
    fit(packed, tmp_path, "--model", "dual", "--start", weights.SHIPPED)
    fit(packed, tmp_path, "--model", "dual", "--steps", 3)
    assert [json.loads(line)["step"] for line in (tmp_path / "dual-losses.jsonl").read_text().splitlines()] == [2, 3]
    engine = Engine(tmp_path)
    assert engine.models.lens.encoder == DINO
    assert engine.suggest(sample("poster"), model="dual").suggestions

    features = fid.box_features
    monkeypatch.setattr(fid, "box_features", lambda layouts: features(layouts, steps=2))
    drafting.run(
        Section(tmp_path, "vlc", "VLC"), engine.models, engine.dual, Album.read(packed / "album.npz"), "validation", 1
    )
    rows = [line.split("|")[1].strip() for line in capsys.readouterr().out.splitlines() if line.startswith("| ")]
    assert rows == ["", "---", "Real", *drafting.VARIANTS]


def test_the_paper_preset_trains_only_the_attention_of_stable_diffusion(packed, tmp_path):
    """Stable Diffusion 1.5's configuration, with random weights and a small picture. Its full width takes minutes."""
    from diffusers import AutoencoderKL, DDPMScheduler, UNet2DConditionModel

    def built(narrowing):
        wide, slim = (tuple(n // narrowing for n in some) for some in ((320, 640, 1280, 1280), (128, 256, 512, 512)))
        more = {"norm_num_groups": 32 // narrowing, "sample_size": 64}
        return (
            UNet2DConditionModel(block_out_channels=wide, cross_attention_dim=768, **more),
            AutoencoderKL(3, 3, ("DownEncoderBlock2D",) * 4, ("UpDecoderBlock2D",) * 4, slim, 2, **more),
        )

    with torch.device("meta"):
        assert [one.num_parameters() for one in built(1)] == [859_520_964, 83_653_863]
    base, (unet, vae) = tmp_path / "sd", built(1 if os.environ.get("LAYOUTSMITH_FULL_WIDTH") else 8)
    name = "mid_block.attentions.0.transformer_blocks.0.attn2.to_k.weight"
    before = unet.half().state_dict()[name].clone()
    unet.save_pretrained(base / "unet")
    vae.half().save_pretrained(base / "vae")
    DDPMScheduler(beta_start=0.00085, beta_end=0.012, beta_schedule="scaled_linear").save_pretrained(base / "scheduler")
    del unet, vae

    flags = ("--model", "dual", "--preset", "paper", "--width", 64, "--side", 64, "--steps", 1, "--tokens", 4)
    with pytest.raises(SystemExit, match="Stable Diffusion could not be loaded"):
        fit(packed, tmp_path / "run", *flags, "--base", tmp_path)
    fit(packed, tmp_path / "run", *flags, "--base", base, "--learning-rate", 1)
    with safe_open(tmp_path / "run/dual.safetensors", "pt") as file:
        own = [key for key in file.keys() if key.startswith("painter.")]  # noqa: SIM118
        assert all(".attn1." in key or ".attn2." in key for key in own)
        assert not torch.equal(file.get_tensor(f"painter.unet.{name}"), before)
    engine = Engine(tmp_path / "run")
    engine.dual.preset = replace(engine.dual.preset, steps=2)
    assert engine.suggest(sample("poster"), model="dual", raw=True, n=1).suggestions


def test_frechet_distance_of_known_gaussians():
    first, second = np.random.default_rng(0).normal(size=(2, 800, 4))
    assert fid.frechet(first, first) == pytest.approx(0, abs=1e-9)
    assert fid.frechet(first, 3 * second + 2) == pytest.approx(4 * 2**2 + 4 * (3 - 1) ** 2, rel=0.1)


def test_max_iou_pairs_like_kinds():
    def layout(*rows):
        return Layout.of(100, 100, [[*box, kind, 0, 0] for *box, kind in rows])

    real = layout((0, 0, 40, 40, Kind.TEXT), (50, 50, 90, 90, Kind.TEXT))
    made = layout((50, 50, 90, 90, Kind.TEXT), (0, 0, 40, 20, Kind.TEXT))
    assert fid.max_iou([made, layout((0, 0, 40, 40, Kind.IMAGE))], [real]) == (pytest.approx(0.75), 0.5)
