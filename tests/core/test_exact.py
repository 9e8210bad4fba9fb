import numpy as np
import pytest

from layoutsmith.core.exact import free
from layoutsmith.core.layout import Brief, Kind, Layout, collisions, sizes
from layoutsmith.core.order import reading_order


def settled(boxes, pinned=(), **conditions):
    layout = Layout.of(400, 600, [[*box, Kind.CARD, 0, 0] for box in boxes])
    none = np.zeros(len(boxes), int)
    brief = Brief(layout, np.isin(range(len(boxes)), pinned), none, none - 1, **conditions)
    return free.settle(brief, layout.boxes, 1, lambda *_: False)


def test_repeats_get_one_gap_and_one_edge():
    boxes = settled([[24 + i % 2, top, 324 + i % 2, top + 50] for i, top in enumerate((40.3, 104, 173, 238))])
    assert len(set(np.diff(boxes[:, 1]))) == len(set(boxes[:, 0])) == 1
    assert (boxes == boxes.round()).all()


def test_a_collision_is_undone_around_a_pin():
    boxes = settled([[20.5, 100.25, 300, 200], [30, 180, 200, 260]], pinned=[0])
    assert boxes[0].tolist() == [20.5, 100.25, 300, 200]
    assert not collisions(boxes).any()


def test_an_overflow_closes_gaps_and_keeps_sizes():
    boxes = settled([[20, 30, 380, 200], [20, 300, 370, 460], [20, 560, 360, 740]])
    assert boxes[:, 3].max() <= 600
    assert sizes(boxes)[:, 1].tolist() == [170, 160, 180]


def test_what_cannot_fit_is_given_up():
    assert settled([[0, 0, 400, 400], [0, 400, 400, 801]]) is None


def test_a_guide_moves_what_is_aligned_together():
    boxes = settled([[24, 40, 200, 90], [24, 120, 300, 200]], guides=((60,), (230,)))
    assert boxes[:, 0].tolist() == [60, 60]
    assert 230 in boxes[:, 1::2]


def test_units_sit_on_columns():
    boxes = settled([[30, 40, 150, 90], [255, 40, 370, 100]], columns=((16, 192), (208, 384)))
    assert (boxes[0, 0], boxes[1, 2]) == (16, 384)


@pytest.mark.parametrize("nudge", [0, 12])
def test_reading_order_goes_down_a_column_before_the_picture_beside_it(nudge):
    picture, body, title, footer = [220, 0, 400, 200], [0, 90, 200, 150], [0, 20, 200, 80], [0, 205 - nudge, 400, 260]
    assert reading_order(np.array([picture, body, title, footer])) == [2, 1, 0, 3]


def test_texts_keep_one_distance_from_their_headings():
    rows = []
    for top, gap, width in ((40, 8, 120), (200, 14, 160), (360, 11, 90)):
        rows += [[24, top, 24 + width, top + 28, Kind.TEXT, 20, 0]]
        rows += [[24, top + 28 + gap, 200 + width, top + 88 + gap, Kind.TEXT, 14, 0]]
    layout = Layout.of(400, 600, rows)
    none = 0 * layout.kinds
    boxes = free.settle(Brief(layout, none > 0, none, none - 1), layout.boxes, 1, lambda *_: False)
    assert (boxes[1::2, 1] - boxes[::2, 3]).tolist() == [11, 11, 11]
