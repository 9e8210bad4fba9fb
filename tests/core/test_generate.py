"""The promises of Generate, with the shipped weights."""

from collections import Counter
from itertools import combinations, product

import pytest
from frames import button, frame, named, page, rect, sample, text

from layoutsmith.core.colay.text import TextEncoder
from layoutsmith.core.colour import contrast
from layoutsmith.core.composer.recitals import is_recited, memorise
from layoutsmith.core.errors import Refusal
from layoutsmith.core.frame import Box
from layoutsmith.core.generate.copy import Writer
from layoutsmith.core.generate.element import Look
from layoutsmith.core.generate.fitting import fit
from layoutsmith.core.generate.tree import COLUMN, FILL, Part
from layoutsmith.core.generate.vocabulary import Topic
from layoutsmith.core.layout import Kind
from layoutsmith.core.lettering import width_of, wrap

SIZES = {"phone": (390, 844), "tablet": (834, 1194), "desktop": (1440, 900)}


def box(node):
    return Box.at(node.x, node.y, node.width, node.height)


def new(suggestion):
    return [node for node in suggestion.nodes if node.id is None]


def assert_sound(suggestion, ground="#ffffff"):
    """In whole pixels, inside, uncrossed, and with words that fit and can be read."""
    nodes, layers = new(suggestion), suggestion.layers
    assert nodes
    for node in nodes:
        assert Box(0, 0, suggestion.width, suggestion.height).contains(box(node))
        assert all(edge == round(edge) for edge in box(node))
        assert node.parent is None or box(suggestion.nodes[node.parent]).contains(box(node))
    assert not [(a, b) for a, b in combinations(nodes, 2) if a.parent == b.parent and box(a).hits(box(b))]
    for layer in (layer for layer in layers if layer.text is not None):
        under, style = layer, layer.style
        while under.parent is not None and not under.style.fill:
            under = layers[under.parent]
        assert contrast(style.color, under.style.fill or ground) >= 4.5
        lines = wrap(layer.text, layer.width, style.font_size, style.font_weight)
        assert 0 < len(lines) * layer.line_height <= layer.height
        assert max(width_of(line, style.font_size, style.font_weight) for line in lines) <= layer.width
    assert len({node.style.font_size for node in nodes} - {None}) <= 5


