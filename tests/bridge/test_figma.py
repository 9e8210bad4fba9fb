import gzip
import json

import pytest
from frames import frame, frame_of, named, node, page, rect, sample

from layoutsmith.bridge.figma import files
from layoutsmith.bridge.figma.nodes import LayoutGrid
from layoutsmith.bridge.figma.translate import columns_of
from layoutsmith.core.errors import Refusal
from layoutsmith.core.frame import Role

PHONE, POSTER = sample("phone")["frame"], sample("poster")["frame"]


def rest_file(*frames):
    section = {"id": "0:2", "type": "SECTION", "children": list(frames)}
    return {"document": {"id": "0:0", "type": "DOCUMENT", "children": [{"type": "CANVAS", "children": [section]}]}}


@pytest.mark.parametrize("document", [PHONE, rest_file(PHONE), {"nodes": {"1": {"document": PHONE}, "2": None}}])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_saved_shape_reads_the_same(tmp_path, document, encoding):
    data = json.dumps(document, indent=2, ensure_ascii=False).replace("\n", "\r\n").encode(encoding)
    (tmp_path / "a.json").write_bytes(data)
    (tmp_path / "a.json.gz").write_bytes(gzip.compress(data))
    for name in ("a.json", "a.json.gz"):
        assert files.select(files.read_json(tmp_path / name)) == files.select(sample("phone"))


def test_a_frame_is_chosen_by_id_link_or_name():
    document = rest_file(PHONE, POSTER)
    for wanted in (POSTER["id"], POSTER["id"].replace(":", "-"), " poster "):
        assert files.select(document, wanted).frame.id == POSTER["id"]
    with pytest.raises(Refusal, match=r"2 frames match.*Phone.*Poster"):
        files.select(document)


def test_boxes_and_guides_are_in_the_frames_pixels():
    snapshot = page(rect("A", 10, 20, 30, 40), guides=[{"axis": "X", "offset": 24}, {"axis": "Y", "offset": 9000}])
    snapshot["pageGuides"] = [{"axis": "X", "offset": 1100}, {"axis": "Y", "offset": -400}, {"axis": "X", "offset": 5}]
    translated = frame_of(snapshot)
    assert translated.root.children[0].box == (10, 20, 40, 60)
    assert translated.guides == ((24, 100), (100,))


def test_hidden_rotated_and_unknown_layers():
    snapshot = page(
        frame("Hidden", 0, 0, 50, 50, parts=[rect("Inside", 0, 0, 5, 5)], visible=False),
        rect("Turned", 0, 0, 9, 9, rotation=0.5),
        node("HOLOGRAM", "New", 0, 0, 9, 9),
    )
    translated = frame_of(snapshot)
    assert [(c.name, c.rotated, c.role) for c in translated.root.children] == [
        ("Turned", True, Role.RECTANGLE),
        ("New", False, Role.VECTOR),
    ]
    assert named(snapshot, "Inside")["id"] in translated.hidden


@pytest.mark.parametrize(
    ("alignment", "count", "starts", "size"),
    [
        ("MIN", 2, [10, 80], 50),
        ("MAX", 2, [170, 240], 50),
        ("CENTER", 2, [90, 160], 50),
        ("STRETCH", 2, [10, 160], 130),
        ("MIN", None, [10, 80, 150, 220], 50),
        ("MIN", -1, [10, 80, 150, 220], 50),
    ],
)
def test_grid_columns(alignment, count, starts, size):
    grid = LayoutGrid(pattern="COLUMNS", alignment=alignment, count=count, gutterSize=20, sectionSize=50, offset=10)
    assert columns_of(grid, 300) == [(start, start + size) for start in starts]


def nested(depth):
    layer = rect("Leaf", 0, 0, 9, 9, "#000000")
    for _ in range(depth - 1):
        layer = frame("Box", 0, 0, 9, 9, parts=[layer])
    return page(layer)


def test_limits(engine):
    assert engine.suggest(nested(100)).suggestions
    with pytest.raises(Refusal, match="nested over 100"):
        frame_of(nested(101))
    with pytest.raises(Refusal, match="over 20,000 layers"):
        frame_of({"frame": {**PHONE, "children": [{}] * 20_000}})
    tiles = [rect("Tile", i % 17 * 100, i // 17 * 100, 80, 80, "#000000") for i in range(257)]
    with pytest.raises(Refusal, match="257 separate things"):
        engine.suggest(page(*tiles, width=1800, height=1800))
