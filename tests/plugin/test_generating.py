"""Generate, through the unmodified plugin."""

import json

import pytest
from frames import page, sample, text
from playwright.sync_api import expect


def made(editor, index=0):
    """The names and boxes of the layers that the plugin made, in one frame of the page."""
    root, boxes = json.loads(editor.document())[index], editor.boxes()

    def walk(item):
        for child in item.get("children", []):
            x, y, *size = boxes[child["id"]]
            if "new" in child["id"]:
                yield child["name"], (x - boxes[root["id"]][0], y - boxes[root["id"]][1], *size)
            if child["name"] != "Vector" and child["type"] != "INSTANCE":
                yield from walk(child)

    return list(walk(root))


def promised(suggestion):
    boxes = (tuple(layer[key] for key in ("x", "y", "width", "height")) for layer in suggestion["layers"])
    return [(layer["name"], pytest.approx(box, abs=1)) for layer, box in zip(suggestion["layers"], boxes)]


def elements(suggestion):
    return {tuple(node[key] for key in ("name", "x", "y", "width", "height")) for node in suggestion["nodes"]}


@pytest.fixture
def login(editor):
    editor.open(page())
    editor.field("Prompt").fill("login screen")
    editor.field("Counts").fill("2 Fields")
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
    assert copied[0] == ("Landscape", (24, 72, 270, 190))
    assert copied[4:] == promised(suggestion)  # after the pin and its three parts
    editor.toolbar("Undo")
    assert editor.document() == document


def test_new_layers_do_not_disturb_auto_layout(editor):
    title = text("Title", 0, 0, 200, 28, "#000000")
    editor.open(page(title, layoutMode="VERTICAL"))
    before = editor.boxes()[title["id"]]
    editor.field("Prompt").fill("settings")
    suggestion = editor.suggest()["suggestions"][0]
    editor.apply()
    assert (editor.boxes()[title["id"]], made(editor)) == (before, promised(suggestion))


def test_counts_and_guides_can_be_taken_and_edited(editor, login):
    editor.press("Edit its counts")
    editor.press("Edit its guides")
    counts = editor.field("Counts")
    counts.fill(counts.input_value().replace("input=2", "input=3"))
    expect(editor.field("More guides")).to_have_value(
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
    upper = {layer for layer in elements(login[0]) if layer[2] > 20 and layer[2] + layer[4] < 0.65 * 844}
    suggestions = editor.suggest(button)["suggestions"]
    assert upper
    assert all(upper <= elements(one) for one in suggestions)
    assert any(elements(one) != elements(login[0]) for one in suggestions)


def test_more_like_this_after_apply_replaces_what_was_applied(editor, login):
    editor.apply()
    suggestion = editor.suggest("More like this")["suggestions"][0]
    assert editor.apply().startswith("Applied")
    assert made(editor) == promised(suggestion)
    assert elements(suggestion) != elements(login[0])


def test_an_unknown_kind_gets_the_valid_ones(editor):
    editor.field("Counts").fill("3 widgets")
    editor.press("Suggest layout")
    expect(editor.status).to_contain_text("“widgets” is not a kind of element. Use one of: text, image")


@pytest.mark.parametrize(
    ("prompt", "width"), [("dashboard", 1440), ("pricing", 1440), ("settings", 390), ("cart", 390)]
)
def test_new_layers_are_auto_layout_that_lands_as_suggested(editor, prompt, width):
    editor.open(page(width=width))
    editor.draw_guide(40)
    editor.field("Prompt").fill(prompt)
    for number, suggestion in enumerate(editor.suggest()["suggestions"], 1):
        assert editor.apply(number) == "Applied."
        assert made(editor) == promised(suggestion)
        (content,) = editor.items()[0]["children"]
        assert content["layoutMode"] in ("VERTICAL", "HORIZONTAL")
        holders = {layer["parent"] for layer in suggestion["layers"][1:] if "text" in layer}
        assert all("auto_layout" in suggestion["layers"][index] for index in holders)


def below(item):
    return [item, *(inner for child in item.get("children", []) for inner in below(child))]


def test_the_files_own_styles_variables_and_components_are_used(editor):
    editor.open(sample("kit"))
    editor.field("Prompt").fill("sign up")
    editor.field("Counts").fill("2 fields, 1 button")
    suggestion, before = editor.suggest()["suggestions"][0], editor.items()
    assert editor.apply() == "Applied."
    assert made(editor) == promised(suggestion)
    frame, *components = editor.items()
    names = {one["id"]: one["name"] for one in components}
    instances = [one for one in below(frame) if one["type"] == "INSTANCE"]
    assert sorted(names[one["componentId"]][:6] for one in instances) == ["Button", "Text f", "Text f"]
    assert not {one["children"][0]["characters"] for one in instances} & {"Button", "Placeholder"}
    texts = [one for one in below(frame) if one["type"] == "TEXT" and not one["id"].startswith("I")]
    assert texts
    assert all(one["textStyleId"] and one["fills"][0]["boundVariables"] for one in texts)
    assert (editor.outcome("Revert"), editor.items()) == ("Reverted.", before)

    editor.field("This file's styles and components").uncheck()
    assert not any({"component", "text_style"} & set(one) for one in editor.suggest()["suggestions"][0]["layers"])


@pytest.mark.parametrize(("family", "said"), [("Not installed", "Applied."), ("Michroma", "took more room")])
def test_a_style_in_a_missing_font_is_passed_over_and_a_wide_one_is_measured(editor, family, said):
    document = sample("kit")
    for style in document["kit"]["textStyles"]:
        style["fontFamily"] = family
    editor.open(document)
    editor.field("Prompt").fill("article")
    styled = any("text_style" in layer for layer in editor.suggest()["suggestions"][0]["layers"])
    assert said in editor.apply()
    assert styled == (family == "Michroma")
