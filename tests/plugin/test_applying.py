"""Apply and Revert: all or nothing, and never over other work."""

import pytest
from frames import button, frame, named, page, rect, sample, text
from playwright.sync_api import expect

from layoutsmith.bridge.figma import files

FAIL = (
    """count => { playground.host.nodes.beforeWrite = () => { if (count-- === 0) throw new Error("Out of memory") } }"""
)


def below(item):
    return [item, *(inner for child in item.get("children", []) for inner in below(child))]


@pytest.mark.parametrize("how", ["in place", "with auto layout", "as a copy", "generated"])
def test_a_failure_at_any_point_restores_the_frame_as_it_was(editor, how):
    if how == "generated":
        editor.toolbar("Empty")
    editor.suggest()
    if how == "with auto layout":
        editor.panel.get_by_label("Auto layout").check()
    for count in (0, 3, 9):
        before = editor.items()
        editor.page.evaluate(FAIL, count)
        assert editor.outcome("As a copy" if how == "as a copy" else "Apply") == "Nothing was applied. Out of memory"
        assert editor.items() == before


def test_a_failure_halfway_into_auto_layout_puts_the_layers_back(editor):
    editor.suggest()
    editor.panel.get_by_label("Auto layout").check()
    before = editor.items()
    editor.page.evaluate("""() => { playground.host.nodes.beforeWrite = name => {
        if (name.startsWith("layoutSizing")) throw new Error("Out of memory") } }""")
    assert editor.apply().startswith("Nothing was applied")
    assert editor.items() == before


def test_a_font_that_fails_to_load_stops_apply_before_any_write(editor):
    editor.suggest()
    before = editor.document()
    editor.page.evaluate("() => { playground.host.nodes.fonts.load = () => { throw new Error() } }")
    assert "font Inter Regular could not be loaded" in editor.apply()
    assert editor.document() == before


def test_a_layer_deleted_while_the_request_runs(editor):
    editor.select("Landscape")
    editor.page.evaluate("""addEventListener("message", ({data}) => data.pluginMessage?.type === "gather"
        && dispatchEvent(new KeyboardEvent("keydown", {key: "Delete"})))""")
    assert "Landscape" in [node["name"] for node in editor.suggest()["suggestions"][0]["nodes"]]
    without = editor.document()
    assert "Landscape" not in without
    assert "frame changed" in editor.apply()
    assert editor.document() == without


def test_revert_is_exact_and_spares_later_work(editor):
    before = editor.items()
    editor.suggest()
    editor.apply(1), editor.apply(2)
    editor.panel.locator("#apply").press("Control+z")
    expect(editor.status).to_have_text("Reverted.")
    assert editor.items() == before
    editor.apply(3)
    editor.page.evaluate("playground.doc.root.children[2].effects = [{type: 'DROP_SHADOW'}]")
    worked = editor.document()
    assert "nothing was reverted" in editor.outcome("Revert")
    assert editor.document() == worked


def test_a_copy_leaves_the_frame_as_it_is_even_after_a_try(editor):
    suggestions = editor.suggest()["suggestions"]
    editor.apply(1)
    (tried,) = editor.items()
    assert editor.apply(2, "As a copy") == "Applied to a copy."
    (original, copy), boxes = editor.items(), editor.boxes()
    assert original == tried
    for node, twin in zip(suggestions[1]["nodes"], copy["children"], strict=True):
        assert boxes[twin["id"]][:2] == pytest.approx((node["x"] + boxes[copy["id"]][0], node["y"]), abs=1)
    editor.toolbar("Undo")
    assert editor.items() == [tried]


def test_layers_keep_their_links_bindings_and_effects(editor):
    alias = {"type": "VARIABLE_ALIAS", "id": "V:1"}
    extras = {"effects": [{"type": "DROP_SHADOW"}], "reactions": [{"trigger": "ON_CLICK"}]}
    extras["constraints"] = {"horizontal": "RIGHT", "vertical": "TOP"}
    rows = [rect(f"Row {n}", 12, 12 + 68 * n, 200 - 40 * n, 60, "#3366ff") for n in range(4)]
    flow = {"layoutMode": "VERTICAL", "itemSpacing": 8, "paddingLeft": 12, "paddingTop": 12}
    listing = frame("List", 20, 300, 350, 500, "#eeeeee", parts=rows, **flow)
    listing |= {"layoutSizingHorizontal": "FIXED", "boundVariables": {"itemSpacing": alias, "paddingLeft": alias}}
    photo = rect("Photo", 30, 20, 200, 120, fills=[{"type": "IMAGE"}], boundVariables={"width": alias}, **extras)
    label = frame("Button", 40, 200, 160, 52, parts=button("Go", 0, 0, 160, 40, "#000000", "#ffffff"), **extras)
    editor.open(page(photo, label | {"type": "INSTANCE", "componentId": "9:9"}, listing))

    def kept():
        keys = ("type", "componentId", "boundVariables", "constraints", "effects", "reactions")
        return {one["id"]: [one.get(key) for key in keys] for one in below(editor.items()[0])}

    before, suggestions = kept(), editor.suggest()["suggestions"]
    editor.panel.get_by_label("Auto layout").check()
    for number, suggestion in enumerate(suggestions, 1):
        assert editor.apply(number) == "Applied."
        editor.assert_as_suggested(suggestion)
        assert before.items() <= kept().items()


