"""The panel's states and controls, and the playground around it."""

import gzip
import json
from contextlib import contextmanager, suppress
from threading import Event, Thread

import pytest
from frames import named, page, rect, sample, text
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from layoutsmith.bridge.protocol import PROTOCOL

READY = {"type": "ready", "version": "0", "device": "cpu", "models": []}


def rewrite_panel(editor, old, new):
    editor.page.evaluate(
        """([old, now]) => playground.plugin["ui.html"] = playground.plugin["ui.html"].replace(old, now)""", [old, new]
    )
    editor.toolbar("Phone")


@contextmanager
def pretend(editor, answer, *later_ports):
    """A server of our own in place of the daemon. `answer` gets each message, and closes the socket by giving None."""

    def talk(socket):
        with suppress(ConnectionClosed):
            while (replies := answer(json.loads(socket.recv()))) is not None:
                for reply in replies:
                    socket.send(json.dumps(reply))

    with serve(talk, "127.0.0.1", 0) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        ports, real = [server.socket.getsockname()[1], *later_ports], editor.page.url.split(":")[2].strip("/")
        editor.page.evaluate(
            """port => playground.plugin["manifest.json"] = playground.plugin["manifest.json"]
            .replace('"ws:', `"ws://localhost:${port}", "ws:`)""",
            ports[0],
        )
        rewrite_panel(editor, f'"ports": [{real}]', f'"ports": {ports}')
        yield
        editor.page.goto("about:blank")


def test_no_daemon_gives_the_command_and_the_panel_reconnects_unaided(editor):
    replies = {}
    with pretend(editor, lambda message: replies.get(message["type"])):
        expect(editor.notice).to_contain_text("Layoutsmith is not running")
        expect(editor.panel.get_by_label("Command")).to_have_value("layoutsmith serve")
        expect(editor.panel.get_by_role("button", name="Suggest layout")).to_be_disabled()
        replies["hello"] = [READY]
        assert editor.outcome("Suggest layout") == "The connection was lost. Your design is unchanged."
        expect(editor.notice).to_contain_text("Ready")


def test_an_open_socket_is_not_ready_before_the_handshake(editor):
    greeted = Event()
    with pretend(editor, lambda _: greeted.set() or []):
        assert greeted.wait(30)
        expect(editor.notice).to_contain_text("Connecting")
        expect(editor.panel.get_by_role("button", name="Suggest layout")).to_be_disabled()


@pytest.mark.parametrize(("theirs", "fix"), [(PROTOCOL + 1, "Update Layoutsmith"), (PROTOCOL - 1, "Reopen the plugin")])
def test_a_version_mismatch_says_which_side_to_update(editor, theirs, fix):
    rewrite_panel(editor, f"PROTOCOL = {PROTOCOL};", f"PROTOCOL = {theirs};")
    expect(editor.notice).to_contain_text("The versions differ")
    expect(editor.notice).to_contain_text(fix)


def test_a_download_shows_its_progress_and_escape_cancels(editor):
    cancelled = Event()

    def answer(message):
        note = {"type": "preview", "step": 0, "steps": 4, "drafts": [], "note": "Downloading, once: 9 of 92 MB"}
        if message["type"] == "cancel":
            cancelled.set()
        return [READY if message["type"] == "hello" else note | {"id": message["id"]}]

    with pretend(editor, answer):
        editor.press("Suggest layout")
        expect(editor.notice).to_contain_text("9 of 92 MB")
        editor.panel.get_by_role("button", name="Cancel").press("Escape")
        expect(editor.status).to_have_text("Cancelled.")
        expect(editor.notice).to_contain_text("Ready")
        assert cancelled.wait(30)


def test_the_first_port_may_be_another_programs(editor, daemon):
    with pretend(editor, lambda _: None, daemon[0]):
        assert editor.suggest()["suggestions"]


def test_nothing_selected(editor):
    editor.page.evaluate("playground.host.figma.currentPage.selection = []")
    expect(editor.notice).to_contain_text("Select a frame")
    expect(editor.panel.get_by_role("button", name="Suggest layout")).to_be_disabled()


def test_by_keyboard_alone(editor):
    editor.panel.get_by_label("Prompt", exact=True).focus()
    editor.page.keyboard.press("Enter")
    expect(editor.status).to_contain_text("Choose a layout")
    expect(editor.panel.locator(".primary:visible")).to_have_text("Apply")
    for key in ["Tab"] * 7 + ["ArrowRight", "ArrowRight"]:
        editor.page.keyboard.press(key)
    expect(editor.panel.get_by_role("button", name="Suggestion 3")).to_be_focused()
    before = editor.document()
    editor.page.keyboard.press("Control+Enter")
    expect(editor.status).to_have_text("Applied.")
    assert editor.document() != before


def test_history_keeps_results_and_a_seed_repeats_one(editor):
    first, second = (editor.suggest()["suggestions"] for _ in range(2))
    assert first != second
    editor.apply()
    editor.panel.get_by_label("History").select_option(label="Seed 0 · Phone")
    assert editor.apply(2) == "Applied."
    editor.assert_as_suggested(first[1])
    editor.toolbar("Undo"), editor.toolbar("Undo")
    editor.field("Seed").fill("1")
    assert editor.suggest()["suggestions"] == second


