"""What a shoe's present proportions mean for the dealer, for the best play, and for basic strategy."""

from functools import cache, cached_property, lru_cache
from itertools import product

import numpy as np

from chiplead.blackjack.rules import BlackjackRules
from chiplead.coach.solver.one_hand import hands
from chiplead.coach.solver.one_hand.ends import (
    ALL_IN,
    ANYTHING,
    ENDS,
    KEPT,
    PLAYED,
    PURSES,
    SPLIT_END,
    SURRENDERED,
    UNSPLIT,
    payouts,
)
from chiplead.coach.solver.one_hand.hands import START_STATE, STARTS, Flags
from chiplead.odds import states
from chiplead.odds.dealer import BLACKJACK, DEALER_BUSTS, ENDINGS
from chiplead.odds.game import chart_for
from chiplead.odds.hands import VALUES, Floats, Ints
from chiplead.odds.states import AFTER, FINISH, FINISHES, STATES, TOTALS, state_of

_VERBS = ("stand", "hit", "double", "surrender", "split")
_STAND, _HIT, _DOUBLE, _SURRENDER = range(4)
_FINISH_ROWS = np.eye(FINISHES)[FINISH]
_NEXT_STATES = np.eye(STATES)[AFTER]
_START_ROWS = np.eye(STATES)[START_STATE]
_ONE_CARD = [state_of([value]) for value in VALUES]


@lru_cache(maxsize=16)
def draws_from(rules: BlackjackRules, counts: tuple[int, ...]) -> "Draws":
    return Draws(rules, np.array(counts))


def full_shoe(rules: BlackjackRules) -> "Draws":
    return draws_from(rules, (4 * rules.decks,) * 9 + (16 * rules.decks,))


