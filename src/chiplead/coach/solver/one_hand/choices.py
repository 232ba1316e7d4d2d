"""Every way that a seat can end from the two cards that it holds, and where its best play takes it."""

import numpy as np

from chiplead.coach.solver.one_hand import hands
from chiplead.coach.solver.one_hand.draws import Draws
from chiplead.coach.solver.one_hand.ends import (
    EXTRA_BETS,
    KEPT,
    PLAYED,
    SPLIT_END,
    SURRENDERED,
    UNSPLIT,
    insurance_nets,
    tenths,
)
from chiplead.odds.hands import Floats
from chiplead.odds.states import AFTER, FINISH, FINISHES, state_of

# Between equals, the quieter play is taken.
_SAME = 1e-9
_FORBIDDEN = -1.0


class Choices:
    """Its ends are each finish for the bet, for each amount that it may double for, and then the others.

    `finals` has its final stack by [end, dealer's ending]. Besides its most, it may double for just enough
    to pass one of the stacks `to_pass`: for the largest few such amounts.
    """

    def __init__(
        self,
        draws: Draws,
        start: int,
        stack: float,
        bet: float,
        insurance: float,
        to_pass: Floats,
        smaller_doubles: int,
    ) -> None:
        self._draws, rules, paid = draws, draws.rules, draws.payouts.by_end
        self._state, self._pair = hands.STARTS[start]
        self._bet, self._spare = bet, stack - bet - insurance
        self._blackjack = start == hands.BLACKJACK_START
        amounts = (
            self._doubles(to_pass - (stack - insurance + bet), smaller_doubles)
            if draws.may_double[self._state]
            else []
        )
        nets = [(bet + amount) * paid[:FINISHES] for amount in (0, *amounts)]
        self._drawn_ends = FINISHES * len(nets)
        self._settled = [KEPT] * self._blackjack + [SURRENDERED] * (rules.surrender != "none")
        self._splits = bool(self._pair) and rules.max_hands > 1 and self._spare >= bet
        nets += (
            [bet * paid[self._settled], bet * paid[UNSPLIT:]] if self._splits else [bet * paid[self._settled]]
        )
        self.finals = stack + insurance_nets(insurance) + np.rint(np.vstack(nets))

    def best(self, worth: Floats) -> Floats:
        """[end, lane]: the chance of each end, with the best play for `worth[end, lane]`."""
        drawn, settled = self._drawn_ends, len(self._settled)
        ends = np.zeros(worth.shape)
        ends[:drawn] = self._hit_stand_or_double(self._state, worth[:drawn])
        for row in range(drawn, drawn + settled):
            ends = _better(ends, np.eye(len(worth))[row, :, None], worth)
        if self._splits:
            split = np.zeros(worth.shape)
            split[drawn + settled :] = self._split(worth[drawn + settled :])
            ends = _better(ends, split, worth)
        return ends

    def _doubles(self, shortfalls: Floats, count: int) -> list[float]:
        rules, step = self._draws.rules, tenths(self._draws.rules.bet_step)
        most = min(self._bet, self._spare // step * step)
        if not rules.double_for_less:
            return [most] * bool(most == self._bet)
        enough = np.unique(shortfalls // step * step + step)
        return [*enough[(enough > 0) & (enough < most)][-count:], most] if most else []

    def _hit_stand_or_double(self, state: int, worth: Floats) -> Floats:
        """`worth` has a row for each finish, and as many more for each double."""
        chances, lanes = self._draws.chances, worth.shape[1]
        ends, hit = np.zeros(worth.shape), np.zeros(worth.shape)
        ends[FINISH[state]] = 1
        go_on = hands.hit_values(np.ascontiguousarray(worth[:FINISHES]), chances) > worth[FINISH] + _SAME
        hit[:FINISHES] = hands.finishes_after_hit(np.full(lanes, state), go_on, chances).T
        ends = _better(ends, hit, worth)
        for first in range(FINISHES, len(worth), FINISHES):
            doubled = np.zeros((len(worth), 1))
            doubled[first : first + FINISHES, 0] = self._draws.one_card[state]
            ends = _better(ends, doubled, worth)
        return ends

    def _split(self, worth: Floats) -> Floats:
        """Once only. The second hand is played knowing how the first ended."""
        affordable = EXTRA_BETS[UNSPLIT:, None] * self._bet <= self._spare
        both = np.where(affordable, worth, _FORBIDDEN)[SPLIT_END - UNSPLIT]  # [second, first, lane]
        second = self._split_hand(both.reshape(PLAYED, -1)).reshape(both.shape)
        first = self._split_hand((second * both).sum(axis=0))
        ends = np.zeros(worth.shape)
        np.add.at(ends, SPLIT_END - UNSPLIT, second * first)
        return ends

    def _split_hand(self, worth: Floats) -> Floats:
        draws, card, ends = self._draws, state_of([self._pair]), np.zeros(worth.shape)
        if self._pair == 1:  # an ace gets one card
            ends[:FINISHES] = draws.one_card[card, :, None]
            return ends
        for state, chance in zip(AFTER[card], draws.chances, strict=True):
            rows = PLAYED if draws.may_double[state] and draws.rules.double_after_split else FINISHES
            ends[:rows] += chance * self._hit_stand_or_double(state, worth[:rows])
        return ends


def _better(usual: Floats, other: Floats, worth: Floats) -> Floats:
    """In each lane, the ends of whichever play is worth more."""
    gain = ((other - usual) * worth).sum(axis=0)
    return np.where(gain > _SAME, other, usual)
