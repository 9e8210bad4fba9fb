"""Pictures, resize, transfer and variations, through the unmodified plugin."""

import base64
import json
import shutil

import numpy as np
import pytest
from frames import frame_of, page, sample, text
from PIL import Image
from playwright.sync_api import expect

from layoutsmith.bridge import styles
from layoutsmith.bridge.figma import files
from layoutsmith.bridge.protocol import Suggestion
from layoutsmith.core import weights
from layoutsmith.core.vision.pictures import encoded
from layoutsmith.training.bench import audit, resizing


def resize(editor, document, sizes):
    """Resize to each size, and check each new frame against its suggestion, layer for layer."""
    editor.open(document)
    editor.field("Resize to", "Adapt").fill(sizes)
    before, suggestions = editor.document(), editor.suggest()["suggestions"]
    chosen = list({one["format"]: one for one in reversed(suggestions)}.values())[::-1]
    assert editor.outcome(f"Add {len(chosen)} frames").startswith("Applied to")
    (original, *copies), boxes = json.loads(editor.document()), editor.boxes()
    assert original == json.loads(before)[0]

    def pairs(old, new):
        yield old["id"], new["id"]
        for twins in zip(old.get("children", []), new.get("children", []), strict=True):
            yield from pairs(*twins)

    errors, right = [], boxes[original["id"]][2]
    for copy, one in zip(copies, chosen, strict=True):
        left, top, width, _ = boxes[copy["id"]]
        assert left > right
        assert copy["name"].endswith(f"({one['format']})")
        right, promised = left + width, audit.boxes_after(frame_of(document), Suggestion(**one))
        listed = {original["id"], *(node["id"] for node in one["nodes"])}
        for old, new in pairs(original, copy):
            if old in listed:
                errors.append(
                    np.abs(np.subtract(boxes[new], (left, top, 0, 0)) - (*promised[old][:2], *promised[old].size)).max()
                )
    editor.toolbar("Undo")
    assert editor.document() == before
    return errors


@pytest.mark.parametrize(
    ("name", "sizes"), [("web", "phone, tablet"), ("plans", "tablet, desktop"), ("poster", "Story, 1200x630")]
)
def test_a_resize_adds_frames_beside_the_original(editor, name, sizes):
    assert max(resize(editor, sample(name), sizes)) <= 1


def test_real_screens_resize_as_promised(editor, figma_files):
    errors = []
    for path in sorted(figma_files.glob("*.json.gz")):
        document = {"frame": files.top_frames(files.read_json(path))[-1]}
        if len(frame_of(document).root.texts) >= resizing.SCREEN_TEXTS:
            errors += resize(editor, document, ", ".join(resizing.formats_for(frame_of(document))))
    assert np.mean(np.array(errors) <= 1) == 1


def test_text_leaves_the_subject_of_the_frames_own_image_fill(editor):
    photo = Image.new("RGB", (150, 200), "#203040")
    photo.paste(Image.effect_noise((22, 18), 90).resize((110, 90)).convert("RGB"), (20, 55))
    document = page(text("Open Studio", 130, 370, 340, 56, "#ffffff", 700, "CENTER"), width=600, height=800)
    document["frame"]["fills"] = [{"type": "IMAGE", "imageHash": base64.b64encode(encoded(photo)).decode()}]
    editor.open(document)
    words = editor.suggest()["suggestions"][0]["nodes"][0]
    assert words["y"] + words["height"] <= 220 or words["y"] >= 580


def test_like_another_frame_then_variations(editor):
    editor.open(sample("poster"))
    editor.page.evaluate("playground.select(playground.doc.add(structuredClone(playground.docs[0].root)))")
    expect(editor.panel.locator("h1")).to_have_text("Phone")
    editor.press("Adapt")
    editor.press("Like frame")
    expect(editor.panel.get_by_text("Like “Phone”").last).to_be_visible()
    editor.select("Poster")
    expect(editor.panel.locator("h1")).to_have_text("Poster")
    first = editor.suggest()["suggestions"][0]
    record = next(node for node in first["nodes"] if node["kind"] == "image")
    assert record["y"] < min(node["y"] for node in first["nodes"] if node["style"].get("font_size", 0) > 60)
    editor.apply()
    editor.panel.get_by_label("Boldness").fill("0.1")
    varied = editor.suggest("More like this")["suggestions"][0]
    assert editor.apply().startswith("Applied")
    assert varied["nodes"] != first["nodes"]
    for node in varied["nodes"]:
        assert editor.boxes()[node["id"]][:2] == pytest.approx((node["x"], node["y"]), abs=1)


@pytest.mark.parametrize("model", ["Appearance", "Dual-domain"])
def test_the_slower_models_get_a_picture_of_each_unit(editor, model):
    editor.field("Model").select_option(label=model)
    assert "notes" not in editor.suggest()
    assert len(editor.received[0]["layers"]) >= 7


def test_like_a_picture(editor):
    file = {"name": "<b>x</b>.png", "mimeType": "image/png", "buffer": b"junk"}
    editor.panel.locator("#picture-file").set_input_files(file)
    expect(editor.panel.get_by_text("Like “<b>x</b>.png”").last).to_be_visible()
    editor.press("Suggest layout")
    expect(editor.status).to_contain_text("picture to follow")
    editor.press("Adapt")
    editor.press("Stop following")
    editor.panel.locator("#picture-file").set_input_files({**file, "buffer": encoded(Image.radial_gradient("L"))})
    expect(editor.panel.get_by_role("button", name="Stop following")).to_be_visible()
    assert editor.suggest()["suggestions"]


def test_a_tuned_style_is_listed_by_name_and_asked_for(editor, daemon_home, monkeypatch):
    editor.press("Conditions")
    expect(editor.panel.get_by_label("Style", exact=True)).to_be_hidden()
    monkeypatch.setenv("LAYOUTSMITH_HOME", str(daemon_home))
    folder = styles.store(name := "<b>Acme</b>", [weights.SHIPPED], {})
    editor.page.reload()
    editor.field("Style").select_option(label=name)
    assert editor.suggest()["suggestions"]
    shutil.rmtree(folder)
    editor.press("Suggest layout")
    expect(editor.status).to_contain_text(f"There is no style “{name}”")
