"""Pictures: reading them, embedding them, and keeping text off their subjects."""

import io
import json
import threading
from http.server import HTTPServer, SimpleHTTPRequestHandler

import numpy as np
import pytest
import torch
from frames import named, page, rect, sample, text
from PIL import Image
from safetensors.torch import save_file
from transformers import AutoModel

from layoutsmith.bridge import seeing
from layoutsmith.bridge.engine import Engine
from layoutsmith.core import hub
from layoutsmith.core.colour import contrast, from_channels
from layoutsmith.core.frame import Box
from layoutsmith.core.vision import svg
from layoutsmith.core.vision.dino import Dino
from layoutsmith.core.vision.encoder import DINO, FILES, PictureEncoder
from layoutsmith.core.vision.pictures import decode, encoded
from layoutsmith.training.evaluation.applications import pictures_of

SQUARE = Box(0, 0, 40, 40)


def drawing(body):
    head = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 9 9">'
    return f"{head}{body}</svg>".encode()


def boxes(reply):
    return [[(node.x, node.y, node.width) for node in one.nodes] for one in reply.suggestions]


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"not a picture",
        encoded(Image.effect_noise((64, 64), 50))[:200],
        encoded(Image.new("RGBA", (9, 9))),
        encoded(Image.new("1", (9000, 9000), 1)),
        drawing("<rect"),
        "\u00e9 is not base64",
    ],
    ids=["empty", "text", "cut off", "transparent", "huge", "broken svg", "bad base64"],
)
def test_a_useless_picture_is_left_out_and_named(engine, data):
    reply = engine.suggest(sample("phone"), pictures={"Landscape": data}, appearance=True)
    assert boxes(reply) == boxes(engine.suggest(sample("phone")))
    assert "Landscape" in reply.notes[0]


def test_pictures_as_people_save_them_read_alike():
    image = Image.new("RGB", (600, 300), "#3366cc")
    for mode, form in (("RGB", "JPEG"), ("CMYK", "JPEG"), ("P", "GIF"), ("RGB", "WEBP"), ("RGBA", "PNG")):
        read = decode(encoded(image.convert(mode), form))
        assert read.size == (224, 112)
        assert np.allclose(read.getpixel((9, 9)), (0x33, 0x66, 0xCC, 255), atol=6)
    exif = Image.Exif()
    exif[0x0112] = 6
    image.save(turned := io.BytesIO(), "JPEG", exif=exif)
    assert decode(turned.getvalue()).size == (112, 224)


def test_an_svg_is_drawn_and_reads_no_file_or_url(tmp_path):
    (secret := tmp_path / "red.png").write_bytes(encoded(Image.new("RGB", (9, 9), "red")))
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        links = (secret, secret.as_uri(), f"http://127.0.0.1:{server.server_port}/red.png")
        blue = '<rect width="9" height="9" fill="blue"/>'
        files = [drawing(f'{blue}<image width="9" height="9" xlink:href="{link}"/>') for link in links]
        files.append(b"\xef\xbb\xbf" + drawing(f'<style>@import url("{links[2]}");</style>{blue}'))
        images = seeing.opened((data, SQUARE) for data in files)
        server.shutdown()
    assert [image.getpixel((100, 100)) for image in images] == [(0, 0, 255, 255)] * 4
    assert not asked


def test_an_endless_svg_is_given_up(monkeypatch):
    monkeypatch.setattr(svg, "SECONDS", 4)
    levels = "".join(f'<g id="g{n + 1}">' + f'<use xlink:href="#g{n}"/>' * 10 + "</g>" for n in range(12))
    plain = drawing('<rect id="g0" width="9" height="9"/>')
    endless = plain.replace(b"</svg>", levels.encode() + b"</svg>")
    assert [image is None for image in seeing.opened((one, SQUARE) for one in (plain, endless, plain))] == [0, 1, 0]


def test_a_picture_is_embedded_once():
    encoder, seen = PictureEncoder(DINO), []
    embed = encoder.load()
    encoder._embed = lambda images: seen.append(len(images)) or embed(images)
    red, blue = (Image.new("RGBA", (30, 20), colour) for colour in ("red", "blue"))
    first, second = encoder([red, blue, red.copy()]), encoder([blue.copy()])
    assert seen == [2]
    assert first.shape == (3, 384)
    assert (second[0] == first[1]).all()
    assert (first[0] != first[1]).any()


