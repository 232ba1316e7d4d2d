"""The chance to end a stage with a target's chips."""

import pytest

from chiplead.coach import advise
from tests.support.harness import cases


@pytest.mark.parametrize("case", cases("target"))
def test_solved_bets(case):
    advice = advise(case["position"])
    assert {bet: advice.chance(bet) for bet in case["chances"]} == pytest.approx(case["chances"], abs=1e-4)
