from chiplead.core.chips import Chips
from chiplead.tournament.cut_estimate import Field, Rival, estimate_cut, stack_to_aim_at


def rival(stack, hands_left=0, best=0):
    return Rival(Chips(stack), hands_left, 500, Chips(best))


def cut_of(*rivals, places=2, attempts_to_come=0):
    return estimate_cut(
        Field(rivals=rivals, places=places, chips=Chips(1000), hands=7, attempts_to_come=attempts_to_come)
    )


def test_once_the_others_have_finished_the_estimate_is_exact():
    assert cut_of(rival(1500), rival(1200), rival(900)) == 1201
    assert cut_of(rival(1500), rival(1200), rival(900), places=1) == 1501
    assert cut_of(rival(1500)) == 0


def test_a_rivals_best_attempt_counts():
    assert cut_of(rival(1500), rival(1200), rival(0, best=1400)) == 1401


def test_more_rivals_and_more_attempts_raise_it():
    few, many = [rival(1000, 7)] * 6, [rival(1000, 7)] * 30
    assert 1000 < cut_of(*few) < cut_of(*many)
    assert cut_of(*few) < cut_of(*few, attempts_to_come=1)


def test_the_aim_is_never_a_stack_that_would_not_count():
    assert stack_to_aim_at(Chips(1201), Chips(900)) == 1201
    assert stack_to_aim_at(Chips(1201), Chips("1407.5")) == 1408
