"""The chance to advance for every play, and for every amount to double or insure for."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from chiplead.blackjack.hands import Hand, Player, is_blackjack, points
from chiplead.blackjack.options import Turn, plays
from chiplead.coach.reach import known
from chiplead.coach.solver.curve import Curve, around, evenly, trace
from chiplead.coach.solver.duel import ACE_UP, Duel, Side
from chiplead.coach.solver.one_hand.ends import KEPT, PLAYED, SURRENDERED, insurance_nets, tenths
from chiplead.coach.solver.one_hand.hands import start_of
from chiplead.coach.solver.plays.outlook import DealtTable, Outlook
from chiplead.coach.solver.plays.removal import DrawsOfHand
from chiplead.core.actions import Amounts, Options
from chiplead.core.chips import Chips
from chiplead.odds.dealer import BLACKJACK, ENDINGS
from chiplead.odds.hands import Floats
from chiplead.odds.states import FINISHES

_MOST_AMOUNTS, _MOST_INSURANCES = 120, 24
# A weighted sum by these tells rows of final stacks apart.
_FINGERPRINT = np.sqrt([2, 3, 5, 7, 11, 13, 17])


class MyPlay:
    """`or_else` has the other tables that this may be, where a rival's bet is secret."""

    def __init__(
        self, dealt: DealtTable, options: Options, outlook: Outlook, or_else: Sequence[DealtTable] = ()
    ) -> None:
        table, view, self._or_else = dealt.table, dealt.view, or_else
        assert view.turn
        self._table, self._dealt, self._options, self._outlook = table, dealt, options, outlook
        self._insuring = dealt.insuring
        self._seat = seat = table.seats[table.me]
        self._hand, self._bet = seat.hands[view.turn.hand].cards, tenths(seat.bet)
        self._waiting = len(seat.hands) - view.turn.hand - 1  # split hands
        self._blackjack = len(seat.hands) == 1 and is_blackjack(self._hand)
        self._paid = table.draws.payouts.by_end
        self._draws = DrawsOfHand(dealt, [points(card) for card in self._hand])
        self._spare, self._played = tenths(seat.chips), dealt.nets(seat, view.turn.hand)
        self._base = table.stacks[table.me] + insurance_nets(tenths(seat.insurance))
        self.error = 0.0
        # Far from the end, the chance is nearly a straight line in the amount.
        self._detail = table.effort * (1 if table.last_hand else 0.2 if table.terms.near_a_cut else 0)

    @property
    def exact(self) -> bool:
        """Whether mine are the only cards still to be drawn before the dealer's."""
        last = self._table.last_hand and all(rival.start is None for rival in self._dealt.rivals.values())
        return last and not self._waiting and "split" not in self._options

    def curves(self) -> dict[str, Curve]:
        if not (legal := self._options.get("insure")):
            return self._plays(self._options, _MOST_AMOUNTS)
        insured = self._insured_in_duel if self._table.duel and not self._or_else else self._insured
        lost = self._base[BLACKJACK] + self._paid[KEPT if self._blackjack else 0, BLACKJACK] * self._bet
        turning = np.concatenate(
            [
                (self._rival_stacks() - lost) / 2,
                *(self._base[0] + won * self._bet - self._rival_stacks() for won in (-1, 0, 1)),
            ]
        )
        most = int(_MOST_INSURANCES * self._detail)
        curve = trace(
            lambda amounts: np.array([*map(insured, amounts)]),
            legal,
            evenly(legal, 5 if most else 2),
            around(turning, legal),
            most and max(most, 8),
        )
        self.error = curve.doubt(legal) if most else 0
        return {"decline": Curve.point(insured(0)), "insure": curve}

    def _plays(self, options: Options, most_amounts: int) -> dict[str, Curve]:
        ends = [*range(FINISHES), SURRENDERED, KEPT]
        worth = self._worth(np.rint(self._bet * self._paid[ends]), 0, self._waiting)
        *_, surrendered, kept = worth
        chances = {"stand": self._draws.settled(kept) if self._blackjack else self._draws.stand(worth)}
        if "hit" in options:
            chances["hit"] = self._draws.hit(worth[:FINISHES])
        if "surrender" in options:
            chances["surrender"] = self._draws.settled(surrendered)
        if "split" in options:
            chances["split"] = self._draws.settled(
                self._worth(np.zeros((1, len(ENDINGS))), self._bet, self._waiting + 2)[0]
            )
        curves = {verb: Curve.point(chance) for verb, chance in chances.items()}
        if legal := options.get("double"):
            curves["double"] = self._doubles(
                legal, max(2, int(most_amounts * self._detail) >> 2 * self._waiting)
            )
        return curves

    def _doubles(self, legal: Amounts, most: int) -> Curve:
        one_card = self._draws.one_card()

        def chances(amounts: Floats) -> Floats:
            nets = (self._bet + amounts)[:, None, None] * self._paid[:FINISHES]
            worth = self._worth(nets.reshape(-1, len(ENDINGS)), amounts.repeat(FINISHES), self._waiting)
            return (worth.reshape(nets.shape) * one_card).sum(axis=(1, 2))

        others = np.arange(-self._waiting, self._waiting + 1) * self._bet
        mine = np.unique((self._base + self._played)[:, None] + others)
        turning = around(np.abs(self._rival_stacks()[:, None] - mine) - self._bet, legal)
        curve = trace(
            chances, legal, turning if len(turning) < most else evenly(legal, most // 3), turning, most
        )
        if self._table.last_hand and not self._insuring:
            self.error = curve.doubt(legal)
        return curve

    def _worth(self, nets: Floats, staked: Floats | float, waiting: int) -> Floats:
        """[row, dealer's ending] for this hand's `nets[row]`, with so many split hands still to play."""
        finals, spare = self._base + self._played + nets, np.broadcast_to(self._spare - staked, len(nets))
        if not waiting:
            return self._outlook(self._after_any_peek(finals))
        return np.repeat(self._split_hands(finals, spare, waiting)[:, None], len(ENDINGS), axis=1)

    def _split_hands(self, finals: Floats, spare: Floats, waiting: int) -> Floats:
        """[row]: the best play of the hands that wait, none of which is split again."""
        for _ in range(waiting):
            finals = (finals + self._bet * self._paid[:PLAYED, None]).reshape(-1, len(ENDINGS))
            spare = (spare - self._bet * (np.arange(PLAYED) >= FINISHES)[:, None]).ravel()
        finals = self._after_any_peek(finals)
        _, distinct, index = np.unique(
            (finals - finals[0]) @ _FINGERPRINT, return_index=True, return_inverse=True
        )
        worth = np.where(spare < 0, -1, (self._outlook(finals[distinct]) @ self._dealt.dealer)[index])
        card = points(self._hand[0])
        for _ in range(waiting):
            worth = self._table.draws.split_hands(worth.reshape(PLAYED, -1), slice(card - 1, card))[0]
        return worth

    def _after_any_peek(self, finals: Floats) -> Floats:
        if self._insuring and self._table.rules.dealer_peeks:
            finals[:, BLACKJACK] = self._base[BLACKJACK] + np.rint(
                self._bet * self._paid[KEPT if self._blackjack else 0, BLACKJACK]
            )
        return finals

    def _insured(self, amount: float) -> float:
        """With the best play afterwards."""
        table, seat = self._table, self._seat
        self._base = table.stacks[table.me] + insurance_nets(amount)
        self._spare = tenths(seat.chips) - amount
        hand = Hand(self._hand, known(seat.bet))
        player = Player(seat.seat, Chips(self._spare) / 10, hand.stake, hands=(hand,))
        curves = self._plays(plays(Turn(table.rules, player, hand, len(table.stacks))), 2)
        return max(float(curve.chances.max()) for curve in curves.values())

    def _insured_in_duel(self, amount: float) -> float:
        table, seats, duel = self._table, self._table.seats, Duel(self._table.terms)
        sides = [Side.at(table, at, table.bets[at], tenths(seat.insurance)) for at, seat in enumerate(seats)]
        sides[table.me] = replace(sides[table.me], insurance=amount)
        first, second = (start_of(table.rules, seat.hands[0].cards) for seat in seats)
        if table.me:
            return 1 - float(duel.by_cards(sides[0], sides[1], ACE_UP)[first, 0, second])
        return float(duel.answered(*sides)[first, second])

    def _rival_stacks(self) -> Floats:
        reacting = self._table.terms.among_experts
        finals = [
            rival.finals[: KEPT + 1] if reacting else rival.finals[rival.chances > 1e-3]
            for dealt in (self._dealt, *self._or_else)
            for rival in dealt.rivals.values()
        ]
        return np.unique(np.concatenate(finals))