def test_an_absolute_child_of_auto_layout_is_left_alone(editor):
    document = sample("plans")
    document["frame"]["children"].append(rect("Badge", 340, 8, 30, 30, "#ff0000", layoutPositioning="ABSOLUTE"))
    editor.open(document)
    badge = editor.items()[0]["children"][-1]
    for number in range(1, len(editor.suggest()["suggestions"]) + 1):
        assert editor.apply(number) == "Applied."
        assert editor.items()[0]["children"][-1] == badge


def test_arranged_layers_become_auto_layout_by_choice(editor):
    before, suggestions = editor.items(), editor.suggest()["suggestions"]
    editor.panel.get_by_label("Auto layout").check()
    for number, suggestion in enumerate(suggestions, 1):
        assert editor.apply(number) == "Applied."
        editor.assert_as_suggested(suggestion)
        children = editor.items()[0]["children"]
        assert [(one["name"], "layoutMode" in one) for one in children][1] == ("Content", True)
        assert named(sample("phone"), "Sign in")["id"] in [one["id"] for one in below(children[1])]
    assert (editor.outcome("Revert"), editor.items()) == ("Reverted.", before)


def test_text_that_would_wrap_in_its_real_font_is_not_applied(editor):
    words = text("i" * 20 + " " + "i" * 20, 20, 100, 350, 16, "#000000", 400, "LEFT")
    editor.open(
        page(words | {"fontName": {"family": "Michroma", "style": "Regular"}}, rect("A", 20, 300, 99, 99, "#000000"))
    )
    suggestion, before = editor.suggest()["suggestions"][0], editor.items()
    narrowed = {**suggestion, "edits": [{"id": words["id"], "size": [200, 23]}]}
    message = {"type": "apply", "offer": 1, "suggestions": [narrowed]}
    editor.panel.locator("body").evaluate("(_, pluginMessage) => parent.postMessage({pluginMessage}, '*')", message)
    expect(editor.status).to_contain_text("would wrap to more lines")
    assert editor.items() == before


@pytest.mark.parametrize(
    "lines", [("ようこそ", "アカウントにサインイン", "続ける"), ("ברוכים הבאים", "היכנסו לחשבון שלכם", "המשך")]
)
def test_cjk_and_right_to_left_text(editor, lines):
    title, lead = text(lines[0], 150, 90, 200, 28, "#000000"), text(lines[1], 120, 200, 230, 16, "#000000")
    editor.open(page(title, lead, *button(lines[2], 170, 400, 180, 60, "#000000", "#ffffff")))
    for number, suggestion in enumerate(editor.suggest()["suggestions"], 1):
        assert editor.apply(number) == "Applied."
        editor.assert_as_suggested(suggestion)
    assert tuple(one["characters"] for one in below(editor.items()[0]) if "characters" in one) == lines


def test_every_real_frame_ends_up_as_suggested_and_undoes_exactly(editor, figma_files):
    applied = stacked = 0
    for path in sorted(figma_files.glob("*.json.gz")):
        for turn, node in enumerate(files.top_frames(files.read_json(path))):
            margins = [round(share * node["absoluteBoundingBox"]["width"]) for share in (0.08, 0.92)] * (turn % 2)
            editor.open({"frame": node | {"locked": False, "guides": [{"axis": "X", "offset": x} for x in margins]}})
            document, before, suggestion = editor.document(), editor.items(), editor.suggest()["suggestions"][0]
            if "layers" in suggestion:  # Nothing in it can move.
                suggestion["nodes"] = [one for one in suggestion["nodes"] if one["id"]]
            assert editor.outcome("Apply") == "Applied.", (path.name, node["name"])
            editor.assert_as_suggested(suggestion)
            editor.page.evaluate("playground.doc.undo()")
            assert editor.document() == document
            applied += 1
            if "stacks" in suggestion:
                editor.panel.get_by_label("Auto layout").evaluate("box => box.click()")
                assert editor.outcome("Apply") == "Applied.", (path.name, node["name"])
                editor.assert_as_suggested(suggestion)
                editor.page.evaluate("playground.doc.undo()")
                assert editor.items() == before
                stacked += 1
    assert applied >= 70
    assert stacked >= 10