def test_the_larger_view(editor):
    editor.suggest()
    small = editor.panel.locator(".chosen .page").bounding_box()["height"]
    editor.press("Larger")
    expect(editor.page.locator("iframe")).to_have_attribute("width", "720")
    assert editor.panel.locator(".chosen .page").bounding_box()["height"] > 2 * small


def test_pins_survive_reopening_and_duplicating_and_can_be_switched_off(editor):
    def landscapes():
        return {
            (n["x"], n["y"]) for s in editor.suggest()["suggestions"] for n in s["nodes"] if n["name"] == "Landscape"
        }

    editor.select("Landscape")
    editor.press("Pin selection")
    expect(editor.panel.get_by_role("button", name="Unpin Landscape")).to_be_visible()
    editor.toolbar("Poster"), editor.toolbar("Phone"), editor.toolbar("Duplicate")
    assert landscapes() == {(24, 72)}
    assert editor.received[-1]["frame"]["id"].startswith("new")
    editor.field("Pins strength").select_option("Off")
    assert landscapes() != {(24, 72)}


def test_conditions_show_as_chips_and_can_be_loosened_or_switched_off(editor):
    editor.toolbar("Empty")
    editor.field("Prompt").fill("login")
    editor.field("Counts").fill("9 sliders")
    expect(editor.panel.get_by_label("In effect")).to_have_text("9 sliders")
    sliders = {}
    for strength in ("Firm", "Loose", "Off"):
        editor.field("Counts strength").select_option(strength)
        sliders[strength] = [one["counts"].get("slider", 0) for one in editor.suggest()["suggestions"]]
    assert set(sliders["Firm"]) == {9}
    assert sum(sliders["Off"]) == 0


def test_units_are_shown_split_and_joined(editor):
    def apart(first, second):
        moves = [{e["id"]: e.get("move") for e in one["edits"]} for one in editor.suggest()["suggestions"]]
        return any(move.get(first) != move.get(second) for move in moves)

    heading, lead = (one["id"] for one in sample("phone")["frame"]["children"][2:4])
    editor.press("Units")
    expect(editor.panel.get_by_role("button", name="Select Email field")).to_contain_text("input, 3 layers")
    editor.press("Split Email field")
    expect(editor.panel.get_by_role("button", name="Select you@example.com")).to_be_visible()
    assert apart(heading, lead)
    editor.press("Units")
    editor.select("Welcome back", "Sign in to see your saved trails")
    editor.press("Join selection")
    expect(editor.panel.get_by_role("button", name="Split Sign in to see your saved trails")).to_be_visible()
    editor.toolbar("Poster"), editor.toolbar("Phone")
    assert not apart(heading, lead)
    editor.press("Units")
    editor.press("Reset")
    expect(editor.panel.get_by_role("button", name="Select Email field")).to_contain_text("3 layers")


def test_the_frames_relaunch_button_suggests_again(editor):
    expect(editor.page.locator("#relaunch")).to_be_hidden()
    editor.suggest()
    editor.apply()
    editor.toolbar("Relaunch")
    expect(editor.status).to_contain_text("Choose a layout")


def test_a_layer_named_as_markup_stays_text(editor):
    name = "<img src=x onerror=alert(1)>"
    document = page(text(name, 20, 50, 300, 16, "#000000"), rect("Box", 20, 200, 99, 99, "#ff0000"))
    document["frame"]["name"] = name
    editor.open(document | {"pins": [named(document, "Box")["id"]]})
    editor.press("Units")
    expect(editor.panel.get_by_role("button", name=f"Select {name}")).to_be_visible()
    editor.suggest()
    assert editor.apply() == "Applied."
    expect(editor.panel.get_by_label("History")).to_contain_text(name)
    assert editor.panel.locator("img").count() == editor.page.locator("img").count() == 0


def test_only_the_target_frame_is_read(editor):
    editor.toolbar("Duplicate")
    editor.select("Phone")
    editor.toolbar("Phone")
    editor.suggest()
    assert not any(key.startswith("new") for key in editor.page.evaluate("[...playground.host.nodes.known.keys()]"))


def test_a_dropped_file_opens_and_a_bad_one_says_why(editor):
    def drop(name, data):
        editor.page.evaluate(
            """([name, bytes]) => { const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
            dispatchEvent(new DragEvent("drop", {dataTransfer})) }""",
            [name, list(data)],
        )

    drop("notes.json", b"{nope")
    expect(editor.page.get_by_role("alert")).to_contain_text("notes.json is not valid JSON")
    rest = {"document": {"type": "CANVAS", "children": [sample("poster")["frame"] | {"name": "Dropped"}]}}
    drop("File.json.gz", gzip.compress(json.dumps(rest).encode("utf-8-sig")))
    expect(editor.panel.locator("h1")).to_have_text("Dropped")
    assert editor.suggest()["frame"]["name"] == "Dropped"


def test_a_line_of_text_stays_one_line_in_a_preview(editor):
    editor.toolbar("Empty")
    editor.field("Prompt").fill("online shop")
    editor.suggest()
    editor.panel.locator("body").evaluate("body => body.style.letterSpacing = '2px'")
    short = editor.panel.locator(".piece").evaluate_all(
        """pieces => pieces.filter(one => one.textContent.includes(" "))
        .filter(one => one.offsetHeight < 1.6 * parseFloat(getComputedStyle(one).fontSize))
        .map(one => { const all = new Range(); all.selectNodeContents(one); return all.getClientRects().length })"""
    )
    assert set(short) == {1}