@pytest.mark.parametrize("device", SIZES)
@pytest.mark.parametrize(("prompt", "counts", "given", "guides"), list(product((False, True), repeat=4)))
def test_every_combination_of_conditions(engine, device, prompt, counts, given, guides):
    width, height = SIZES[device]
    title, margin = text("Join the club", 32, 48, 260, 28, "#111111", 700), width // 12
    reply = engine.suggest(
        page(*[title] * given, width=width, height=height),
        mode="generate",
        prompt="sign up" * prompt,
        counts="3 fields, Button=1" * counts,
        guides=f"x={margin}, y={height // 2}" * guides,
    )
    assert len({str(one.nodes) for one in reply.suggestions}) == 4
    for suggestion in reply.suggestions:
        assert_sound(suggestion)
        assert suggestion.unmet == suggestion.edits == []
        made, boxes = Counter(node.kind for node in new(suggestion)), [box(node) for node in suggestion.nodes]
        if counts:
            assert (made["input"], made["button"]) == (3, 1)
        if given:
            assert (suggestion.nodes[0].id, *boxes[0][:3]) == (title["id"], 32, 48, 292)
            assert not any(boxes[0].hits(other) for other in boxes[1:])
        if guides:
            assert any(margin in one[0::2] for one in boxes)
            assert any(height // 2 in one[1::2] for one in boxes)


def test_the_prompt_decides_what_is_made(engine):
    def made(prompt):
        return [one.counts for one in engine.suggest(size=SIZES["phone"], prompt=prompt).suggestions]

    assert sum(one.get("input") == 2 and "button" in one for one in made("login screen")) >= 3
    assert sum(one.get("image", 0) >= 4 and "input" not in one for one in made("photo gallery")) >= 3


def test_a_seed_repeats(engine):
    first, again, other = (engine.suggest(size=SIZES["phone"], seed=seed) for seed in (5, 5, 6))
    assert first == again != other


def test_given_layers_set_the_palette_even_on_a_dark_frame(engine):
    parts = [text("Night", 24, 40, 200, 28, "#fafafa"), *button("Go", 260, 40, 100, 44, "#ffb400", "#000000")]
    snapshot = {"frame": frame("Dark", 0, 0, 390, 844, "#101018", parts=parts)}
    for suggestion in engine.suggest(snapshot, prompt="login").suggestions:
        assert_sound(suggestion, "#101018")
        assert "#ffb400" in {node.style.fill for node in new(suggestion) if node.kind == "button"}


def test_with_pins_it_belongs_in_a_copy_without_the_rest(engine):
    snapshot = sample("phone")
    pin = named(snapshot, "Landscape")["id"]
    for suggestion in engine.suggest(snapshot, mode="generate", pins=[pin]).suggestions:
        assert [node.id for node in suggestion.nodes if node.id] == [pin]
        assert set(suggestion.copy_without) == {child["id"] for child in snapshot["frame"]["children"]} - {pin}


def test_auto_generates_when_nothing_can_move(engine):
    locked = rect("Logo", 24, 24, 48, 48, "#ff0000", locked=True)
    modes = [engine.suggest(one, n=1).mode for one in (page(), page(locked), sample("poster"))]
    assert modes == ["generate", "generate", "arrange"]


def test_a_long_page_is_filled_to_its_end_with_exact_counts(engine):
    for suggestion in engine.suggest(size=(1440, 3600), prompt="landing page", counts={"image": 9}, n=2).suggestions:
        assert_sound(suggestion)
        assert suggestion.counts["image"] == 9
        assert {int(node.y // 900) for node in suggestion.nodes} == {0, 1, 2, 3}


def test_blocks_sit_on_a_grid(engine):
    grid = {"pattern": "COLUMNS", "alignment": "STRETCH", "count": 12, "gutterSize": 24, "offset": 120}
    edges = {120 + 102 * column + side for column in range(12) for side in (0, 78)}
    reply = engine.suggest(page(width=1440, height=900, layoutGrids=[grid]), prompt="pricing", counts="3 cards")
    for suggestion in reply.suggestions:
        outer = [n for n in suggestion.nodes if n.kind == "card" and n.width <= 1200]
        outer = [n for n in outer if n.parent is None or suggestion.nodes[n.parent].width > 1200]
        assert outer
        assert all(edges & set(box(node)[0::2]) and node.x >= 120 and box(node).right <= 1320 for node in outer)


def test_what_has_no_room_is_reported(engine):
    for suggestion in engine.suggest(size=(200, 120), counts={"button": 40}).suggestions:
        assert f"only {suggestion.counts.get('button', 0)} of the 40" in suggestion.unmet[0]
    with pytest.raises(Refusal, match="no room"):
        engine.suggest(size=(20, 10))


def test_without_the_text_model_only_a_prompt_fails(engine, monkeypatch):
    def offline(*_, **__):
        raise ConnectionError

    monkeypatch.setattr("huggingface_hub.snapshot_download", offline)
    monkeypatch.setitem(vars(engine.generators), "text", TextEncoder("nobody/nothing"))
    with pytest.raises(Refusal, match=r"nobody/nothing.*leave the prompt empty"):
        engine.suggest(prompt="login")
    assert engine.suggest(counts="2 buttons").suggestions[0].counts["button"] == 2


def test_a_colour_inside_a_logo_is_the_accent(engine):
    logo = frame(
        "Logo", 24, 24, 40, 40, parts=[rect("Mark", 4, 4, 12, 12, "#c8102e"), rect("B", 20, 4, 9, 9, "#000000")]
    )
    for suggestion in engine.suggest(page(logo), prompt="login").suggestions:
        assert "#c8102e" in {node.style.fill for node in new(suggestion) if node.kind == "button"}


@pytest.mark.parametrize(("prompt", "tiers"), [("pricing, two tiers", 2), ("4 pricing plans", 4)])
def test_a_number_in_the_prompt_is_heeded(engine, prompt, tiers):
    best = engine.suggest(size=SIZES["desktop"], prompt=prompt).suggestions[0]
    assert max(Counter(node.y for node in best.nodes if node.kind == "button").values()) == tiers


def test_a_page_past_the_limit_is_refused(engine):
    with pytest.raises(Refusal, match="12 screenfuls"):
        engine.suggest(size=(390, 100_000))


def test_a_recited_tree_is_told_from_a_new_one():
    def form(fields):
        return Part(children=[Part(Kind.TEXT), Part(Kind.INPUT, times=fields)]).expanded()

    table = memorise([form(2)]).half().float()
    assert [is_recited(table, form(fields)) for fields in (1, 2, 3)] == [False, True, False]


@pytest.mark.parametrize("wanted", [0, 1])
def test_a_background_can_be_counted(engine, wanted):
    for suggestion in engine.suggest(prompt="login", counts={"background": wanted}).suggestions:
        assert_sound(suggestion)
        assert [box(node) for node in suggestion.nodes if node.kind == "background"] == [(0, 0, 390, 844)] * wanted


def test_more_than_fit_in_one_column_are_set_abreast():
    tree = Part(axis=COLUMN, children=[Part(Kind.BUTTON, times=13, pitch=12, size=(FILL, 48), look=Look(font=16))])
    buttons = fit(tree, Box(0, 0, 390, 420), Writer(Topic.OTHER), [Kind.BUTTON]).root.elements()
    assert len(buttons) == 13
    assert max(one.box.bottom for one in buttons) <= 420