class Draws:
    def __init__(self, rules: BlackjackRules, counts: Ints) -> None:
        self.rules, self.counts, self.payouts = rules, counts, payouts(rules)
        self.chances: Floats = counts / counts.sum()
        self._next = self.chances @ _NEXT_STATES  # [state, state with one more card]
        self.one_card: Floats = self._next @ _FINISH_ROWS
        self.may_double = _may_double(rules)
        self.starts_by_chart = cache(self._starts_by_chart)

    @cached_property
    def dealer(self) -> Floats:
        """[up card - 1, ending], before any peek."""
        ends = np.zeros((STATES, len(ENDINGS)))
        ends[states.BUST_STATE, DEALER_BUSTS] = 1
        for state in hands.BACKWARD:
            if self.rules.dealer_draws(*TOTALS[state]):
                ends[state] = self._next[state] @ ends
            else:
                ends[state, TOTALS[state][0] - 17] = 1
        found = ends[_ONE_CARD]
        for up, hole in ((1, 10), (10, 1)):
            found[up - 1, BLACKJACK] = self.chances[hole - 1]
            found[up - 1, BLACKJACK - 1] -= self.chances[hole - 1]
        return found.clip(0)

    @cached_property
    def starts(self) -> Floats:
        """The chance of each of STARTS."""
        found = np.zeros(len(STARTS))
        for cards in product(VALUES, repeat=2):
            chance = self.chances[cards[0] - 1] * self.chances[cards[1] - 1]
            paired = cards[0] == cards[1]
            if cards == (10, 10) and self.rules.split_by == "rank":
                found[STARTS.index((20, 0))] += chance * 3 / 4
                chance /= 4
            found[STARTS.index((state_of(cards), cards[0] * paired))] += chance
        return found

    def best_starts(self, worth: Floats, for_less: Floats | None = None) -> Floats:
        """[start, lane] from the worth of each end. Without the rows of a split, there is none.

        `for_less` is the worth of each finish for each smaller double. A worth below zero forbids an end.
        """
        played = worth[:PLAYED] if for_less is None else np.vstack([worth[:PLAYED], for_less])
        best = hands.best_values(played, self.chances, self.one_card, self.may_double, _START_ROWS)
        if self.rules.surrender != "none":
            np.maximum(best, worth[SURRENDERED], out=best)
        best[hands.BLACKJACK_START] = np.maximum(best[hands.BLACKJACK_START], worth[KEPT])
        if len(worth) > UNSPLIT:
            second = self.split_hands(worth[SPLIT_END].reshape(PLAYED, -1), slice(None))
            for row, first in enumerate(second.reshape(len(VALUES), PLAYED, -1)):
                pair = best[hands.PAIR_STARTS][row]
                np.maximum(pair, self.split_hands(first, slice(row, row + 1))[0], out=pair)
        return best

    def split_hands(self, worth: Floats, cards: slice) -> Floats:
        """[card, lane]: the best play of a split hand that has yet to get its second card."""
        may_double = self.may_double & self.rules.double_after_split
        dealt = self._next[_ONE_CARD][cards]
        found = hands.best_values(worth, self.chances, self.one_card, may_double, dealt)
        if not cards.start:
            found[0] = self.one_card[_ONE_CARD[0]] @ worth[:FINISHES]  # an ace gets one card
        return found

    def _by_chart(self, up: int, purse: int, kind: str) -> Floats:
        """[state, unsplit end]: where basic strategy takes a "first", "split" or "drawn" hand."""
        moves = _moves(self.rules, up, purse, kind)
        hits = np.repeat((_moves(self.rules, up, purse, "drawn") == _HIT)[:, None], STATES, axis=1)
        found = np.zeros((STATES, UNSPLIT))
        hit = hands.finishes_after_hit(np.arange(STATES), hits, self.chances)
        found[:, :FINISHES] = np.where(
            (moves == _HIT)[:, None], hit, _FINISH_ROWS * (moves == _STAND)[:, None]
        )
        found[:, FINISHES:PLAYED] = self.one_card * (moves == _DOUBLE)[:, None]
        found[:, SURRENDERED] = moves == _SURRENDER
        return found

    def _split_by_chart(self, up: int, purse: int) -> Floats:
        """[card - 1, played end] for a split hand that has yet to get its second card."""
        found = self._next[_ONE_CARD] @ self._by_chart(up, purse, "split")[:, :PLAYED]
        found[0] = np.pad(self.one_card[_ONE_CARD[0]], (0, FINISHES))
        return found

    def _starts_by_chart(self, up: int, purse: int) -> Floats:
        """[start, end]. A pair is split once at most."""
        found = np.zeros((len(STARTS), ENDS))
        found[:, :UNSPLIT] = self._by_chart(up, purse, "first")[START_STATE]
        found[hands.BLACKJACK_START] = np.arange(ENDS) == KEPT
        if purse == ANYTHING and self.rules.max_hands > 1:
            each = self._split_by_chart(up, purse)
            for value in _pairs_split(self.rules, up):
                both = np.outer(each[value - 1], each[value - 1])
                found[hands.PAIR_STARTS][value - 1] = np.bincount(SPLIT_END.ravel(), both.ravel(), ENDS)
        return found

    @cached_property
    def basic(self) -> Floats:
        """[purse, up card - 1, start, end]"""
        return np.array([[self.starts_by_chart(up, purse) for up in VALUES] for purse in PURSES])


@cache
def _may_double(rules: BlackjackRules) -> Flags:
    return np.array([rules.doubles_on(total, soft) for total, soft in TOTALS])


@lru_cache(maxsize=1024)
def _moves(rules: BlackjackRules, up: int, purse: int, kind: str) -> Ints:
    chart = chart_for(rules.of_play)
    doubling = purse != ALL_IN and (kind == "first" or (kind == "split" and rules.double_after_split))
    usual = ["stand", "hit"] + ["surrender"] * (kind == "first" and rules.surrender != "none")
    moves = []
    for total, soft in TOTALS:
        legal = usual + ["double"] * (doubling and rules.doubles_on(total, soft))
        moves.append("stand" if total >= 21 else chart.move(total, soft, None, up, legal))
    return np.array([_VERBS.index(move) for move in moves])


@lru_cache(maxsize=256)
def _pairs_split(rules: BlackjackRules, up: int) -> list[int]:
    chart = chart_for(rules.of_play)
    legal = [verb for verb in _VERBS if verb != "surrender" or rules.surrender != "none"]
    return [v for v in VALUES if chart.move(*TOTALS[state_of((v, v))], v, up, legal) == "split"]
