"""A round as a state machine: one look-up a card. What it cannot play, it hands over to plain code."""

from collections.abc import Callable, Hashable
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np

from chiplead.core.cards import RANKS
from chiplead.odds.dealer import BLACKJACK
from chiplead.odds.hands import Ints
from chiplead.odds.states import BUST_STATE, SOFT_21
from chiplead.red_dog.rules import RedDogRules
from chiplead.red_dog.settlement import call, settle
from chiplead.simulation.counting import COUNTS
from chiplead.simulation.playbook import (
    ACE,
    BET,
    DEALT,
    DOUBLE,
    DRAWN,
    HIT,
    KEPT,
    PAIR,
    STAND,
    SURRENDER,
    SURRENDERED,
    TEN,
    Playbook,
)
from chiplead.simulation.shoes import LONGEST_ROUND, Shorts

# The first states, each times the kinds of card: a round has ended with one of the results, or...
MOST_RESULTS = 12
BETWEEN_ROUNDS = (
    MOST_RESULTS  # ...with one that is already counted; then those that skip 1, 2, ... cards to there
)
HANDED_OVER = BETWEEN_ROUNDS + LONGEST_ROUND
SHOE_DONE = HANDED_OVER + 1

# A state under construction is a function from the next card to the next state, with its first arguments.
# A number is a result, and None hands over.
_State = tuple[Hashable, ...] | int | None


class Machine(NamedTuple):
    after: Shorts  # [state + kind of card]
    results: Ints  # in tenths of the bet
    kinds: int


def _build(first_card: Callable[[int], _State], kinds: int) -> Machine:
    results: list[int] = []
    numbers: dict[Any, int] = {None: HANDED_OVER}
    to_do: list[Any] = []

    def number(state: _State) -> int:
        if state not in numbers:
            if isinstance(state, tuple):
                to_do.append(state)
                numbers[state] = SHOE_DONE + len(to_do)
            elif state is not None:
                results.append(state)
                numbers[state] = len(results) - 1
        return numbers[state]

    rows = [[number(first_card(card)) for card in range(kinds)]] * (BETWEEN_ROUNDS + 1)
    rows += [[skipping] * kinds for skipping in range(BETWEEN_ROUNDS, HANDED_OVER - 1)]
    rows += [[SHOE_DONE] * kinds] * 2
    for function, *known in to_do:
        rows.append([number(function(*known, card)) for card in range(kinds)])
    assert len(results) <= MOST_RESULTS
    assert len(rows) * kinds <= 2**16
    return Machine((kinds * np.array(rows)).astype(np.uint16).ravel(), np.array(results), kinds)


def red_dog_machine(rules: RedDogRules, double_from: int) -> Machine:
    def second_card(first: int, second: int) -> _State:
        return (
            0 if call(rules, first, second).kind == "consecutive" else (third_card, *sorted((first, second)))
        )

    def third_card(*ranks: int) -> _State:
        doubled = (call(rules, *ranks[:2]).spread or 0) >= double_from
        return int(settle(rules, ranks, Decimal(BET * (1 + doubled))).net)

    return _build(lambda first: (second_card, first), len(RANKS))


def blackjack_machine(book: Playbook) -> Machine:
    """It hands over a split, and any choice that depends on the count."""
    after, finish, endings, pays = (
        table.tolist() for table in (book.after, book.finish, book.dealer_ending, book.pays)
    )
    moves = np.where((book.moves == book.moves[0]).all(axis=0), book.moves[0], -np.ones(1, int)).tolist()

    def second_card(first: int, card: int) -> _State:
        state = after[after[0][first]][card]
        return up_card, state, PAIR + min(card, TEN) if card == first and book.most_hands > 1 else state

    def up_card(state: int, hand: int, card: int) -> _State:
        if card == ACE and book.insures_from < len(COUNTS):
            return None
        return hole_card, state, moves[DEALT][min(card, TEN)][hand], min(card, TEN)

    def hole_card(state: int, move: int, up: int, card: int) -> _State:
        dealer = after[after[0][up]][card]
        natural = dealer == SOFT_21
        if state == SOFT_21 and (move == STAND or (natural and book.peeks)):
            return int(pays[KEPT][BLACKJACK if natural else 0])
        if natural and book.peeks:
            return int(pays[finish[state]][BLACKJACK])
        if move == SURRENDER:
            return int(pays[SURRENDERED][BLACKJACK if natural else 0])
        return play(state, move, up, dealer)

    def play(state: int, move: int, up: int, dealer: int) -> _State:
        if move == STAND:
            return stand(state, 1, dealer)
        return (
            (hit_card, state, up, dealer)
            if move == HIT
            else (double_card, state, dealer)
            if move == DOUBLE
            else None
        )

    def hit_card(state: int, up: int, dealer: int, card: int) -> _State:
        state = after[state][card]
        return play(state, moves[DRAWN][up][state], up, dealer)

    def double_card(state: int, dealer: int, card: int) -> _State:
        return stand(after[state][card], 2, dealer)

    def stand(state: int, bets: int, dealer: int) -> _State:
        if state == BUST_STATE or dealer == SOFT_21:
            return int(bets * pays[finish[state]][BLACKJACK])
        return compare(finish[state], bets, dealer)

    def compare(mine: int, bets: int, dealer: int) -> _State:
        return (
            (dealer_card, mine, bets, dealer)
            if endings[dealer] < 0
            else int(bets * pays[mine][endings[dealer]])
        )

    def dealer_card(mine: int, bets: int, dealer: int, card: int) -> _State:
        return compare(mine, bets, after[dealer][card])

    return _build(lambda first: (second_card, first), book.after.shape[1])
