"""Sizes, guides and counts as people type them. Each raises ValueError with an example."""

import re
from typing import Any

NUMBER = r"(-?\d{1,9}(?:\.\d+)?)(?:\s*px)?"
NAME = r"([^\W\d][\w -]*?)"
FORMATS = {"phone": (390, 844), "tablet": (834, 1112), "desktop": (1440, 900)}
FORMATS |= {"story": (1080, 1920), "square": (1080, 1080), "banner": (1500, 500)}


def _parts(pattern: str, text: str, example: str) -> tuple[str, ...]:
    if match := re.fullmatch(pattern, " ".join(text.split())[:200], re.IGNORECASE):
        return match.groups()
    raise ValueError(f"“{text.strip()[:60]}” should look like {example}")


def _entries(text: str) -> list[str]:
    return [entry for entry in re.split(r"[,;\n]|\band\b", text) if entry.strip()]


def size(text: str) -> list[float]:
    sides = FORMATS.get(text.strip().lower().replace("mobile", "phone"))
    example = f"390x844, or be one of {', '.join(FORMATS)}"
    return [float(side) for side in sides or _parts(rf"{NUMBER} ?[x×*] ?{NUMBER}", text, example)]


def sizes(text: str) -> list[list[float]]:
    return [size(entry) for entry in _entries(text)]


def name_of(sides: tuple[float, float]) -> str:
    return next((name for name, known in FORMATS.items() if known == sides), "{:g}x{:g}".format(*sides))


def region(text: str) -> dict[str, float]:
    numbers = _parts(" ?[, ] ?".join([NUMBER] * 4), text, "0,120,390,400 (x, y, width, height)")
    return dict(zip(("x", "y", "width", "height"), map(float, numbers)))


def guides(text: str) -> list[dict[str, Any]]:
    found = (_parts(rf"([xy]) ?[=:]? ?{NUMBER}", entry, "x=24") for entry in _entries(text))
    return [{"axis": axis.lower(), "offset": float(offset)} for axis, offset in found]


def counts(text: str) -> dict[str, int]:
    """`button=2`, `buttons: 2`, `2 buttons` or `no images`."""
    found: dict[str, int] = {}
    for entry in _entries(text):
        pattern = rf"{NAME} ?[=: ] ?(\d{{1,9}})|(\d{{1,9}}|no) ?(?:[x×] )?{NAME}"
        name, number, leading, trailing = _parts(pattern, entry, "button=2 or 2 buttons")
        name, count = name or trailing, int((number or leading).lower().replace("no", "0"))
        if found.setdefault(name, count) != count:
            raise ValueError(f"“{name}” is counted twice")
    return found