def test_clip_loads_from_a_folder(tmp_path):
    import open_clip

    config = {"embed_dim": 16, "vision_cfg": {"image_size": 32, "layers": 1, "width": 64, "patch_size": 16}}
    config["text_cfg"] = {"width": 16, "heads": 1, "layers": 1, "vocab_size": 8}
    (tmp_path / "open_clip_config.json").write_text(json.dumps({"model_cfg": config}))
    save_file(open_clip.CLIP(**config).state_dict(), tmp_path / "open_clip_model.safetensors")
    found = PictureEncoder(f"local-dir:{tmp_path}")([Image.new("RGBA", (9, 9), colour) for colour in ("red", "blue")])
    assert found.shape == (2, 16)
    assert not np.allclose(*found)


def test_the_models_see_the_pictures(engine):
    document = sample("poster")
    seeing_, blind = (
        engine.suggest(document, pictures=pictures_of(document), raw=True, appearance=on) for on in (1, 0)
    )
    assert boxes(seeing_) != boxes(blind) == boxes(engine.suggest(document, raw=True))
    assert seeing_.notes is None
    assert "No pictures" in engine.suggest(document, raw=True, appearance=True).notes[0]


def test_offline_it_still_works_and_says_so(monkeypatch):
    tries = []

    def download(name, *_):
        tries.append(name)
        raise ConnectionError

    monkeypatch.setattr("layoutsmith.core.hub.on_disk", lambda *_: None)
    monkeypatch.setattr("layoutsmith.core.hub.download", download)
    engine, document = Engine(), sample("poster")
    for _ in range(2):
        reply = engine.suggest(document, pictures=pictures_of(document), appearance=True)
        assert len(reply.suggestions) == 4
        assert "could not be loaded" in reply.notes[0]
    assert len(tries) == 1


def test_pictures_are_found_in_a_folder_by_id_or_name(engine, tmp_path):
    document = sample("phone")
    pictures, chosen = pictures_of(document), [named(document, name)["id"] for name in ("Landscape", "Welcome back")]
    (tmp_path / f"{chosen[0].replace(':', '-')}.PNG").write_bytes(pictures[chosen[0]])
    (tmp_path / "Welcome back@2x.png").write_bytes(pictures[chosen[1]])
    given = (tmp_path, {key: pictures[key] for key in chosen}, {})
    found, keyed, none = (boxes(engine.suggest(document, pictures=one, raw=True, appearance=True)) for one in given)
    assert found == keyed != none


def photo_poster(photo, ink):
    words = [text("Open Studio", 130, 330, 340, 56, ink, 700, "CENTER"), text("14 May", 240, 430, 120, 24, ink, 400)]
    document = page(rect("Photo", 0, 0, 600, 800, fills=[{"type": "IMAGE"}]), *words, width=600, height=800)
    return document, {"Photo": encoded(photo)}


def texts_of(reply):
    return [Box.at(n.x, n.y, n.width, n.height) for one in reply.suggestions for n in one.nodes if n.text]


@pytest.mark.parametrize("size", [None, "square"])
def test_text_keeps_off_the_subject(engine, size):
    photo = Image.new("RGB", (150, 200), "#203040")
    photo.paste(Image.effect_noise((22, 18), 90).resize((110, 90)).convert("RGB"), (20, 55))
    subject = Box(144, 216, 936, 864) if size else Box(80, 220, 520, 580)
    document, pictures = photo_poster(photo, "#ffffff")
    on, off = (
        sum(map(subject.share_in, texts_of(engine.suggest(document, pictures=pictures, legibility=on, size=size, n=2))))
        for on in (True, False)
    )
    assert on < off / 2


@pytest.mark.parametrize("ink", ["#bbbbbb", "#505050"])
def test_text_goes_where_it_contrasts(engine, ink):
    document, pictures = photo_poster(Image.linear_gradient("L").resize((150, 200)), ink)

    def least(**options):
        found = texts_of(engine.suggest(document, pictures=pictures, **options))
        return min(contrast(ink, from_channels([box.middle(1) / 800] * 3)) for box in found)

    assert least(legibility=False) < 2 < 2.8 < least()


@torch.no_grad()
def test_the_picture_model_gives_what_transformers_gives():
    PictureEncoder(DINO).load()
    folder, pixels = hub.on_disk(DINO, FILES), torch.randn(2, 3, 56, 56)
    theirs = AutoModel.from_pretrained(folder)(pixels).pooler_output
    assert torch.allclose(Dino(folder, 56)(pixels), theirs, atol=1e-3)


def test_a_gated_dino_reads_the_same_too(tmp_path):
    from transformers import Dinov2Config, Dinov2Model

    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "initializer_range": 0.2}
    model, pixels = Dinov2Model(Dinov2Config(**sizes, use_swiglu_ffn=True)).eval(), torch.randn(2, 3, 56, 56)
    model.save_pretrained(tmp_path)
    assert torch.allclose(Dino(tmp_path, 56)(pixels), model(pixels).pooler_output, atol=1e-3)
