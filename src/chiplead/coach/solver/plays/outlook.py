"""What my final stack is worth once the cards are out, for each of the dealer's endings."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np

from chiplead.blackjack.hands import Hand, points
from chiplead.blackjack.view import BlackjackView, SeatView
from chiplead.coach.reach import known
from chiplead.coach.solver.duel import Duel, Side
from chiplead.coach.solver.field import best_ends
from chiplead.coach.solver.one_hand.choices import Choices
from chiplead.coach.solver.one_hand.ends import (
    ALL_IN,
    PLAYED,
    UNSPLIT,
    final_chips,
    hand_nets,
    insurance_nets,
    purses,
    tenths,
)
from chiplead.coach.solver.one_hand.hands import start_of
from chiplead.coach.solver.plays import last_play
from chiplead.coach.solver.standing import padded, standing, worth_of_ends
from chiplead.coach.solver.table import Table
from chiplead.core.cards import parse_card
from chiplead.odds.dealer import BLACKJACK, ENDINGS
from chiplead.odds.hands import Floats, Ints
from chiplead.odds.states import FINISHES

# From my final stacks to my chances, both by [end, dealer's ending].
Outlook: TypeAlias = Callable[[Floats], Floats]

_PAIRS_TRIED = 800_000
_ENDINGS = np.arange(len(ENDINGS))


class Method(NamedTuple):
    """How the experts behind me are played on the last hand."""

    smaller_doubles: int  # the amounts that each may double for, besides its most
    error: float  # as `benchmarks/perfect_play.py` measures it


# Each answers me and those before it, but expects basic strategy of those behind, and none splits.
_ONE_BY_ONE = Method(0, 0.07)
# Best first. The first that fits the budget is used.
METHODS = (Method(6, 0), Method(1, 0.001), _ONE_BY_ONE)


@dataclass(frozen=True, slots=True)
class Rival:
    finals: Floats  # [end, dealer's ending]
    chances: Floats  # of each end, by basic strategy
    start: int | None = None  # while the hand is still to be played
    purse: int = ALL_IN


class DealtTable:
    """The table with its cards. While insurance is open, the dealer may still have a blackjack."""

    def __init__(self, table: Table, view: BlackjackView, method: Method, *, insuring: bool) -> None:
        self.table, self.view, self._method, self.insuring = table, view, method, insuring
        self.shortcut_error = 0.0
        self._budget = last_play.Budget(_PAIRS_TRIED * table.effort)
        self.up = points(parse_card(view.dealer.cards[0]))
        self.peeked = table.rules.dealer_peeks and not insuring
        self.dealer = table.draws.dealer[self.up - 1] * ((_ENDINGS != BLACKJACK) | (not self.peeked))
        self.dealer /= self.dealer.sum() or 1
        self.rivals = {
            seat: self._rival(seat, played=seat < table.me and not insuring) for seat in table.rivals
        }

    @property
    def behind_me(self) -> list[int]:
        return list(range(self.table.me + 1, len(self.table.stacks)))

    def choices(self, seat: int, my_finals: Floats, smaller_doubles: int) -> Choices:
        """Of a rival who has yet to play."""
        table, start = self.table, self.rivals[seat].start
        assert start is not None
        others = [rival.finals[:UNSPLIT] for other, rival in self.rivals.items() if other != seat]
        stakes = table.stacks[seat], table.bets[seat], tenths(table.seats[seat].insurance)
        return Choices(
            table.draws, start, *stakes, np.vstack([my_finals[:UNSPLIT], *others]), smaller_doubles
        )

    def nets(self, seat: SeatView, hands: int) -> Floats:
        """Of a seat's first so many hands."""
        split = len(seat.hands) > 1
        played = [
            Hand(hand.cards, known(hand.stake), split, surrendered=hand.surrendered)
            for hand in seat.hands[:hands]
        ]
        return sum((hand_nets(self.table.rules, hand) for hand in played), np.zeros(len(ENDINGS)))

    def _rival(self, at: int, *, played: bool) -> Rival:
        table, seat = self.table, self.table.seats[at]
        insurance, bet = tenths(seat.insurance), table.bets[at]
        if played:
            return Rival(
                (table.stacks[at] + insurance_nets(insurance) + self.nets(seat, len(seat.hands)))[None],
                np.ones(1),
            )
        stack, paid, start = (
            table.stacks[at] - insurance,
            table.draws.payouts,
            start_of(table.rules, seat.hands[0].cards),
        )
        finals = final_chips(paid.multiples, stack, bet)[paid.index] + insurance + insurance_nets(insurance)
        purse = int(purses(table.rules, stack - bet, bet))
        return Rival(finals, table.draws.starts_by_chart(self.up, purse)[start], start, purse)

    def last_hand(self, finals: Floats) -> Floats:
        table = self.table
        reacting = self.behind_me
        if not table.terms.among_experts or not reacting:
            stacks, index = np.unique(finals, return_inverse=True)
            lanes = _Lanes(self, None)
            return lanes.standing(table.me, stacks)[0, index.reshape(finals.shape), _ENDINGS]
        if table.duel:
            duel, seat = Duel(table.terms), table.seats[1]
            rival = Side.at(table, 1, table.bets[1], tenths(seat.insurance))
            reply = duel.reply(finals, rival, self.dealer[None], [self.up - 1])[self.rivals[1].start, 0]
            return np.repeat(1 - reply[:, None], len(ENDINGS), axis=1)
        if self._method.smaller_doubles and not self.insuring:
            return self._among_experts(finals, reacting, last_play.my_chances)
        self.shortcut_error = _ONE_BY_ONE.error
        lanes = _Lanes(self, finals)
        for seat_number in reacting:
            lanes.react(seat_number)
        return lanes.standing(table.me, finals)[:, _ENDINGS, _ENDINGS]

    def last_hand_for_all(self, finals: Floats) -> Floats:
        """[my end, dealer's ending, seat]"""
        reacting = self.behind_me if self.table.terms.among_experts else []
        if reacting and self._method.smaller_doubles and not self.insuring:
            return self._among_experts(finals, reacting, last_play.everyones_chances)
        lanes = _Lanes(self, finals)
        for seat in reacting:
            lanes.react(seat)
        return np.stack([lanes.chance_of(seat) for seat in range(len(self.table.stacks))], axis=-1)

    def _among_experts(self, finals: Floats, reacting: list[int], chances: Callable[..., Floats]) -> Floats:
        table = self.table
        finished = [rival.finals[0] for seat, rival in self.rivals.items() if seat not in reacting]
        to_play = [self.choices(seat, finals, self._method.smaller_doubles) for seat in reacting]
        self.shortcut_error = self._method.error * table.rules.double_for_less
        return chances(finals, finished, to_play, self.dealer, table.terms.places, self._budget)


