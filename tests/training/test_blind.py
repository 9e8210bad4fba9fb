import json
from random import Random

import pytest

from layoutsmith.core.errors import Refusal
from layoutsmith.core.generate.flex import natural
from layoutsmith.core.generate.tree import COLUMN
from layoutsmith.core.layout import Kind, Layout
from layoutsmith.training.corpus import Detail, Record
from layoutsmith.training.evaluation import arranging, blind
from layoutsmith.training.evaluation.report import Section
from layoutsmith.training.screens.notation import tree_of
from layoutsmith.training.screens.studies import studies

ROWS = [[24, 60 + 110 * i, 366, 120 + 110 * i, Kind.BUTTON, 16, 0] for i in range(5)]
RECORD = Record(Layout.of(390, 640, ROWS), "web", "family", "page", "test", 640, [Detail(text="Go")] * 5, "#ffffff")


def test_the_judge_gets_no_key_and_verdicts_are_scored(engine, tmp_path):
    section = Section(tmp_path, "blind", "Blind")
    blind.draw(section, engine, [RECORD], [next(studies())[0]], 2)
    assert sorted(path.name for path in (tmp_path / "blind").iterdir()) == ["arrange-01.png", "generate-01.png"]
    key, verdicts = json.loads((tmp_path / "blind-key.json").read_text()), tmp_path / "verdicts.txt"
    real = "AB".replace(key["arrange 2"], "")
    verdicts.write_text(f"Arrange 1: {key['arrange 1']}\r\n\r\narrange 02, {real}\r\n", encoding="utf-8-sig")
    with pytest.raises(Refusal, match="no verdict on generate 1"):
        blind.score(section, verdicts)
    verdicts.write_bytes(verdicts.read_bytes() + b"generate 1 same")
    blind.score(section, verdicts)
    report = (tmp_path / "report.md").read_text()
    assert "| arrange: ours is as good or better | 0.5000 | 2 |" in report
    assert "| generate: ours is as good or better | 1.0000 | 1 |" in report
    assert "| generate: ours is better | 0.0000 | 1 |" in report


def test_a_heap_keeps_sizes_and_gives_away_no_place():
    view = arranging.views_of([RECORD], 1)[0]
    reading, true = arranging.heap_of(view, Random(0))
    assert {unit.box.size for unit in reading.stages[0].units} == {(342, 60)}
    assert true.boxes.tolist() != view[0].boxes.tolist()
    assert [list(unit.box) for unit in reading.stages[0].units] != true.boxes.tolist()


def test_the_studies_notation():
    root = tree_of("g.m24(text.f24.w100 card.x3.p12.tint[icon.STAR switch.gP] {button | button})", {}, Random(0))
    assert root.counts() == {Kind.TEXT: 1, Kind.CARD: 3, Kind.ICON: 3, Kind.SWITCH: 3, Kind.BUTTON: 1}
    assert natural(root, COLUMN) == 31 + 16 + 3 * 24 + 2 * 12 + 16 + 48
