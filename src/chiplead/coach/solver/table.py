"""A decision as the solver reads it: seats by their place in the order of play, and chips in tenths."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from chiplead.blackjack.hands import points
from chiplead.blackjack.rules import BlackjackRules
from chiplead.blackjack.view import BlackjackView
from chiplead.bots.basic import basic
from chiplead.bots.bot import Decision
from chiplead.coach.solver.betting import EXPERT, MODELS, Limits, bets_of_rivals
from chiplead.coach.solver.one_hand.draws import Draws, draws_from, full_shoe
from chiplead.coach.solver.one_hand.ends import tenths
from chiplead.core.actions import Action
from chiplead.core.cards import Card, parse_card
from chiplead.odds.game import chart_for
from chiplead.odds.hands import Floats

# With fewer cards than this the shoe may run out, and then the discards are dealt on.
_FEWEST_UNSEEN = 20


@dataclass(frozen=True, slots=True)
class Table:
    rules: BlackjackRules
    draws: Draws
    stacks: Floats  # before the bets
    bets: Floats  # zero until made
    me: int
    hands_left: int
    places: int
    knockouts_in: tuple[int, ...]
    model: int  # of the rivals
    effort: float  # the share of the usual work to do
    seed: int

    @classmethod
    def of(cls, decision: Decision, seen: Sequence[Card], opponents: str, effort: float, seed: int) -> Self:
        rules, now = decision.rules, decision.tournament
        assert now
        assert isinstance(rules, BlackjackRules)
        return cls(
            rules,
            _unseen(rules, seen, decision.view),
            np.array([tenths(chips) for chips in now.stacks.values()]),
            np.array([tenths(now.bets.get(seat, 0)) for seat in now.stacks]),
            list(now.stacks).index(decision.seat),
            now.hands_left,
            now.advance,
            now.knockouts_in,
            MODELS.index(opponents),
            effort,
            seed,
        )

    @property
    def limits(self) -> Limits:
        return Limits(*map(tenths, (self.rules.min_bet, self.rules.max_bet, self.rules.bet_step)))

    @property
    def duel(self) -> bool:
        return len(self.stacks) == 2 and self.hands_left == 1

    def rng(self) -> np.random.Generator:
        """The same numbers at each call, so that choices are compared on the same cards."""
        return np.random.default_rng(self.seed)

    @property
    def rivals(self) -> list[int]:
        return [seat for seat in range(len(self.stacks)) if seat != self.me]

    @property
    def usual_bet(self) -> float:
        """What the rule of thumb would have me bet."""
        return float(self._all_bets(np.zeros(1), EXPERT)[0, self.me])

    def bets_after(self, mine: Floats) -> Floats:
        """[my bet, seat]: the bets, once those behind me have answered."""
        return self._all_bets(mine, self.model)

    def _all_bets(self, mine: Floats, model: int) -> Floats:
        bets = np.tile(self.bets, (len(mine), 1))
        bets[:, self.me] = mine
        knockout = 1 in self.knockouts_in
        bets_of_rivals(self.stacks, bets, model, self.hands_left, self.places, knockout, self.limits)
        return bets


def basic_action(decision: Decision) -> Action:
    """By the chart for the decision's own rules."""
    assert isinstance(decision.rules, BlackjackRules)
    return basic(replace(decision, chart=chart_for(decision.rules.of_play)))


def _unseen(rules: BlackjackRules, seen: Sequence[Card], view: BlackjackView | None) -> Draws:
    full = full_shoe(rules).counts
    face_up = []
    if view and view.dealer.cards:
        held = (card for seat in view.seats for hand in seat.hands for card in hand.cards)
        face_up = [parse_card(view.dealer.cards[0]), *held]
    if full.sum() - len(seen) - len(face_up) < _FEWEST_UNSEEN:
        seen = ()
    gone = np.bincount([points(card) - 1 for card in (*seen, *face_up)], minlength=len(full))
    counts = full - gone
    return Draws(rules, counts) if face_up else draws_from(rules, tuple(counts.tolist()))
