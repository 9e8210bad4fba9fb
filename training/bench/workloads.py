"""The requests that are timed."""

import tempfile
from pathlib import Path
from random import Random
from typing import Any

from PIL import Image

from layoutsmith.core.layout import Kind
from layoutsmith.fixtures import make_samples as draw

SIZES, RUNS = (5, 20, 64, 200), 11
PROMPTS = (
    "create an account",
    "shop",
    "user profile",
    "blog",
    "settings",
    "pricing",
    "contact",
    "dashboard",
    "log in",
    "news feed",
    "checkout",
    "search results",
)
Request = tuple[dict[str, Any], dict[str, str]]
"""A document, and options as they are typed."""


def heap(count: int, random: Random) -> dict[str, Any]:
    """A desktop frame with `count` separate layers of mixed kinds and sizes, roughly placed."""
    parts = []
    for index in range(count):
        x, y = 40 + index % 4 * 350 + random.randint(0, 40), 40 + index // 4 * 190 + random.randint(0, 30)
        width = random.randint(120, 270)
        picture = draw.rect("Picture", x, y, width, random.randint(90, 120), fills=[{"type": "IMAGE"}])
        label = draw.text("Label", 16, 12, width - 32, 16, "#ffffff", 600, "CENTER")
        words = draw.text("Some words\nover two lines\nor three", x, y, width, random.choice((18, 22, 26)), "#222222")
        parts.append(random.choice([picture, words, draw.frame("Card", x, y, width, 96, "#4353e8", parts=[label])]))
    return {"frame": draw.frame("Heap", 0, 0, 1440, max(900, 230 * (count // 4 + 1)), "#ffffff", parts=parts)}


def requests(mode: str) -> dict[str, list[Request]]:
    """For each row of the table. The first of each warms up."""
    if mode == "arrange":
        return {f"{n} layers": [(heap(n, Random(f"{n}/{run}")), {}) for run in range(RUNS + 1)] for n in SIZES}

    if mode == "applications":
        heaps = {n: [heap(n, Random(f"{n}/{run}")) for run in range(RUNS + 1)] for n in (20, 64)}
        asks = {"appearance": {"appearance": "1", "pictures": ""}, "dual-domain": {"model": "dual", "pictures": ""}}
        asks |= {"resize to two sizes": {"sizes": "phone,tablet"}, "like a frame": {"like": "0.json"}}
        asks |= {"like a picture": {"like": "like.png"}, "variations": {"boldness": "0.5"}}
        return {
            f"{n} layers, {name}": [(one, dict(ask)) for one in heaps[n]] for name, ask in asks.items() for n in heaps
        }

    def prompted(width: int, height: int, **more: str) -> list[Request]:
        empty = {"frame": draw.frame("Empty", 0, 0, width, height, "#ffffff", parts=[])}
        return [(empty, {"prompt": prompt, **more}) for prompt in PROMPTS]

    def counted(total: int) -> list[Request]:
        """Exactly this many, on a phone that is as long as they need."""
        parts = dict.fromkeys((kind.name for kind in Kind), 0) | {
            "IMAGE": total // 7,
            "ICON": total // 4,
            "BUTTON": total // 10 + 1,
        }
        parts["TEXT"] = total - sum(parts.values())
        return prompted(390, 844 * -(-total // 34), counts=",".join(f"{kind}={n}" for kind, n in parts.items()))

    return {
        "Phone, a prompt": prompted(390, 844),
        **{f"{n} counted elements": counted(n) for n in SIZES},
        "Desktop, a prompt": prompted(1440, 900),
        "The same with counts and 3 guides": prompted(1440, 900, counts="2 buttons", guides="x=120, x=1320, y=200"),
        "The same with 20 guides": prompted(
            1440, 900, guides=",".join(f"x={n**3 + 40},y={7 * n * n + 30}" for n in range(1, 11))
        ),
        "A page of six screenfuls": prompted(1440, 5400),
    }


def with_files(path: Path, document: dict[str, Any], options: dict[str, str]) -> None:
    """Write the files that the options name. Each layer gets a picture that no cache has seen."""
    if "like" in options:
        Image.radial_gradient("L").save(path.with_name("like.png"))
        options["like"] = str(path.with_name(options["like"]))
    if "pictures" in options:
        options["pictures"] = tempfile.mkdtemp(dir=path.parent)
        for layer in document["frame"]["children"]:
            Image.effect_noise((224, 90), 40).save(Path(options["pictures"], layer["id"].replace(":", "-") + ".png"))
