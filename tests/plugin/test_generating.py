"""Generate, through the unmodified plugin."""

import json

import pytest
from frames import page, text
from playwright.sync_api import expect


def made(editor, index=0):
    """The names and boxes of the layers that the plugin made, in one frame of the page."""
    root, boxes = json.loads(editor.document())[index], editor.boxes()

    def walk(item):
        for child in item.get("children", []):
            x, y, *size = boxes[child["id"]]
            if child["id"].startswith("new"):
                yield child["name"], x - boxes[root["id"]][0], y - boxes[root["id"]][1], *size
            if child["name"] != "Vector":
                yield from walk(child)

    return list(walk(root))


def promised(suggestion):
    return [tuple(layer[key] for key in ("name", "x", "y", "width", "height")) for layer in suggestion["layers"]]


@pytest.fixture
def login(editor):
    editor.open(page())
    editor.panel.get_by_label("Prompt").fill("login screen")
    editor.panel.get_by_label("Counts").fill("2 Fields")
    return editor.suggest()["suggestions"]


def test_generate_try_each_and_undo(editor, login):
    document = editor.document()
    for number, suggestion in enumerate(login, 1):
        assert suggestion["counts"]["input"] == 2
        assert editor.apply(number).startswith("Applied")
        assert made(editor) == promised(suggestion)
    for _ in login:
        editor.toolbar("Undo")
    assert editor.document() == document


def test_with_pins_the_original_is_left_alone(editor):
    editor.select("Landscape")
    editor.press("Pin selection")
    editor.panel.get_by_text("Generate", exact=True).click()
    document, suggestion = editor.document(), editor.suggest()["suggestions"][0]
    editor.press("Apply to a copy")
    expect(editor.status).to_contain_text("Applied to a copy")
    assert json.loads(editor.document())[0] == json.loads(document)[0]
    copied = made(editor, 1)
    assert copied[0][:3] == ("Landscape", 24, 72)
    assert copied[4:] == promised(suggestion)  # after the pin and its three parts
    editor.toolbar("Undo")
    assert editor.document() == document


def test_new_layers_do_not_disturb_auto_layout(editor):
    title = text("Title", 0, 0, 200, 28, "#000000")
    editor.open(page(title, layoutMode="VERTICAL"))
    before = editor.boxes()[title["id"]]
    editor.panel.get_by_label("Prompt").fill("settings")
    suggestion = editor.suggest()["suggestions"][0]
    editor.apply()
    assert (editor.boxes()[title["id"]], made(editor)) == (before, promised(suggestion))


def test_counts_and_guides_can_be_taken_and_edited(editor, login):
    editor.press("Edit its counts")
    editor.press("Edit its guides")
    counts = editor.panel.get_by_label("Counts")
    counts.fill(counts.input_value().replace("input=2", "input=3"))
    expect(editor.panel.get_by_label("More guides")).to_have_value(
        ", ".join(f"{guide['axis']}={guide['offset']:g}" for guide in login[0]["guides"])
    )
    assert editor.suggest()["suggestions"][0]["counts"].items() >= {**login[0]["counts"], "input": 3}.items()


@pytest.mark.parametrize(("button", "drag"), [("Keep this part", (0.01, 0.7)), ("Redo this part", (0.7, 0.99))])
def test_a_dragged_part_is_kept_or_redone(editor, login, button, drag):
    box = editor.panel.locator(".page").first.bounding_box()
    editor.page.mouse.move(box["x"] + 1, box["y"] + drag[0] * box["height"])
    editor.page.mouse.down()
    editor.page.mouse.move(box["x"] + box["width"], box["y"] + drag[1] * box["height"], steps=3)
    editor.page.mouse.up()
    upper = {layer for layer in promised(login[0]) if layer[2] > 20 and layer[2] + layer[4] < 0.65 * 844}
    suggestions = editor.suggest(button)["suggestions"]
    assert upper
    assert all(upper <= set(promised(one)) for one in suggestions)
    assert any(promised(one) != promised(login[0]) for one in suggestions)


def test_more_like_this_after_apply_replaces_what_was_applied(editor, login):
    editor.apply()
    suggestion = editor.suggest("More like this")["suggestions"][0]
    assert editor.apply().startswith("Applied")
    assert made(editor) == promised(suggestion) != promised(login[0])


def test_an_unknown_kind_gets_the_valid_ones(editor):
    editor.panel.get_by_label("Counts").fill("3 widgets")
    editor.press("Suggest layout")
    expect(editor.status).to_contain_text("“widgets” is not a kind of element. Use one of: text, image")
