"""Auto layout that reproduces boxes, design systems, and conditions that are loosened."""

from random import Random

import pytest
from frames import frame, page, rect, sample, text

from layoutsmith.bridge.figma.kit import kit_of
from layoutsmith.bridge.figma.nodes import DesignSystem
from layoutsmith.core.flow import place
from layoutsmith.core.frame import Box, Layer, Role
from layoutsmith.core.generate.tree import Part
from layoutsmith.core.layout import Kind
from layoutsmith.core.stacking import group


def laid_out(layer, box):
    """Where auto layout puts each leaf."""
    if not layer.children:
        return {layer.id: box}
    shift = box.left - layer.box.left, box.top - layer.box.top
    boxes = place(layer.flow, box, layer.children) if layer.flow else [c.box.moved(*shift) for c in layer.children]
    return {key: one for child, own in zip(layer.children, boxes) for key, one in laid_out(child, own).items()}


@pytest.mark.parametrize("seed", range(8))
def test_any_boxes_are_reproduced_within_a_pixel(seed):
    random, flowing = Random(seed), 0
    for _ in range(60):
        step = random.choice((1, 8, 0.37))
        boxes = [
            Box.at(*(random.randrange(n) * step + 1 for n in (200, 300, 50, 25))) for _ in range(random.randint(2, 14))
        ]
        root = group([Layer(str(n), "Box", Role.RECTANGLE, box) for n, box in enumerate(boxes)])
        assert laid_out(root, root.box) == {str(n): pytest.approx(box, abs=1) for n, box in enumerate(boxes)}
        flowing += root.flow is not None
    assert flowing > 45


def test_rows_with_one_gap_are_one_list():
    root = group([Layer(str(n), "Card", Role.FRAME, Box.at(20, 90 * n, 200, 74)) for n in range(4)])
    assert (root.name, root.flow.axis, root.flow.gap, len(root.children)) == ("List", 1, 16, 4)


def test_the_plainest_variant_that_is_as_loud_is_chosen():
    def variant(name, *fill):
        label = text("Button", 12, 10, 80, 16, "#ffffff")
        return frame(name, 0, 0, 104, 40, *fill, parts=[label], layoutMode="HORIZONTAL")

    names = ["Button, State=Disabled", "Button, Size=Small", "Icon Button", "Button, Disabled=false", "Buttons row"]
    components = [*(variant(name, "#112233") for name in names[:4]), variant("Button, Type=Outline"), variant("Card")]
    kit = kit_of(DesignSystem(components=components))
    assert kit.component(Part(Kind.BUTTON)).layer.name == "Button, Disabled=false"
    assert kit.component(Part(Kind.BUTTON, box=Box(0, 0, 300, 40)), placed=True).layer.name == "Button, Type=Outline"
    assert kit.component(Part(Kind.BUTTON, box=Box(0, 0, 300, 90)), placed=True) is None
    assert kit.component(Part(Kind.INPUT)) is None


def test_a_kept_part_keeps_its_instances(engine):
    first = engine.suggest(sample("kit"), counts="2 fields, 1 button").suggestions[0]
    keep = [index for index, node in enumerate(first.nodes) if node.kind == "input"]
    again = engine.suggest(sample("kit"), start_from=first.nodes, keep=keep, counts="2 fields").suggestions[0]
    assert [bool(layer.component) for layer in again.layers if layer.name.startswith("Input")] == [True, True]


def test_loose_counts_come_nearer_than_none_and_are_no_promise(engine):
    def buttons(**options):
        found = engine.suggest(page(), prompt="login", n=8, **options).suggestions
        assert not any(one.unmet for one in found)
        return [one.counts.get("button", 0) for one in found]

    loose = buttons(counts="5 buttons", loose=["counts"])
    assert sum(loose) > sum(buttons())
    assert set(loose) != {5}


def test_loose_guides_are_met_in_part_and_differently_each_time(engine):
    document, met = page(*(rect("Box", 40, 150 * n + 30, 100 + 30 * n, 80, "#000000") for n in range(4))), set()
    for seed in range(6):
        top = engine.suggest(document, guides="y=101, y=703", loose=["guides"], seed=seed, n=1).suggestions[0]
        met.add(frozenset({101, 703} & {edge for node in top.nodes for edge in (node.y, node.y + node.height)}))
        assert not top.unmet
    assert met == {frozenset({101}), frozenset({703})}


@pytest.mark.parametrize("bound", [False, True])
def test_a_guide_that_bound_spacing_cannot_reach_is_missed_with_the_cause(engine, bound):
    rows = [rect(f"Row {n}", 12, 12 + 68 * n, 200 - 40 * n, 60, "#3366ff") for n in range(4)]
    spacing = {"itemSpacing": 8, **{f"padding{side}": 12 for side in ("Left", "Top", "Right", "Bottom")}}
    document = page(*rows)
    document["frame"] |= {"layoutMode": "VERTICAL", "guides": [{"axis": "X", "offset": 41}], **spacing}
    document["frame"] |= {"layoutSizingHorizontal": "FIXED", "layoutSizingVertical": "FIXED"}
    document["frame"]["boundVariables"] = {key: {"id": "V:1"} for key in ("paddingLeft", "paddingRight") if bound}
    unmet = " ".join(engine.suggest(document).suggestions[0].unmet)
    assert ("guide at x = 41" in unmet, "bound to variables" in unmet) == (bound, bound)
