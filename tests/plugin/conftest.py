import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)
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


class Editor:
    """The playground in a browser, driven as a user would drive it."""

    def __init__(self, page):
        self.page, self.panel = page, page.frame_locator("iframe")
        self.status = self.panel.get_by_role("status")

    def press(self, name):
        self.panel.get_by_role("button", name=name, exact=True).click()

    def toolbar(self, name):
        self.page.locator("header").get_by_role("button", name=name, exact=True).click()

    def select(self, name):
        self.page.locator("#layers").get_by_role("button", name=name, exact=True).click()

    def open(self, snapshot):
        self.page.evaluate("snapshot => playground.open(snapshot)", snapshot)

    def suggest(self, button="Suggest layout"):
        """Press the button, and return the daemon's result as the panel received it."""
        self.panel.locator("body").evaluate(LISTEN)
        self.panel.locator("#status").evaluate("status => status.textContent = ''")
        self.press(button)
        expect(self.status).to_contain_text("Choose a layout")
        self.received = self.panel.locator("body").evaluate("() => received")
        return self.received[-1]

    def apply(self, number=1):
        self.press(f"Suggestion {number}")
        self.panel.locator("#status").evaluate("status => status.textContent = ''")
        self.press("Apply")
        expect(self.status).not_to_be_empty()
        return self.status.text_content()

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
    expect(editor.status).to_contain_text("press Suggest layout")
    yield editor
    page.close()
    assert not errors
