"""The coach beside positions that were solved by backward induction. Figures are in points."""

import statistics

import pytest

from chiplead.coach import advise
from tests.support.harness import cases
from tests.support.positions import score

# The cases were solved on an endless shoe.
ENDLESS_SHOE = 0.3


@pytest.mark.parametrize(
    ("kind", "mean_loss", "worst_loss", "mean_distance"),
    [
        ("two seats, earlier hands", 0.1, 1, 0.8),
        ("three to five seats, last play", 0.1, 0.5, 0.5),
        ("three seats, last bet", 0.1, 1, 0.5),
    ],
)
def test_solved_positions(kind, mean_loss, worst_loss, mean_distance):
    solved = [(advise(case["position"]), case) for case in cases("perfect_play") if case["kind"] == kind]
    loses, off = zip(*(score(advice, case["chances"]) for advice, case in solved), strict=True)
    assert statistics.mean(loses) <= mean_loss
    assert max(loses) <= worst_loss
    assert statistics.mean(off) <= mean_distance
    errors = [100 * advice.error + ENDLESS_SHOE for advice, _ in solved]
    assert statistics.mean(each <= error for each, error in zip(off, errors, strict=True)) >= 0.9
