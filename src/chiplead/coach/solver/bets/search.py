"""What a bet is worth, when each expert behind answers it for their own chance.

The answers form a tree, whose leaves are tables where all have bet. The nets choose the branches and give
each leaf a first figure. At two seats, and on the last hand at three, the leaves that decide anything are
then played out over every deal.
"""

from collections.abc import Iterable
from itertools import chain, repeat

import numpy as np

from chiplead.coach.solver import whole_hand
from chiplead.coach.solver.foresight.closer_look import judge_for
from chiplead.coach.solver.foresight.likely_bets import best_bets, best_of_each
from chiplead.coach.solver.table import Table
from chiplead.coach.solver.tables import Tables
from chiplead.odds.hands import Floats, Ints

# The nets cannot tell a rival's answers apart by less than about this, so such answers are mixed.
_BLUR = 0.005
# A leaf is played out if it would be chosen were it this much better than the nets say.
_HOPE = 0.015
# The leaves that may be played out for one question: where that is slow, and where it is quick.
_FEW_PLAYED, _MANY_PLAYED = 64, 200
_PLAYED_AT_ONCE = 12


class BetSearch:
    def __init__(self, table: Table) -> None:
        self._table, self._judge, terms = table, judge_for(table.copies(1)), table.terms
        seats = len(table.stacks)
        self._behind = range(table.me + 1, seats)
        self.can_play_out = seats == 2 or (seats == 3 and table.last_hand)
        self.most_amounts = 96 if terms.near_a_cut and not (self._behind or seats == 2) else 40
        slow = terms.rules.double_for_less if seats == 3 else terms.hands_left == 2 and terms.limits.are_fine
        self._may_play = int((_FEW_PLAYED if slow else _MANY_PLAYED) * table.effort)
        self._played: dict[bytes, Floats] = {}

    def by_the_nets(self, amounts: Floats) -> Floats:
        leaves, parents = self._tree(amounts)
        chances = self._judge.chances(leaves)
        for seat, of_each in zip(reversed(self._behind), reversed(parents), strict=True):
            first = np.flatnonzero(np.diff(of_each, prepend=-1))
            behind_best = chances[:, seat] - np.maximum.reduceat(chances[:, seat], first)[of_each]
            weights = np.exp(behind_best / _BLUR)[:, None]
            chances = np.add.reduceat(weights * chances, first) / np.add.reduceat(weights, first)
        return chances[:, self._table.me]

    def played_out(self, amounts: Floats) -> tuple[Floats, bool]:
        """My best bets come first. It also says whether the work allowed was enough for them all."""
        leaves, parents = self._tree(amounts)
        chances, played, me = self._judge.chances(leaves), np.zeros(len(leaves), bool), self._table.me
        while len(self._played) < self._may_play:
            chosen = self._chosen(parents, chances + _HOPE * ~played[:, None])
            if not len(chosen := chosen[~played[chosen]]):
                break
            chosen = chosen[np.argsort(-chances[chosen, me])[:_PLAYED_AT_ONCE]]
            chances[chosen], played[chosen] = self._play_out(leaves[chosen]), True
        chosen = self._chosen(parents, chances - _HOPE * ~played[:, None])
        return chances[chosen, me], bool(played[chosen].all())

    def _tree(self, amounts: Floats) -> tuple[Tables, list[Ints]]:
        """The leaves, and for each seat behind me the parent of each of its answers."""
        leaves, parents = self._table.after_my_bets(amounts), []
        for turn, (seat, count) in enumerate(zip(self._behind, self._branches(), strict=False)):
            thorough = self._table.last_hand and (turn == 0 or len(self._behind) <= 2)
            of_each, leaves = best_bets(self._judge, leaves, seat, count, thorough=thorough)
            parents.append(of_each)
        return leaves, parents

    def _branches(self) -> Iterable[int]:
        """The answers to keep for each seat behind me. The nets are least sure of the first one's."""
        if self.can_play_out:
            return (16, 8)
        first = (10, 2) if self._table.last_hand else (4, 2) if self._table.terms.near_a_cut else ()
        return chain(first, repeat(1))

    def _chosen(self, parents: list[Ints], chances: Floats) -> Ints:
        """The leaf that each of my bets leads to, from the last bettor backward."""
        chosen = np.arange(len(chances))
        for seat, of_each in zip(reversed(self._behind), reversed(parents), strict=True):
            chosen = chosen[best_of_each(of_each, chances[chosen, seat])]
        return chosen

    def _play_out(self, leaves: Tables) -> Floats:
        finals = whole_hand.final_stacks(leaves).reshape(len(leaves), -1)
        if self._table.last_hand:  # only their order counts, and many bets give the same one
            finals = (finals[:, :, None] > finals[:, None]).sum(axis=2)
        keys = [row.tobytes() for row in finals]
        if new := {key: at for at, key in enumerate(keys) if key not in self._played}:
            solved = whole_hand.chances(self._judge, leaves[np.array([*new.values()])])
            self._played.update(zip(new, solved, strict=True))
        return np.array([self._played[key] for key in keys])
