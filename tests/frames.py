"""Frames for tests."""

from layoutsmith.bridge.figma.files import select
from layoutsmith.bridge.figma.translate import to_frame
from layoutsmith.fixtures import sample
from layoutsmith.fixtures.make_samples import button, disc, frame, node, rect, text

__all__ = ["SAMPLES", "button", "disc", "frame", "frame_of", "group", "named", "node", "page", "rect", "sample", "text"]
SAMPLES = ("phone", "web", "poster", "plans")


def page(*parts, width=390, height=844, **more):
    """A snapshot of a frame that does not lie at the page's origin."""
    return {"frame": frame("Page", 1000, -500, width, height, "#ffffff", parts=list(parts), **more)}


def group(name, *parts):
    boxes = [part["absoluteBoundingBox"] for part in parts]
    x, y = (min(box[key] for box in boxes) for key in "xy")
    right, bottom = max(b["x"] + b["width"] for b in boxes), max(b["y"] + b["height"] for b in boxes)
    return node("GROUP", name, x, y, right - x, bottom - y, children=list(parts))


def named(snapshot, name):
    pending = [snapshot["frame"]]
    while (found := pending.pop())["name"] != name:
        pending += found.get("children", [])
    return found


def frame_of(snapshot):
    return to_frame(select(snapshot))
