import json
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=10_000)
LISTEN = """() => {
    const send = WebSocket.prototype.send;
    window.received = [];
    WebSocket.prototype.send = function (data) {
        const heard = received;
        this.addEventListener("message", event => heard.push(JSON.parse(event.data)));
        WebSocket.prototype.send = send;
        send.call(this, data);
    };
}"""


OUTCOME = """async button => {
    const status = document.getElementById("status");
    const until = async test => { while (!test()) await new Promise(resolve => setTimeout(resolve, 5)) };
    const pressed = async () => {
        await until(() => !button.disabled);
        status.textContent = "";
        button.click();
        await until(() => !["", "Drafting…"].includes(status.textContent));
        return status.textContent;
    };
    return Promise.race([pressed(), new Promise(resolve => setTimeout(resolve, 60000, "Timed out"))]);
}"""


class Editor:
    """The playground in a browser, driven as a user would drive it."""

    def __init__(self, page):
        self.page, self.panel = page, page.frame_locator("iframe")
        self.status, self.notice = self.panel.locator("#status"), self.panel.locator("#notice")

    def press(self, name):
        self.panel.get_by_role("button", name=name, exact=True).click()

    def toolbar(self, name):
        self.page.locator("header").get_by_role("button", name=name, exact=True).click()

    def select(self, name, *others):
        for number, one in enumerate((name, *others)):
            row = self.page.locator("#layers").get_by_role("button", name=one, exact=True).first
            row.click(modifiers=["Shift"] if number else [])

    def field(self, label, drawer="Conditions"):
        """A control in a drawer, which this opens."""
        self.panel.locator("#suggest").wait_for()
        if not (control := self.panel.get_by_label(label, exact=True)).is_visible():
            self.press(drawer)
        return control

    def draw_guide(self, offset):
        """Drag a vertical guide out of the ruler."""
        canvas = self.page.locator("canvas").bounding_box()
        self.page.mouse.move(canvas["x"] + 5, canvas["y"] + 200)
        self.page.mouse.down()
        at = self.page.evaluate(f"playground.stage.origin.x + {offset} * playground.stage.zoom")
        self.page.mouse.move(canvas["x"] + at, canvas["y"] + 200, steps=2)
        self.page.mouse.up()

    def open(self, snapshot):
        self.page.evaluate("snapshot => playground.open(snapshot)", snapshot)

    def suggest(self, button="Suggest layout"):
        """Press the button, and return the daemon's result as the panel received it."""
        self.panel.locator("#suggest").evaluate(LISTEN)  # A new iframe has a body before it has loaded the panel.
        assert "Choose a layout" in self.outcome(button)
        self.received = self.panel.locator("body").evaluate("() => received")
        return self.received[-1]

    def outcome(self, button):
        """Press the button, and return what the panel then says."""
        return self.panel.get_by_role("button", name=button, exact=True).evaluate(OUTCOME)

    def apply(self, number=1, button="Apply"):
        self.press(f"Suggestion {number}")
        return self.outcome(button)

    def assert_as_suggested(self, suggestion):
        boxes = self.boxes()
        for node in suggestion["nodes"]:
            wanted = [node[key] for key in ("x", "y", "width", "height")]
            assert boxes[node["id"]] == pytest.approx(wanted, abs=1), node["name"]

    def items(self):
        """The page, free of the rounding that adding and subtracting a move leaves."""
        return json.loads(self.document(), parse_float=lambda number: round(float(number), 6))

    def document(self):
        return self.page.evaluate("JSON.stringify(playground.doc.page)")

    def boxes(self):
        """Each layer's x, y, width and height in the frame."""
        boxes = self.page.evaluate("playground.boxes()")
        root = boxes[self.page.evaluate("playground.doc.root.id")]
        return {k: (b["x"] - root["x"], b["y"] - root["y"], b["width"], b["height"]) for k, b in boxes.items()}


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def editor(browser, daemon):
    page = browser.new_page(viewport={"width": 1360, "height": 860})
    editor, errors = Editor(page), []
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(f"http://localhost:{daemon[0]}/")
    expect(editor.notice).to_contain_text("press Suggest layout")
    yield editor
    page.close()
    assert not errors
