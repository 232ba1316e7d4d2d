"""The last hand's play among experts, who all answer each other."""

from random import Random

import pytest

from chiplead.coach import advise
from chiplead.records.position import parse_position
from tests.support.positions import position, random_last_play


def test_a_seat_that_cannot_matter_does_not_hide_the_split():
    advice = advise(position([1400, 1000, 10], [500, 500, 5], "10 10 10 10 9 8 6 ??"))
    assert advice.best == "split"
    assert [advice.chance(verb) for verb in ("split", "stand")] == pytest.approx([0.57, 0.49], abs=0.01)


@pytest.mark.parametrize("seed", range(20))
def test_a_seat_that_cannot_matter_moves_no_figure(seed):
    rng = Random(seed)
    two = random_last_play(rng, 2, surrender="late")
    for seat in two["seats"]:
        seat["chips"] += 1500  # so that neither can fall to the third
    *hands, up, hole = two["cards"].split()
    three = two | {
        "seats": [*two["seats"], {"name": "Cy", "chips": 10}],
        "cards": " ".join([*hands, "9", "8", up, hole]),
        "actions": [*two["actions"], "3 bet 5"],
    }
    alone, watched = advise(two | {"seen": "9 8"}), advise(three)
    for choice in alone.choices:
        action = f"{choice.verb} {choice.most}" if choice.most else choice.verb
        assert watched.chance(action) == pytest.approx(alone.chance(action), abs=0.015), action


@pytest.mark.parametrize("seed", range(10))
def test_the_chance_of_a_seat_that_stands_is_what_the_next_one_leaves_it(seed):
    """With the third seat out of reach of a place, the other two share one."""
    rng = Random(seed)
    data = random_last_play(rng, 3)
    data["seats"][2]["chips"], data["actions"][2] = 10, "3 bet 5"
    first = advise(data).chance("stand")
    after = data | {"actions": [*data["actions"], "1 stand"]}
    assert parse_position(after).seat == 2
    second = advise(after)
    assert first + second.chance(second.best) == pytest.approx(1, abs=0.01)
