"""Each measure, on cases whose answers are known."""

from dataclasses import replace

import numpy as np
import pytest

from layoutsmith.core.layout import Kind, Layout
from layoutsmith.training.evaluation import geometry, quality
from layoutsmith.training.evaluation.cycle import cycle_similarity
from layoutsmith.training.evaluation.publaynet import typical
from layoutsmith.training.readers import publaynet


def layout(*rows):
    return Layout.of(100, 200, [[*row, 0, 0] for row in rows])


STACK = layout([10, 20, 60, 40, Kind.TEXT], [10, 60, 60, 100, Kind.BUTTON])


def test_alignment_is_the_least_gap_on_any_line():
    assert geometry.alignment(STACK) == 0
    astray = layout([10, 20, 60, 40, Kind.TEXT], [12, 120, 70, 160, Kind.BUTTON])
    assert geometry.alignment(astray) == pytest.approx(-100 * np.log(1 - 0.02))


def test_overlap_counts_each_element_by_its_own_area():
    assert geometry.overlap(STACK) == 0
    assert geometry.overlap(layout([0, 0, 20, 20, 0], [10, 0, 50, 20, 0])) == pytest.approx((0.5 + 0.25) / 2)


@pytest.mark.parametrize(
    ("outer", "inner", "clean"),
    [(Kind.CARD, [10, 10, 30, 30], True), (Kind.CARD, [40, 10, 60, 30], False), (Kind.TEXT, [10, 10, 30, 30], False)],
)
def test_only_a_holder_may_overlap_and_only_what_it_holds(outer, inner, clean):
    assert geometry.is_clean(layout([0, 0, 50, 50, outer], [*inner, Kind.TEXT])) == clean


def test_lines_and_ink():
    assert geometry.alignment_lines(STACK) == 2 + 4
    assert geometry.alignment_lines(layout([10, 20, 60, 40, 0], [10.5, 40, 70, 50, 0])) == 3 + 3
    twice = layout([0, 0, 100, 200, Kind.CARD], [0, 0, 50, 100, Kind.TEXT], [0, 0, 50, 50, Kind.IMAGE])
    assert geometry.inked_area(twice) == 0.25


def test_diversity_and_the_typical_candidate():
    apart = replace(STACK, boxes=STACK.boxes + np.array([0, 100, 0, 100]))
    assert quality.diversity([[STACK, STACK]]) == 0
    assert quality.diversity([[STACK, STACK, apart]]) == pytest.approx(2 / 3)
    assert typical([apart, STACK, STACK]) is STACK


def test_cycle_similarity_rewards_layouts_that_suit_their_prompts():
    known = np.repeat(np.eye(2), 3, 0)
    assert cycle_similarity(np.eye(2), 5 * np.eye(2), known, known, 3) == pytest.approx((1, 1))
    assert cycle_similarity(np.eye(2), np.eye(2)[::-1], known, known, 3) == pytest.approx((0, 0))
    assert cycle_similarity(np.eye(2), np.ones((2, 2)), known, known, 6) == pytest.approx((0.5, 0.5**0.5))


def test_both_fids_and_novelty_tell_real_layouts_from_jumbled_ones_and_from_copies():
    random = np.random.default_rng(0)

    def lists(count, jumble=0):
        rows = np.array([[10, 20 + 40 * i, 90, 50 + 40 * i] for i in range(4)]) + random.normal(0, 2, (count, 1, 4))
        rows += np.tile(random.uniform(-jumble, jumble, (count, 4, 2)), 2)
        return [layout(*([*row, Kind.BUTTON] for row in one)) for one in rows]

    yardstick = quality.Yardstick(lists(6), lists(6), lists(32), box_steps=20)
    real, jumbled, copied = (
        yardstick.row(some, yardstick.pixels(some)) for some in (yardstick.posed, lists(6, 30), yardstick.training[:6])
    )
    for measure in ("Rendered FID", "Layout FID", "Novelty"):
        assert float(jumbled[measure]) > 2 * float(real[measure])
    assert (copied["Novelty"], real["Novelty"], real["Clean"], real["Ink"]) == ("0.00", "1.00", "100.0%", "1.00")


def test_a_publaynet_line():
    page = publaynet.page_layout("text 0 0 127 127 | figure 0 0 127 0\r\n")
    assert (page.kinds.tolist(), page.boxes[0].tolist()) == ([Kind.TEXT, Kind.IMAGE], [0, 0, 612, 792])
