"""The unmodified plugin, in the stand-in editor, against the real daemon and the shipped weights."""

import pytest
from frames import SAMPLES, button, frame, group, named, page, rect, sample, text
from playwright.sync_api import expect

from layoutsmith.bridge.figma import files


def test_pin_suggest_apply_undo(editor):
    heading = named(sample("phone"), "Welcome back")["id"]
    editor.select("Welcome back")
    editor.press("Pin selection")
    expect(editor.panel.get_by_role("button", name="Unpin Welcome back")).to_be_visible()
    document, before = editor.document(), editor.boxes()

    result = editor.suggest()
    assert [message["type"] for message in editor.received] == ["wanted"] + ["preview"] * 3 + ["result"]
    expect(editor.panel.locator(".tile")).to_have_count(4)
    expect(editor.panel.locator(".tile").first.locator("[style*='blob:']").first).to_be_attached()
    assert editor.document() == document

    assert editor.apply().startswith("Applied")
    editor.assert_as_suggested(result["suggestions"][0])
    assert editor.boxes() != before
    assert editor.boxes()[heading] == before[heading]

    editor.toolbar("Undo")
    assert editor.document() == document


@pytest.mark.parametrize("name", SAMPLES)
def test_each_suggestion_can_be_tried_in_turn(editor, name):
    editor.toolbar(sample(name)["frame"]["name"])
    document = editor.document()
    for number, suggestion in enumerate(editor.suggest()["suggestions"], 1):
        assert editor.apply(number).startswith("Applied")
        editor.assert_as_suggested(suggestion)
    for _ in range(4):
        editor.toolbar("Undo")
    assert editor.document() == document


def test_guides_are_used_unless_switched_off(editor):
    editor.draw_guide(31)

    def on_guide(result):
        return [any(31 in (n["x"], n["x"] + n["width"]) for n in s["nodes"]) for s in result["suggestions"]]

    assert all(on_guide(editor.suggest()))
    editor.field("Guides strength").select_option("Off")
    assert not all(on_guide(editor.suggest()))


def test_a_frame_dragged_since_is_not_overwritten(editor):
    editor.suggest()
    before, canvas = editor.document(), editor.page.locator("canvas").bounding_box()
    editor.page.mouse.move(canvas["x"] + canvas["width"] / 2, canvas["y"] + canvas["height"] * 0.2)
    editor.page.mouse.down()
    editor.page.mouse.move(canvas["x"] + canvas["width"] / 2 + 30, canvas["y"] + canvas["height"] * 0.2)
    editor.page.mouse.up()
    dragged = editor.document()
    assert dragged != before
    assert "frame changed" in editor.apply()
    assert editor.document() == dragged


def test_a_refusal_is_shown_as_text_and_changes_nothing(editor):
    name = "<img src=x onerror=alert(1)>"
    snapshot = page(rect("Only", 20, 20, 100, 100, "#ff0000", locked=True))
    snapshot["frame"]["name"] = name
    editor.open(snapshot)
    document = editor.document()
    editor.panel.get_by_text("Arrange", exact=True).click()
    editor.press("Suggest layout")
    expect(editor.status).to_contain_text(f"Nothing in “{name}” can move")
    expect(editor.panel.locator("img")).to_have_count(0)
    assert editor.document() == document


def test_groups_rotation_hidden_layers_and_missing_fonts(editor):
    turned = rect("Turned", 200, 90, 141.42, 141.42, "#3366ff", size={"x": 100, "y": 100})
    turned["relativeTransform"] = [[0.7071, 0.7071, 0], [-0.7071, 0.7071, 0]]
    words = {**text("Two lines\nof words", 30, 300, 200, 20, "#000000", 400, "LEFT"), "hasMissingFont": True}
    ghost = rect("Hidden", 5, 5, 50, 50, "#000000", visible=False)
    editor.open(page(turned, words, ghost, group("Button", *button("Go", 30, 500, 160, 40, "#000000", "#ffffff"))))
    for number, suggestion in enumerate(editor.suggest()["suggestions"], 1):
        assert editor.apply(number).startswith("Applied")
        editor.assert_as_suggested(suggestion)
        assert editor.boxes()[ghost["id"]] == (5, 5, 50, 50)


def test_a_saved_snapshot_opens_with_its_pins(editor, engine, tmp_path):
    editor.select("Landscape")
    editor.press("Pin selection")
    editor.press("Conditions")
    with editor.page.expect_download() as download:
        editor.press("Save snapshot")
    download.value.save_as(tmp_path / "saved.json")
    assert files.select(files.read_json(tmp_path / "saved.json")).pins == [named(sample("phone"), "Landscape")["id"]]
    for suggestion in engine.suggest(tmp_path / "saved.json").suggestions:
        assert [(node.x, node.y) for node in suggestion.nodes if node.name == "Landscape"] == [(24, 72)]


def test_the_stand_in_is_strict(editor):
    inner, loose = rect("Inner", 0, 0, 10, 10, "#000000"), rect("Flowing", 0, 0, 50, 50, "#000000")
    instance, words = frame("Instance", 0, 50, 50, 50, parts=[inner]), text("Words", 0, 100, 50, 16, "#000000")
    editor.open(page(loose, {**instance, "type": "INSTANCE"}, words, layoutMode="VERTICAL"))

    def attempt(layer, code):
        return editor.page.evaluate(
            f"""async id => {{ const node = await playground.host.figma.getNodeByIdAsync(id);
            try {{ return (() => {{ "use strict"; {code} }})() }} catch (error) {{ return error.message }} }}""",
            layer["id"],
        )

    assert attempt(loose, "node.x = 99; return node.x") == 0
    assert "instance" in attempt(inner, "node.x = 5")
    assert "unloaded font" in attempt(words, "node.textAlignHorizontal = 'CENTER'")
    assert "Invalid size" in attempt(loose, "node.resize(0, 10)")
    assert "no setter" in attempt(loose, "node.width = 10")
