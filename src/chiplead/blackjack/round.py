"""A round of Blackjack."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from chiplead.blackjack.dealer import Dealer, Phase, turn_of
from chiplead.blackjack.hands import Player
from chiplead.blackjack.options import REASONS, insurance_amounts, plays
from chiplead.blackjack.rules import SEATS, BlackjackRules
from chiplead.blackjack.view import BlackjackView, TurnView, dealer_view, seat_views
from chiplead.core.actions import Action, Options
from chiplead.core.cards import Card, Cards
from chiplead.core.chips import Chips
from chiplead.core.round import Event, Move, Round, check_stacks


@dataclass(frozen=True, slots=True, kw_only=True)
class BlackjackRound(Round):
    rules: BlackjackRules
    players: tuple[Player, ...]
    dealer: tuple[Card, ...] = field(default=(), repr=False)
    phase: Phase = "bets"
    turn: int = 0  # index in `players`
    hand: int = 0  # index in that player's hands
    # What that hand may do: it is asked for once to offer it and once to check the answer.
    plays: Options = field(default_factory=dict, repr=False, compare=False)

    @classmethod
    def start(cls, rules: BlackjackRules, stacks: Mapping[int, Chips], cards: Cards) -> Self:
        check_stacks(rules, stacks, SEATS)
        players = tuple(Player(seat, chips) for seat, chips in stacks.items())
        return cls(rules=rules, stacks=stacks, cards=cards, players=players)

    @property
    def waiting(self) -> tuple[int, ...]:
        if self.phase == "bets":
            return tuple([player.seat for player in self.players if not player.bet])
        return () if self.finished else (self.players[self.turn].seat,)

    @property
    def unstaked(self) -> dict[int, Chips]:
        return {player.seat: player.chips for player in self.players}

    def legal(self, seat: int) -> Options:
        if seat not in self.waiting:
            return {}
        if self.phase == "bets":
            return {"bet": self.rules.bets(self.stacks[seat])}
        if self.phase == "insurance":
            return {"insure": insurance_amounts(self.players[self.turn]), "decline": None}
        return dict(self.plays)

    def view(self) -> BlackjackView:
        in_turn = self.phase in ("insurance", "play")
        return BlackjackView(
            finished=self.finished,
            dealer=dealer_view(self.dealer if self.finished else self.dealer[:1]),
            turn=TurnView(self.players[self.turn].seat, self.hand) if in_turn else None,
            seats=seat_views(self.rules, self.players, self.net if self.finished else {}),
        )

    def _why_not(self, seat: int, verb: str) -> str:
        if self.phase == "insurance":
            return "the dealer shows an ace: insure or decline first"
        if verb in ("insure", "decline"):
            return "insurance is not on offer now"
        reason = REASONS[verb](turn_of(self)) if verb in REASONS else None
        return reason or f'Blackjack has no "{verb}"'

    def _play(self, seat: int, action: Action) -> tuple[Self, list[Event]]:
        dealer = Dealer(self)
        dealer.carry_out(seat, action)
        after = type(self)(
            rules=self.rules,
            stacks=self.stacks,
            cards=self.cards,
            dealt=dealer.dealt,
            moves=(*self.moves, Move.of(seat, action)),
            finished=dealer.phase == "over",
            players=tuple(dealer.players),
            dealer=dealer.cards,
            phase=dealer.phase,
            turn=dealer.turn,
            hand=dealer.hand,
            plays=plays(turn_of(dealer)) if dealer.phase == "play" else {},
        )
        return after, dealer.events
