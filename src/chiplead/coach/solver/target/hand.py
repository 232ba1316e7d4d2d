"""The chance that a bet gives, over every deal and with the best play of each. Chips are in tenths."""

from functools import cached_property

import numpy as np

from chiplead.blackjack.settlement import INSURANCE_ODDS
from chiplead.coach.solver.one_hand import hands
from chiplead.coach.solver.one_hand.draws import Draws
from chiplead.coach.solver.one_hand.ends import KEPT, PLAYED, SURRENDERED, UNSPLIT, tenths
from chiplead.coach.solver.target.menus import MOST_EXTRA_BETS, chances_of_multiples, menu, split_menus
from chiplead.coach.solver.target.prospects import Prospects
from chiplead.core.chips import HALF
from chiplead.odds.dealer import BLACKJACK
from chiplead.odds.hands import VALUES, Floats
from chiplead.odds.states import FINISHES, STATES

_ANY_UP, _ACE_UP = slice(None), slice(1)
_START_ROWS = np.eye(STATES)[hands.START_STATE]
_FORBIDDEN = -1.0
_AT_ONCE = 256  # so many bets stay in the processor's cache
# Amounts to double or insure for are picked for typical hands, and then offered to every hand.
_SHARES = np.linspace(0, 1, 6)[1:, None]
_WIN_OR_LOSE_DOUBLED = np.array([[0.3, 0.7], [0.55, 0.45]])
_WIN_PUSH_OR_LOSE_INSURED = np.array([[0.8, 0.15, 0.05], [0.25, 0.1, 0.65]])


