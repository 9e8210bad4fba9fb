"""Resize."""

import numpy as np
import pytest
from frames import SAMPLES, frame, frame_of, named, page, rect, sample, text

from layoutsmith.bridge.figma.translate import to_frame
from layoutsmith.bridge.typed import FORMATS
from layoutsmith.core.errors import Refusal
from layoutsmith.core.frame import Box
from layoutsmith.core.layout import collisions
from layoutsmith.training.bench import audit, frames, resizing


@pytest.mark.parametrize("name", SAMPLES)
def test_every_format_keeps_the_promises(engine, name):
    own, reply = frame_of(sample(name)), engine.suggest(sample(name), sizes=", ".join(FORMATS).title(), n=2)
    assert list(dict.fromkeys(one.format for one in reply.suggestions)) == list(FORMATS)
    for one in reply.suggestions:
        width, height = FORMATS[one.format]
        assert one.width == width
        assert one.height == height if name == "poster" else one.height >= height
        assert not resizing.faults(own, one)
        assert "lost" not in audit.faults(own, one)


def cards():
    def card(n):
        return frame(
            f"Card {n}", 24, 24 + 190 * n, 342, 170, "#eeeeee", parts=[text("Title", 16, 100, 120, 18, "#000000")]
        )

    return page(*map(card, range(4)))


def test_a_list_becomes_a_grid_and_type_keeps_its_size(engine):
    best = engine.suggest(cards(), size="desktop").suggestions[0]
    boxes = [node for node in best.nodes if node.name.startswith("Card")]
    assert len({node.x for node in boxes}) > 1
    assert len({(node.width, node.height) for node in boxes}) == 1
    assert all((edit.scale or 1) >= 0.85 for edit in best.edits)


def test_a_row_becomes_a_column_and_the_page_grows(engine):
    best = engine.suggest(sample("web"), size="phone").suggestions[0]
    after, own = audit.boxes_after(frame_of(sample("web")), best), frame_of(sample("web"))
    assert best.height > 844
    assert max(after[layer.id].right for layer in own.root.texts) <= 390
    assert not any("hard to read" in note for note in best.unmet)


@pytest.mark.parametrize("size", ["tablet", "desktop", (320, 568)])
def test_a_pin_keeps_its_size_and_its_distance_to_the_nearest_edges(engine, size):
    document = page(
        rect("Badge", 310, 770, 56, 56, "#ff0000"),
        text("A heading", 24, 80, 300, 28, "#000000", 700, "LEFT"),
        rect("Card", 24, 160, 342, 560, "#eeeeee"),
    )
    pin = named(document, "Badge")["id"]
    for one in engine.suggest(document, size=size, pins=[pin]).suggestions:
        box = audit.boxes_after(frame_of(document), one)[pin]
        assert (*box.size, one.width - box.right, one.height - box.bottom) == (56, 56, 24, 18)
        assert not resizing.faults(frame_of(document), one) - {"unbalanced"}


def test_a_heap_is_taken_apart(engine):
    parts = [
        text("A heading", 30, 90, 280, 32, "#000000", 700),
        text("Some words below it", 61, 99, 200, 16, "#000000"),
    ]
    document = page(*parts, text("And a third line", 97, 84, 170, 20, "#000000"))
    for one in engine.suggest(document, size="tablet").suggestions:
        assert not collisions(np.array([Box.at(n.x, n.y, n.width, n.height) for n in one.nodes])).any()


def test_raw_drafts_have_the_new_size_and_no_edits(engine):
    drafts = engine.suggest(sample("poster"), size="story", raw=True).suggestions
    assert [(one.width, one.edits) for one in drafts] == [(1080, [])] * 4
    assert drafts[0].nodes != drafts[1].nodes


def test_what_loses_its_auto_layout_is_named(engine):
    best = engine.suggest(sample("plans"), size="tablet").suggestions[0]
    assert best.edits[0].loosen
    assert best.auto_layout is None
    assert "auto layout" in best.unmet[-1]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"sizes": "tablet, billboard"}, "billboard.*story"),
        ({"sizes": ["phone"] * 9}, "at most 8"),
        ({"sizes": "tablet", "prompt": "login"}, "prompt.*sizes"),
        ({"sizes": "tablet", "boldness": 1}, "resize first"),
    ],
)
def test_refusals_name_the_cause(engine, options, words):
    with pytest.raises(Refusal, match=words):
        engine.suggest(sample("phone"), **options)


def test_real_frames(engine, figma_files):
    found = []
    for _, snapshot in frames.snapshots(figma_files):
        own = to_frame(snapshot)
        for one in engine.suggest(snapshot, sizes=resizing.formats_for(own), n=1).suggestions:
            assert "lost" not in audit.faults(own, one)
            found.append(not resizing.faults(own, one))
    assert sum(found) >= 0.95 * len(found)
