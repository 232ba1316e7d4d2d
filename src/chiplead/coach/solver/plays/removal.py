"""Hitting or standing when each card that I draw is one that the dealer cannot."""

import numpy as np

from chiplead.coach.solver.plays.outlook import DealtTable
from chiplead.odds.dealer import BLACKJACK, endings, recipe
from chiplead.odds.hands import HANDS, Floats, hand_of
from chiplead.odds.states import BUSTED, FINISHES


class DrawsOfHand:
    """All that a hand can draw to. `worth` is by [finish, dealer's ending]."""

    def __init__(self, dealt: DealtTable, values: list[int]) -> None:
        shoe, root = dealt.table.draws.counts, hand_of(*values)
        drawn = HANDS.counts - HANDS.counts[root]
        hands = np.flatnonzero(((drawn >= 0) & (drawn <= shoe)).all(axis=1))
        left = shoe - drawn[hands]
        number = np.zeros(len(drawn), np.int64)
        number[hands] = range(len(hands))
        self._after = number[HANDS.after[hands]]
        self._chances = left / left.sum(axis=1, keepdims=True).clip(1) * (HANDS.after[hands] >= 0)
        self._finish = (HANDS.total[hands] - 16).clip(0)
        self._may_hit = HANDS.total[hands] < 21
        sizes = HANDS.size[hands]
        self._longest_first = [np.flatnonzero(sizes == size) for size in np.unique(sizes)[:0:-1]]
        self._dealer = endings(recipe(dealt.up, dealt.table.rules.dealer_hits_soft_17), left)
        if dealt.peeked:
            self._dealer[:, BLACKJACK] = 0
            self._dealer /= self._dealer[0].sum() or 1

    def stand(self, worth: Floats) -> float:
        return self.settled(worth[self._finish[0]])

    def settled(self, worth: Floats) -> float:
        """With no more cards, for a worth by the dealer's ending alone."""
        return float(self._dealer[0] @ worth)

    def hit(self, worth: Floats) -> float:
        # Counted from the worth of busting, a card that busts adds nothing, whichever it is.
        best = (self._dealer * (worth - worth[BUSTED])[self._finish]).sum(axis=1)
        for hands in self._longest_first:
            hit = (self._chances[hands] * best[self._after[hands]]).sum(axis=1)
            best[hands] = np.where(self._may_hit[hands], np.maximum(best[hands], hit), best[hands])
        return float(self._chances[0] @ best[self._after[0]]) + self.settled(worth[BUSTED])

    def one_card(self) -> Floats:
        """The chance of each [finish, dealer's ending]."""
        found = np.zeros((FINISHES, self._dealer.shape[1]))
        np.add.at(
            found, self._finish[self._after[0]], self._chances[0, :, None] * self._dealer[self._after[0]]
        )
        found[BUSTED] = self._dealer[0] - found.sum(axis=0)
        return found
