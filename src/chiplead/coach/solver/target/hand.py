"""The chance that a bet gives, over every deal and with the best play of each. Chips are in tenths."""

from functools import cached_property

import numpy as np

from chiplead.blackjack.rules import BlackjackRules
from chiplead.blackjack.settlement import INSURANCE_ODDS
from chiplead.coach.solver.one_hand import hands
from chiplead.coach.solver.one_hand.draws import Draws
from chiplead.coach.solver.one_hand.ends import KEPT, PLAYED, SURRENDERED, UNSPLIT, tenths
from chiplead.coach.solver.target.menus import MOST_EXTRA_BETS, chances_of_multiples, menu, split_menus
from chiplead.coach.solver.target.prospects import Prospects
from chiplead.core.chips import HALF
from chiplead.odds.dealer import BLACKJACK
from chiplead.odds.hands import Floats
from chiplead.odds.states import FINISHES, STATES

_ANY_UP, _ACE_UP = slice(None), slice(1)
_START_ROWS = np.eye(STATES)[hands.START_STATE]
_FORBIDDEN = -1.0
_AT_ONCE = 256  # so many bets stay in the processor's cache
# Amounts to double or insure for are picked for typical hands, and then offered to every hand.
_SHARES = np.linspace(0, 1, 6)[1:, None]
_WIN_OR_LOSE_DOUBLED = np.array([[0.3, 0.7], [0.55, 0.45]])
_WIN_PUSH_OR_LOSE_INSURED = np.array([[0.8, 0.15, 0.05], [0.25, 0.1, 0.65]])


def is_plain(rules: BlackjackRules) -> bool:
    """Whether there are no splits, and no amounts to choose but the bet."""
    return rules.max_hands == 1 and not rules.insurance and not rules.double_for_less


class WholeHand:
    """A `worth` is by [multiple of the bet, lane], with a lane for each stack and bet.

    Matrices are multiplied in small pieces, which NumPy does not share out among threads.
    """

    def __init__(self, draws: Draws) -> None:
        self._draws, self._rules, self._step = draws, draws.rules, tenths(draws.rules.bet_step)
        self._multiples = draws.payouts.multiples
        won = chances_of_multiples(draws)[:UNSPLIT]
        self._won, self._against_blackjack = won.sum(axis=2), won[:, :, BLACKJACK]
        # [finish, up card, a loss or a push or a win or a dealer's blackjack]
        results = [self._multiples.tolist().index(multiple, 1) for multiple in (-2, 0, 2)]
        usual = (self._won - self._against_blackjack)[FINISHES:PLAYED, :, results]
        self._double_ends = np.dstack([usual, self._against_blackjack[FINISHES:PLAYED].sum(axis=-1)])

    def chances(self, later: Prospects, stacks: Floats, bets: Floats) -> Floats:
        found = np.empty(len(bets))
        for first in range(0, len(bets), _AT_ONCE):
            part = slice(first, first + _AT_ONCE)
            found[part] = self._chances(later, stacks[part], bets[part])
        return found

    def rough_chances(self, later: Prospects, stacks: Floats, bets: Floats) -> Floats:
        """Good enough to rank bets, by [bet, stack]. It leaves out splits and insurance."""
        doubled = bets + self._most_doubles(stacks - bets, bets)
        used, ways = self._menu
        # The first multiple is a blackjack's, whatever it pays.
        nets = [each / 2 * doubled if at and abs(each) == 2 else each * bets for at, each in enumerate(used)]
        return (ways @ later(stacks + np.rint(np.stack(nets, axis=1)))).max(axis=1)

    @cached_property
    def _menu(self) -> tuple[Floats, Floats]:
        """The multiples that an unsplit hand can win, and their chances by [way, multiple]."""

        def best_play(worth: Floats) -> Floats:
            return self._averaged(self._starts(worth, worth, [self._won[FINISHES:PLAYED] @ worth], _ANY_UP))

        ways = menu(self._multiples, best_play)
        used = ways.any(axis=0)
        return self._multiples[used], ways[:, used]

    def _averaged(self, starts: Floats) -> Floats:
        return self._draws.chances @ (self._draws.starts @ starts.swapaxes(0, 1))

    def _chances(self, later: Prospects, stacks: Floats, bets: Floats) -> Floats:
        nets = np.rint(self._multiples[:, None] * bets)
        worth = later(stacks + nets)
        doubles = [
            self._doubled(later, stacks, bets, more, 0, _ANY_UP)
            for more in self._doubles(later, stacks, bets)
        ]
        starts = self._starts(worth, worth, doubles, _ANY_UP)
        if self._rules.max_hands > 1:
            self._add_splits(starts[hands.PAIR_STARTS], worth, stacks // bets - 1)
        if self._rules.max_hands > 1 and self._rules.double_for_less and self._rules.double_after_split:
            # With too few chips for one more full double, every gain counts as short by the difference.
            short = bets - stacks % bets // self._step * self._step
            extra_bets = np.where(
                (2 * bets < stacks) & (stacks < 4 * bets) & (short < bets), stacks // bets, 0
            )
            self._add_splits(
                starts[hands.PAIR_STARTS], later(stacks + nets - short * (nets >= 0)), extra_bets
            )
        for insurance in self._insurances(later, stacks, bets) if self._rules.insurance else ():
            lost, paid = (later(stacks + nets + odds * insurance) for odds in (-1, INSURANCE_ODDS))
            more = self._most_doubles(stacks - bets - insurance, bets)
            doubled = self._doubled(later, stacks, bets, more, insurance, _ACE_UP)
            insured = self._starts(lost, paid, [doubled], _ACE_UP)
            np.maximum(starts[:, _ACE_UP], insured, out=starts[:, _ACE_UP])
        return self._averaged(starts)

    def _starts(self, worth: Floats, if_blackjack: Floats, doubles: list[Floats], ups: slice) -> Floats:
        """[first two cards, up card, lane] with no split. Insurance makes `if_blackjack` differ."""
        draws, against = self._draws, self._against_blackjack[:, ups]

        def ends(rows: slice | int) -> Floats:
            return self._won[rows, ups] @ worth + against[rows] @ (if_blackjack - worth)

        played = np.concatenate([ends(slice(FINISHES)), *doubles])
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
                values = (ways.reshape(len(ways), -1, len(worth)) @ worth[:, lanes]).max(axis=0)
                pairs[..., lanes] = np.maximum(pairs[..., lanes], values.reshape(*pairs.shape[:2], -1))

    def _doubled(
        self,
        later: Prospects,
        stacks: Floats,
        bets: Floats,
        more: Floats,
        insurance: Floats | float,
        ups: slice,
    ) -> Floats:
        """[finish, up card, lane], with `more` added to the bet."""
        stake = bets + more
        lost_to_blackjack = bets if self._rules.dealer_peeks else stake
        finals = stacks + np.array([-stake, 0 * stake, stake, -lost_to_blackjack]) - insurance
        finals[-1] += (1 + INSURANCE_ODDS) * insurance
        return self._double_ends[:, ups] @ np.where(more > 0, later(finals), _FORBIDDEN)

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
