"""Seeded random frames, however odd, get sound suggestions or a refusal."""

from random import Random

import pytest
from frames import button, disc, frame, frame_of, group, node, page, rect, text
from PIL import Image

from layoutsmith.core.errors import Refusal
from layoutsmith.core.frame import Box
from layoutsmith.core.vision.pictures import encoded
from layoutsmith.training.bench import audit, resizing


def layer(random, width, height, depth):
    w, h = random.uniform(1, width * 0.6), random.uniform(1, height * 0.25)
    if random.random() < 0.1:
        w = width
    x, y = random.uniform(-0.03, 1) * (width - w), random.uniform(-0.03, 1) * (height - h)
    if random.random() < 0.7:
        x, y, w, h = round(x), round(y), round(w), round(h)
    makers = [
        lambda: rect("Shape", x, y, w, h, "#3355ff"),
        lambda: rect("Photo", x, y, w, h, fills=[{"type": "IMAGE"}]),
        lambda: rect("Nothing", x, y, 0, 0),
        lambda: disc("Disc", x, y, h, "#ff0000"),
        lambda: node("LINE", "Line", x, y, *random.choice([(w, 0), (0, h)])),
        lambda: text(
            random.choice(["Hi", "", "שלום\nעולם", "你好"]), x, y, w, random.choice([12, 40]), "#000000", 400, "LEFT"
        ),
        lambda: group("Button", *button("Go", x, y, 140, 30, "#000000", "#ffffff")),
    ]
    if depth < 2:
        makers.append(
            lambda: frame("Frame", x, y, w + 2, h + 2, "#eeeeee", parts=layers(random, w + 2, h + 2, depth + 1))
        )
        makers.append(lambda: group("Group", *layers(random, width, height, depth + 1)))
    made = random.choice(makers)()
    for field, value in (("locked", True), ("rotation", 0.4), ("visible", False), ("isMask", True)):
        if random.random() < 0.03:
            made[field] = value
    return made


def layers(random, width, height, depth):
    return [layer(random, max(width, 9), max(height, 9), depth) for _ in range(random.randint(1, 3 if depth else 9))]


def request(seed):
    random = Random(seed)
    width, height = random.choice([(390, 844), (1440, 900), (800.5, 800.25), (200, 3000), (64, 64)])
    snapshot = page(*layers(random, width, height, 0), width=width, height=height)
    before = frame_of(snapshot)
    pins = [one.id for one in list(before.root.walk())[1:] if random.random() < 0.08]
    guides = [
        {"axis": random.choice("xy"), "offset": random.uniform(0, width)} for _ in range(random.choice([0, 0, 3]))
    ]
    return snapshot, before, {"pins": pins, "guides": guides, "seed": seed, "n": 2}


@pytest.mark.parametrize("seed", range(60))
def test_a_random_frame(engine, seed):
    snapshot, before, options = request(seed)
    try:
        reply = engine.suggest(snapshot, mode="arrange", **options)
    except Refusal as refusal:
        assert refusal.code in ("nothing_to_move", "no_room")
    else:
        assert not any(audit.faults(before, suggestion, options["pins"]) for suggestion in reply.suggestions)


@pytest.mark.parametrize("seed", range(30))
def test_resize_a_random_frame(engine, seed):
    snapshot, before, options = request(seed)
    try:
        reply = engine.suggest(
            snapshot, sizes=[Random(seed).choice(["phone", "desktop", "banner", "40x900"])], **options
        )
    except Refusal as refusal:
        assert refusal.code in ("nothing_to_move", "no_room")
        return
    for suggestion in reply.suggestions:
        assert "lost" not in audit.faults(before, suggestion)
        assert suggestion.unmet or not resizing.faults(before, suggestion) - {"unbalanced"}


@pytest.mark.parametrize("seed", range(30))
def test_follow_or_vary_a_random_frame(engine, seed):
    snapshot, before, options = request(seed)
    noise = encoded(Image.effect_noise((9, 9), 80))
    options["pictures"] = {one.id: noise for one in before.root.walk()}
    options |= [{"like": request(seed + 1)[0]}, {"boldness": seed % 10 / 9}, {"like_picture": noise}][seed % 3]
    try:
        reply = engine.suggest(snapshot, mode="arrange", **options)
    except Refusal as refusal:
        assert refusal.code in ("nothing_to_move", "no_room") or "no layout to follow" in refusal.message
    else:
        assert not any(audit.faults(before, suggestion, options["pins"]) for suggestion in reply.suggestions)


@pytest.mark.parametrize("seed", range(25))
def test_generate_around_a_random_frame(engine, seed):
    snapshot, before, options = request(seed)
    try:
        reply = engine.suggest(snapshot, mode="generate", **options)
    except Refusal as refusal:
        assert refusal.code == "no_room"
        return
    for suggestion in reply.suggestions:
        gone = set(suggestion.copy_without or ())
        assert not suggestion.edits
        assert not gone & set(options["pins"])
        assert {node.id for node in suggestion.nodes} | gone >= {child.id for child in before.root.children}
        made = [Box.at(node.x, node.y, node.width, node.height) for node in suggestion.nodes if node.id is None]
        words = [one.box for one in before.root.children if one.text and one.id not in gone]
        assert made
        assert all(before.root.box.contains(box) and not any(box.hits(other) for other in words) for box in made)
