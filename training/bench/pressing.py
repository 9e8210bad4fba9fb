"""Presses Suggest layout in the playground."""

import base64
import json
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

FIELDS = {"prompt": "prompt", "counts": "counts", "guides": "lines", "sizes": "sizes", "model": "model"}
PRESS = """async (_, {fields, picture, button}) => {
    const byId = id => document.getElementById(id);
    const until = async test => { while (!test()) await new Promise(resolve => setTimeout(resolve, 2)) };
    for (const [id, value] of Object.entries(fields)) byId(id).value = value;
    if (picture) {
        const dropped = new DataTransfer();
        dropped.items.add(new File([Uint8Array.from(atob(picture), c => c.charCodeAt(0))], "like.png"));
        Object.assign(byId("picture-file"), {files: dropped.files}).onchange();
        await until(() => !byId("reference").hidden);
    }
    await until(() => !byId(button).disabled);
    byId("status").textContent = "";
    const started = performance.now();
    byId(button).click();
    await until(() => !["", "Drafting…"].includes(byId("status").textContent));
    if (byId("status").className) throw new Error(byId("status").textContent);
    return (performance.now() - started) / 1000;
}"""


@contextmanager
def playground(port: int) -> Iterator[Callable[[Path, dict[str, str]], float]]:
    """Gives the seconds from the click to the result, for a file and options as they are typed."""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(f"http://localhost:{port}/")
        page.wait_for_function("window.playground")
        panel = page.frame_locator("iframe").locator("#suggest")

        def press(path: Path, options: dict[str, str]) -> float:
            page.evaluate("snapshot => playground.open(snapshot)", json.loads(path.read_bytes()))
            fields = {FIELDS[name]: value for name, value in options.items() if name in FIELDS}
            fields |= {"model": "appearance"} if "appearance" in options else {}
            like = Path(options.get("like", ""))
            picture = base64.b64encode(like.read_bytes()).decode() if like.suffix == ".png" else ""
            if like.suffix == ".json":  # The frame follows itself, which takes as long as following another.
                panel.evaluate(PRESS, {"fields": {}, "button": "like-frame"})
            seconds = panel.evaluate(PRESS, {"fields": fields, "picture": picture, "button": "suggest"})
            return panel.evaluate(PRESS, {"fields": {}, "button": "vary"}) if "boldness" in options else seconds

        yield press
