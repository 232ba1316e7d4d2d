"""A slower judge for two experts. The nets know a hand whose bets are made better than one before them."""

import numpy as np

from chiplead.coach.solver.foresight.judge import Judge
from chiplead.coach.solver.foresight.likely_bets import best_bets, best_of_each
from chiplead.coach.solver.tables import Tables
from chiplead.odds.hands import Floats

_FIRST_BETS, _ANSWERS = 4, 2


class CloserLook(Judge):
    """Before the bets, it tries the likeliest ones and judges the hand with the best of them made."""

    def __init__(self) -> None:
        super().__init__()
        self._known: dict[bytes, Floats] = {}

    def chances(self, tables: Tables) -> Floats:
        if tables.bets.any():
            return super().chances(tables)
        keys = [stacks.tobytes() for stacks in tables.stacks]
        if new := {key: at for at, key in enumerate(keys) if key not in self._known}:
            of_first, after_first = best_bets(self, tables[np.array([*new.values()])], 0, _FIRST_BETS)
            of_second, after_both = best_bets(self, after_first, 1, _ANSWERS)
            found = super().chances(after_both)
            found = found[best_of_each(of_second, found[:, 1])]
            self._known.update(zip(new, found[best_of_each(of_first, found[:, 0])], strict=True))
        return np.array([self._known[key] for key in keys])


def judge_for(tables: Tables) -> Judge:
    """For one question. A closer look pays before the last hand, and where few bets are legal."""
    terms = tables.terms
    pays = terms.hands_left == 2 or not terms.limits.are_fine
    return CloserLook() if pays and tables.seats == 2 and terms.among_experts else Judge()