class WholeHand:
    """A `worth` is by [multiple of the bet, lane], with a lane for each stack and bet."""

    def __init__(self, draws: Draws) -> None:
        self._draws, self._rules, self._step = draws, draws.rules, tenths(draws.rules.bet_step)
        self._multiples = draws.payouts.multiples
        self._at = {multiple: at for at, multiple in enumerate(self._multiples.tolist()) if at}
        won = chances_of_multiples(draws)[:UNSPLIT]
        self._won, self._against_blackjack = won.sum(axis=2), won[:, :, BLACKJACK]

    def chances(self, later: Prospects, stacks: Floats, bets: Floats) -> Floats:
        found = np.empty(len(bets))
        for first in range(0, len(bets), _AT_ONCE):
            part = slice(first, first + _AT_ONCE)
            found[part] = self._chances(later, stacks[part], bets[part])
        return found

    def rough_chances(self, later: Prospects, stacks: Floats, bets: Floats) -> Floats:
        """Good enough to rank bets, by [bet, stack]. It leaves out splits and insurance."""
        used = self._menu.any(axis=0)
        nets = self._multiples[used, None, None] * bets
        doubled = bets + self._most_doubles(stacks - bets, bets)
        for row in np.flatnonzero(np.abs(self._multiples[used]) == 2):
            if row:  # the first is a blackjack, whatever it pays
                nets[row] = np.sign(nets[row]) * doubled
        worth = later(stacks + np.rint(nets)).reshape(len(nets), -1)
        return (self._menu[:, used] @ worth).max(axis=0).reshape(bets.shape)

    @cached_property
    def _menu(self) -> Floats:
        def best_play(worth: Floats) -> Floats:
            return self._averaged(self._starts(worth, worth, [self._won[FINISHES:PLAYED] @ worth], _ANY_UP))

        return menu(self._multiples, best_play)

    def _averaged(self, starts: Floats) -> Floats:
        return self._draws.chances @ np.tensordot(self._draws.starts, starts, 1)

    def _chances(self, later: Prospects, stacks: Floats, bets: Floats) -> Floats:
        nets = np.rint(self._multiples[:, None] * bets)
        worth = later(stacks + nets)
        doubles = [self._doubled(later, stacks, bets, more, 0) for more in self._doubles(later, stacks, bets)]
        starts = self._starts(worth, worth, doubles, _ANY_UP)
        if self._rules.max_hands > 1:
            self._add_splits(starts[hands.PAIR_STARTS], worth, stacks // bets - 1)
        for insurance in self._insurances(later, stacks, bets) if self._rules.insurance else ():
            lost, paid = (later(stacks + nets + odds * insurance) for odds in (-1, INSURANCE_ODDS))
            more = self._most_doubles(stacks - bets - insurance, bets)
            insured = self._starts(lost, paid, [self._doubled(later, stacks, bets, more, insurance)], _ACE_UP)
            np.maximum(starts[:, _ACE_UP], insured, out=starts[:, _ACE_UP])
        return self._averaged(starts)

    def _starts(self, worth: Floats, if_blackjack: Floats, doubles: list[Floats], ups: slice) -> Floats:
        """[first two cards, up card, lane] with no split. Insurance makes `if_blackjack` differ."""
        draws, against = self._draws, self._against_blackjack[:, ups]

        def ends(rows: slice | int) -> Floats:
            return self._won[rows, ups] @ worth + against[rows] @ (if_blackjack - worth)

        played = np.concatenate([ends(slice(FINISHES)), *(each[:, ups] for each in doubles)])
        best = hands.best_values(
            played.reshape(len(played), -1), draws.chances, draws.one_card, draws.may_double, _START_ROWS
        ).reshape(-1, *played.shape[1:])
        if self._rules.surrender != "none":
            np.maximum(best, ends(SURRENDERED), out=best)
        blackjack = best[hands.BLACKJACK_START]
        if self._rules.dealer_peeks:  # it meets the dealer's before it can be doubled
            blackjack += (against[KEPT] - against[0]) @ if_blackjack
        np.maximum(blackjack, ends(KEPT), out=blackjack)
        return best

    def _add_splits(self, pairs: Floats, worth: Floats, extra_bets: Floats) -> None:
        for purse, ways in split_menus(self._rules).items():
            if len(lanes := np.flatnonzero(np.minimum(extra_bets, MOST_EXTRA_BETS) == purse)):
                values = (ways.reshape(-1, len(worth)) @ worth[:, lanes]).reshape(*ways.shape[:-1], -1)
                pairs[..., lanes] = np.maximum(pairs[..., lanes], values.max(axis=0))

    def _doubled(
        self, later: Prospects, stacks: Floats, bets: Floats, more: Floats, insurance: Floats | float
    ) -> Floats:
        """[finish, up card, lane], with `more` added to the bet."""
        stake, rows = bets + more, slice(FINISHES, PLAYED)
        lost_to_blackjack = bets if self._rules.dealer_peeks else stake
        finals = stacks + np.array([-stake, 0 * stake, stake, -lost_to_blackjack]) - insurance
        finals[-1] += (1 + INSURANCE_ODDS) * insurance
        usual = (self._won - self._against_blackjack)[rows][..., [self._at[-2], self._at[0], self._at[2]]]
        chances = np.dstack([usual, self._against_blackjack[rows].sum(axis=-1)])
        worth = np.where(more > 0, later(finals), _FORBIDDEN)
        return (chances.reshape(-1, len(worth)) @ worth).reshape(FINISHES, len(VALUES), -1)

    def _most_doubles(self, spare: Floats, bets: Floats) -> Floats:
        if self._rules.double_for_less:
            return np.minimum(bets, np.floor(spare / self._step) * self._step)
        return bets * (spare >= bets)

    def _doubles(self, later: Prospects, stacks: Floats, bets: Floats) -> list[Floats]:
        most = self._most_doubles(stacks - bets, bets)
        if not self._rules.double_for_less:
            return [most]
        gaps, step = later.marks[:, None] - stacks, self._step
        stakes = np.abs(np.ceil(gaps / step)) * step  # a win reaches the mark, or a loss stays on it
        amounts = np.vstack([stakes - bets, np.floor(_SHARES * most / step) * step]).clip(step, most)
        outcomes = later(stacks + np.array([bets + amounts, -bets - amounts]))
        return [most, *_best_of(amounts, np.tensordot(_WIN_OR_LOSE_DOUBLED, outcomes, 1))]

    def _insurances(self, later: Prospects, stacks: Floats, bets: Floats) -> Floats:
        """[amount, lane]: the best for a good hand, for a poor one, and for a blackjack."""
        half, lost = tenths(HALF), stacks - bets
        most = np.floor(np.minimum(bets / 2, lost) / half) * half
        kept = self._draws.payouts.by_end[KEPT]
        marks, chance = later.marks[:, None], self._draws.dealer[0, BLACKJACK]

        def amounts_after(loss: Floats) -> Floats:
            enough = np.ceil((marks - loss) / INSURANCE_ODDS / half) * half
            return np.vstack([enough, np.floor(_SHARES * most / half) * half]).clip(0, most)

        amounts = amounts_after(lost)
        otherwise = later(np.array([stacks + bets, stacks, lost])[:, None] - amounts)
        played = (1 - chance) * np.tensordot(_WIN_PUSH_OR_LOSE_INSURED, otherwise, 1)
        for_hands = _best_of(amounts, played + chance * later(lost + INSURANCE_ODDS * amounts))
        tied, won = (stacks + np.rint(kept[ending] * bets) for ending in (BLACKJACK, 0))
        amounts = amounts_after(tied)
        worth = chance * later(tied + INSURANCE_ODDS * amounts) + (1 - chance) * later(won - amounts)
        return np.vstack([for_hands, _best_of(amounts, worth[None])])


def _best_of(amounts: Floats, worth: Floats) -> Floats:
    """[hand, lane], from amounts by [amount, lane] and their worth by [hand, amount, lane]."""
    return np.take_along_axis(amounts, worth.argmax(axis=1), axis=0)