class _Lanes:
    """Everyone's final stacks as `standing` takes them, with a lane for each of my ends, or one for all."""

    def __init__(self, dealt: DealtTable, mine: Floats | None) -> None:
        self._dealt, self._lanes = dealt, 1 if mine is None else len(mine)
        self._stacks: dict[int, Floats] = {}  # [lane, kind]
        self._chances: dict[int, Floats] = {}  # [lane, kind, ending]
        for seat, rival in dealt.rivals.items():
            self._set(seat, rival.finals, rival.chances[None])
        if mine is not None:
            self._stacks[dealt.table.me] = mine
            self._chances[dealt.table.me] = np.eye(len(ENDINGS))[None]

    def react(self, seat: int) -> None:
        dealt, rival = self._dealt, self._dealt.rivals[seat]
        stacks, index = _kinds(rival.finals[:UNSPLIT])
        worth = worth_of_ends(self.standing(seat, stacks), index, np.tile(dealt.dealer, (self._lanes, 1)))
        if rival.purse == ALL_IN:
            worth[FINISHES:PLAYED] = -1
        self._set(
            seat,
            rival.finals[:UNSPLIT],
            best_ends(dealt.table.draws, worth, np.full(self._lanes, rival.start)),
        )

    def chance_of(self, seat: int) -> Floats:
        """[lane, ending]"""
        return (self.standing(seat, self._stacks[seat])[..., _ENDINGS] * self._chances[seat]).sum(axis=1)

    def standing(self, seat: int, stacks: Floats) -> Floats:
        others = [other for other in self._stacks if other != seat]
        kinds = max(self._stacks[other].shape[1] for other in others)
        theirs = np.zeros((self._lanes, len(others), kinds))
        chances = np.zeros((*theirs.shape, len(ENDINGS)))
        for at, other in enumerate(others):
            used = self._stacks[other].shape[1]
            theirs[:, at, :used], chances[:, at, :used] = self._stacks[other], self._chances[other]
        rows = np.arange(self._lanes * len(others)).reshape(self._lanes, -1)
        mine = np.array(np.broadcast_to(stacks, (self._lanes, stacks.shape[-1])), order="C")
        return standing(
            mine,
            theirs,
            rows,
            padded(chances.reshape(-1, kinds, len(ENDINGS))),
            self._dealt.table.terms.places,
        )

    def _set(self, seat: int, finals: Floats, chances: Floats) -> None:
        used = chances.any(axis=0)
        stacks, index = _kinds(finals[used])
        self._stacks[seat] = stacks[None]
        self._chances[seat] = np.tensordot(chances[:, used], np.eye(len(stacks))[index].transpose(0, 2, 1), 1)


def _kinds(finals: Floats) -> tuple[Floats, Ints]:
    stacks, index = np.unique(finals, return_inverse=True)
    return stacks, index.reshape(finals.shape)
