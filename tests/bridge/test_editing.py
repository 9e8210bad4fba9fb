"""The editing loop, and conditions as people type them."""

import json

import pytest

from layoutsmith.bridge import typed
from layoutsmith.bridge.cli import main
from layoutsmith.core.errors import Refusal
from layoutsmith.core.frame import Box
from layoutsmith.core.generate import judge
from layoutsmith.core.generate.counts import counts_of
from layoutsmith.core.layout import Kind
from layoutsmith.training.evaluation.requests import elements_in

SIZE = (390, 844)


@pytest.fixture(scope="module")
def first(engine):
    return engine.suggest(size=SIZE, prompt="sign up", counts="3 inputs").suggestions[0]


def facts(nodes):
    return [(node.kind, node.x, node.y, node.width, node.height, node.text, node.style) for node in nodes]


@pytest.mark.parametrize(
    "entry", ["Button=2, check box=0", "2 buttons and no checkboxes", " BUTTONS : 2;\r\ncheck-boxes 0,"]
)
def test_counts_as_people_type_them(entry):
    assert counts_of(typed.counts(entry).items()) == {Kind.BUTTON: 2, Kind.CHECKBOX: 0}


def test_one_kind_under_two_names_must_agree():
    with pytest.raises(Refusal, match="twice"):
        counts_of([("photo", 1), ("images", 2)])


def test_keep_a_part_and_make_the_rest_anew(engine, first):
    keep = [index for index, node in enumerate(first.nodes) if node.kind == "input"]
    for suggestion in engine.suggest(size=SIZE, start_from=first.nodes, keep=keep, counts="3 inputs").suggestions:
        assert facts(n for n in suggestion.nodes if n.kind == "input") == facts(first.nodes[i] for i in keep)
        assert facts(suggestion.nodes) != facts(first.nodes)
        assert len(suggestion.nodes) > 3


def test_redo_one_region(engine, first):
    top = min(node.y for node in first.nodes if node.kind == "input") - 2
    region = {"x": 0, "y": top, "width": 390, "height": 844 - top}
    for suggestion in engine.suggest(size=SIZE, start_from=first.nodes, region=region).suggestions:
        assert facts(n for n in suggestion.nodes if n.y < top) == facts(n for n in first.nodes if n.y < top)
        assert facts(suggestion.nodes) != facts(first.nodes)


def test_more_like_this_is_nearer_than_chance(engine, first):
    def likeness(**options):
        shapes = [first, *engine.suggest(size=SIZE, seed=1, **options).suggestions]
        own, *others = (judge.silhouette(elements_in(one), Box(0, 0, *SIZE)) for one in shapes)
        return sum(judge.likeness(own, other) for other in others) / len(others)

    assert 1 > likeness(start_from=first.nodes) > likeness() + 0.15


def test_the_command_takes_counts_and_guides_and_edits_them(tmp_path, capsys):
    main(["suggest", "--size", "390x844", "--prompt", "login", "--json"])
    (saved := tmp_path / "reply.json").write_text(capsys.readouterr().out)
    earlier = json.loads(saved.read_text())["suggestions"][1]
    taking = ["suggest", "--from", str(saved), "--pick", "2", "--take", "counts", "--take", "guides"]
    main([*taking, "--count", "Fields=3", "--json", "--out", str(tmp_path / "sheet.svg")])
    best = json.loads(capsys.readouterr().out)["suggestions"][0]
    assert best["counts"].items() >= {**earlier["counts"], "input": 3}.items()
    assert all(node["id"] is None for node in best["nodes"])
    for guide in earlier["guides"]:
        side = {"x": "width", "y": "height"}[axis := guide["axis"]]
        assert any(guide["offset"] in (node[axis], node[axis] + node[side]) for node in best["nodes"])
