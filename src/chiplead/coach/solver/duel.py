"""Two players on the last hand, by backward induction: the second answers every end of the first's play."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from chiplead.blackjack.settlement import INSURANCE_ODDS
from chiplead.coach.solver.one_hand.ends import (
    ALL_IN,
    ENDS,
    EXTRA_BETS,
    KEPT,
    PLAYED,
    UNSPLIT,
    insurance_nets,
    purses,
    tenths,
)
from chiplead.coach.solver.one_hand.hands import BLACKJACK_START, STARTS
from chiplead.coach.solver.table import Table
from chiplead.coach.solver.tables import Terms
from chiplead.core.chips import HALF
from chiplead.jit import kernel
from chiplead.odds.dealer import BLACKJACK
from chiplead.odds.hands import Floats
from chiplead.odds.states import FINISHES

ACE_UP = [0]
_ANY_UP = list(range(10))
_IS_BLACKJACK = (np.arange(len(STARTS)) == BLACKJACK_START).astype(int)


@dataclass(frozen=True, slots=True)
class Side:
    stack: float
    bet: float
    perfect: bool  # or else it plays basic strategy
    insurance: float = 0

    @classmethod
    def at(cls, table: Table, seat: int, bet: float, insurance: float = 0) -> Self:
        return cls(table.stacks[seat], bet, seat == table.me or table.terms.among_experts, insurance)

    @property
    def spare(self) -> float:
        return self.stack - self.bet - self.insurance


class Duel:
    """Chances are the first player's. A `rough` duel has no splits, insurance or doubles for less."""

    def __init__(self, terms: Terms, *, rough: bool = False) -> None:
        self._rules, self._draws, self._rough = terms.rules, terms.draws, rough
        self._step = terms.limits.step
        self._dealer = terms.draws.dealer.copy()
        if terms.rules.dealer_peeks:
            self._dealer[:, BLACKJACK] = 0

    def before_the_deal(self, first: Side, second: Side) -> float:
        chances = self.by_cards(first, second, _ANY_UP)
        for mine in self._insurances(first, replace(second, insurance=self._most_insurance(second)), second):
            answered = self.answered(replace(first, insurance=mine), second)
            chances[:, 0] = np.maximum(chances[:, 0], answered) if mine else answered
        starts = self._draws.starts
        return float(np.einsum("fu,f,u->", chances @ starts, starts, self._draws.chances))

    def answered(self, first: Side, second: Side) -> Floats:
        """[first's start, second's] under an ace, when the second has yet to insure."""
        answers = [replace(second, insurance=amount) for amount in self._insurances(second, first) or [0]]
        return np.min([self.by_cards(first, answer, ACE_UP)[:, 0] for answer in answers], axis=0)

    def by_cards(self, first: Side, second: Side, ups: Sequence[int]) -> Floats:
        """[first's start, up card, second's start]"""
        dealer = self._dealer[ups]
        plain = (
            second.stack
            - second.insurance
            + second.bet * self._draws.payouts.multiples[: self._draws.payouts.unsplit]
        )
        finals = self._finals(first, plain)
        reply = self.reply(finals, second, dealer, ups)
        chances = self._play(first, np.ascontiguousarray((dealer.sum(axis=1)[:, None] - reply).T), ups)
        if self._rules.dealer_peeks:
            mine, theirs = (self._finals_if_peeked(side)[_IS_BLACKJACK] for side in (first, second))
            share = (1 + np.sign(mine[:, None, None] - theirs)) / 2
            chances += share * self._draws.dealer[ups, BLACKJACK, None]
        return chances

    def reply(self, finals: Floats, second: Side, dealer: Floats, ups: Sequence[int]) -> Floats:
        """[second's start, up card, first's end]: the second's own chance, against these final stacks."""
        mine = self._finals(second, finals[:UNSPLIT] if len(finals) > UNSPLIT else finals)
        return self._play(second, _ahead(mine, finals, dealer), ups)

    def _finals(self, side: Side, to_pass: Floats) -> Floats:
        """[end, dealer's ending]. The usual ends, then those of each double for less that passes a stack."""
        paid = self._draws.payouts.by_end[: self._ends(side)]
        base, most = (
            side.stack + insurance_nets(side.insurance),
            min(side.bet, side.spare // self._step * self._step),
        )
        finals = base + np.rint(side.bet * paid)
        finals[FINISHES:PLAYED] = base + (side.bet + most) * paid[:FINISHES]
        if self._rough or not (side.perfect and self._rules.double_for_less):
            return finals
        needed = (
            np.unique(to_pass) - side.stack + side.insurance - side.bet
        ) // self._step * self._step + self._step
        amounts = [amount for amount in needed if 0 < amount < most][-6:]
        return np.vstack([finals, *(base + (side.bet + amount) * paid[:FINISHES] for amount in amounts)])

    def _ends(self, side: Side) -> int:
        splits = not self._rough and self._rules.max_hands > 1 and side.spare >= side.bet
        return ENDS if splits or not side.perfect else UNSPLIT

    def _play(self, side: Side, worth: Floats, ups: Sequence[int]) -> Floats:
        """[start, up card, lane] from [end, up card, lane]"""
        purse, ends = int(purses(self._rules, np.array(side.spare), np.array(side.bet))), self._ends(side)
        if not side.perfect:
            played = [self._draws.starts_by_chart(up + 1, purse) @ worth[:, at] for at, up in enumerate(ups)]
            return np.stack(played, axis=1)
        worth = worth.reshape(len(worth), -1)
        if purse == ALL_IN:
            worth[FINISHES:PLAYED] = -1
        worth[UNSPLIT:ends][EXTRA_BETS[UNSPLIT:ends] * side.bet > side.spare] = -1
        return self._draws.best_starts(worth[:ends], worth[ends:]).reshape(len(STARTS), len(ups), -1)

    def _finals_if_peeked(self, side: Side) -> Floats:
        """Without a blackjack of its own, and with one."""
        paid = self._draws.payouts.by_end[[0, KEPT], BLACKJACK]
        return side.stack + INSURANCE_ODDS * side.insurance + np.rint(side.bet * paid)

    def _most_insurance(self, side: Side) -> float:
        return min(side.bet / 2, side.spare) // tenths(HALF) * tenths(HALF) if side.perfect else 0

    def _insurances(self, side: Side, *rivals: Side) -> list[float]:
        """None, the most, and the least that passes each rival if the dealer has a blackjack."""
        if self._rough or not self._rules.insurance:
            return []
        most, half, lost = self._most_insurance(side), tenths(HALF), self._finals_if_peeked(side)[0]
        behind = [self._finals_if_peeked(rival)[0] - lost for rival in rivals]
        enough = [gap // (INSURANCE_ODDS * half) * half + half for gap in behind if gap >= 0]
        return sorted({0, most, *(amount for amount in enough if amount < most)})


@kernel
def _ahead(mine: Floats, theirs: Floats, dealer: Floats) -> Floats:
    """[my end, up card, their end]: the chance that I finish ahead, and half that of a tie."""
    found = np.zeros((len(mine), len(dealer), len(theirs)))
    by_ending, share = np.ascontiguousarray(theirs.T), np.empty(len(theirs))
    for end in range(len(mine)):
        for ending in range(mine.shape[1]):
            chips, others = mine[end, ending], by_ending[ending]
            for other in range(len(share)):
                share[other] = 0.5 * ((chips > others[other]) + (chips >= others[other]))
            for up in range(len(dealer)):
                chance, into = dealer[up, ending], found[end, up]
                for other in range(len(share)):
                    into[other] += chance * share[other]
    return found
