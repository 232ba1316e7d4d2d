"""The dealer's work: he carries out an action and deals on until someone must decide."""

from typing import TYPE_CHECKING, Literal, TypeAlias

from msgspec.structs import replace

from chiplead.blackjack.hands import Hand, Player, call, count, is_blackjack, points
from chiplead.blackjack.options import Turn, against_split, insurance_amounts
from chiplead.blackjack.settlement import INSURANCE_ODDS, awaits_dealer, settle
from chiplead.core.actions import Action
from chiplead.core.cards import ACE, FACE_DOWN, Card
from chiplead.core.chips import ZERO, Chips
from chiplead.core.round import Event, action_event, draw, paid_event, result_event

if TYPE_CHECKING:
    from chiplead.blackjack.round import BlackjackRound

Phase: TypeAlias = Literal["bets", "insurance", "play", "over"]


class Dealer:
    """A scratch copy of a round. It lives for one action."""

    def __init__(self, round: "BlackjackRound") -> None:
        self.rules = round.rules
        self.stacks = round.stacks
        self.shoe = round.cards
        self.dealt = round.dealt
        self.players = list(round.players)
        self.cards = round.dealer
        self.phase = round.phase
        self.turn = round.turn
        self.hand = round.hand
        self.events: list[Event] = []

    def carry_out(self, seat: int, action: Action) -> None:
        if action.verb == "bet":
            self.turn = list(self.stacks).index(seat)
        player = self.players[self.turn]
        staked = player.bet if action.verb == "split" else action.amount or ZERO
        self.events.append(action_event(seat, action.verb, staked, self.hand))
        match action.verb:
            case "bet":
                self._stake(staked, bet=staked)
                if all(player.bet for player in self.players):
                    self._deal()
            case "insure" | "decline":
                self._stake(staked, insurance=staked)
                self._offer_insurance(self.turn + 1)
            case "hit":
                self._give_card()
                if self._hand.total >= 21:
                    self._next_hand()
            case "double":
                self._stake(staked)
                self._set_hands(replace(self._hand, stake=self._hand.stake + staked, doubled=True))
                self._give_card()
                self._next_hand()
            case "split":
                self._stake(staked)
                self._split()
            case "surrender":
                self._set_hands(replace(self._hand, surrendered=True))
                self._next_hand()
            case "stand":
                self._next_hand()

    @property
    def _hand(self) -> Hand:
        return self.players[self.turn].hands[self.hand]

    def _stake(self, amount: Chips, **placed: Chips) -> None:
        player = self.players[self.turn]
        self.players[self.turn] = replace(player, chips=player.chips - amount, **placed)

    def _set_hands(self, *hands: Hand) -> None:
        """Put these in the place of the hand in play."""
        player = self.players[self.turn]
        before, after = player.hands[: self.hand], player.hands[self.hand + 1 :]
        self.players[self.turn] = replace(player, hands=(*before, *hands, *after))

    def _draw(self) -> Card:
        self.dealt += 1
        return draw(self.shoe, self.dealt - 1)

    def _show(self, seat: int | None, card: str, total: str) -> None:
        hand = 0 if seat is None else self.hand
        self.events.append({"type": "card", "seat": seat, "hand": hand, "card": card, "total": total})

    def _give_card(self) -> None:
        hand = replace(self._hand, cards=(*self._hand.cards, self._draw()))
        self._set_hands(hand)
        self._show(self.players[self.turn].seat, hand.cards[-1], call(hand.cards, split=hand.split))

    def _deal(self) -> None:
        self.events.append({"type": "deal", "seats": list(self.stacks)})
        for index, player in enumerate(self.players):
            cards = (self._draw(), self._draw())
            self.players[index] = replace(player, hands=(Hand(cards, player.bet),))
            self._show(player.seat, cards[0], call(cards[:1]))
            self._show(player.seat, cards[1], call(cards))
        self.cards = (self._draw(), self._draw())
        self._show(None, self.cards[0], call(self.cards[:1]))
        self._show(None, FACE_DOWN, call(self.cards[:1]))
        self._offer_insurance(0)

    def _offer_insurance(self, first: int) -> None:
        if self.rules.insurance and self.cards[0].rank == ACE:
            for index in range(first, len(self.players)):
                if insurance_amounts(self.players[index]):
                    self.phase, self.turn = "insurance", index
                    self._point()
                    return
        self._peek()

    def _peek(self) -> None:
        if self.rules.dealer_peeks and points(self.cards[0]) in (1, 10):
            self.events.append({"type": "peek"})
            if is_blackjack(self.cards):
                self._finish()
                return
            self._settle_insurance()
        self.phase, self.turn, self.hand = "play", 0, 0
        self._open_hand()

    def _point(self) -> None:
        self.events.append({"type": "turn", "seat": self.players[self.turn].seat, "hand": self.hand})

    def _split(self) -> None:
        halves = [Hand((card,), self._hand.stake, split=True) for card in self._hand.cards]
        self._set_hands(*halves)
        seat, totals = self.players[self.turn].seat, [call(half.cards) for half in halves]
        self.events.append({"type": "split", "seat": seat, "hand": self.hand, "totals": totals})
        self._open_hand()

    def _open_hand(self) -> None:
        self._point()
        if len(self._hand.cards) == 1:
            self._give_card()
        if self._hand.split_ace and against_split(turn_of(self)):
            self._next_hand()

    def _next_hand(self) -> None:
        if self.hand + 1 < len(self.players[self.turn].hands):
            self.hand += 1
            self._open_hand()
        elif self.turn + 1 < len(self.players):
            self.turn, self.hand = self.turn + 1, 0
            self._open_hand()
        else:
            self._finish()

    def _finish(self) -> None:
        self.phase = "over"
        self.events.append({"type": "reveal", "card": self.cards[1], "total": call(self.cards)})
        if any(awaits_dealer(hand) for player in self.players for hand in player.hands):
            while self.rules.dealer_draws(*count(self.cards)):
                self.cards += (self._draw(),)
                self._show(None, self.cards[-1], call(self.cards))
        self._settle_insurance()
        self.players = [self._pay(player) for player in self.players]

    def _settle_insurance(self) -> None:
        for index, player in enumerate(self.players):
            if player.insurance and player.insurance_net is None:
                net = player.insurance * (INSURANCE_ODDS if is_blackjack(self.cards) else -1)
                chips = player.chips + player.insurance + net
                self.players[index] = replace(player, chips=chips, insurance_net=net)
                self.events.append({"type": "insurance", "seat": player.seat, "net": net})

    def _pay(self, player: Player) -> Player:
        chips, hands = player.chips, []
        for index, hand in enumerate(player.hands):
            result = settle(self.rules, hand, self.cards)
            chips += hand.stake + result.net
            hands.append(replace(hand, result=result))
            self.events.append(result_event(player.seat, result, index))
        self.events.append(paid_event(player.seat, chips, self.stacks[player.seat]))
        return replace(player, chips=chips, hands=tuple(hands))


def turn_of(table: "Dealer | BlackjackRound") -> Turn:
    player = table.players[table.turn]
    return Turn(
        table.rules, player, player.hands[table.hand], sum([len(each.hands) for each in table.players])
    )
