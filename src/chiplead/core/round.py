"""What a round of any game can do. People, bots, timeouts and replays all go through `apply`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self, TypeAlias

from msgspec import Struct

from chiplead.core.actions import Action, Options, with_amount
from chiplead.core.cards import Card, Cards
from chiplead.core.chips import ZERO, Chips, show
from chiplead.core.errors import IllegalAction, InvalidInput
from chiplead.core.rules import Rules

# Something that everyone at the table saw happen, named by its "type".
Event: TypeAlias = dict[str, Any]


class Move(Struct, frozen=True, gc=False, array_like=True):
    seat: int
    verb: str
    amount: Chips | None

    @classmethod
    def of(cls, seat: int, action: Action) -> Self:
        return cls(seat, action.verb, action.amount)

    @property
    def action(self) -> Action:
        return Action(self.verb, self.amount)


class Result(Struct, frozen=True, gc=False):
    outcome: str
    net: Chips


@dataclass(frozen=True, slots=True, kw_only=True)
class Round(ABC):
    """One round, from the bets to the payout. It never changes: `apply` returns the next one."""

    rules: Rules
    stacks: Mapping[int, Chips]  # before the bets, by seat number, in order of play
    cards: Cards = field(repr=False, compare=False)
    dealt: int = 0
    moves: tuple[Move, ...] = ()
    finished: bool = False

    @classmethod
    @abstractmethod
    def start(cls, rules: Any, stacks: Mapping[int, Chips], cards: Cards) -> Self:
        """A round that waits for its bets. No card is read before the last of them."""

    @property
    @abstractmethod
    def waiting(self) -> tuple[int, ...]:
        """The seats that may act now."""

    @property
    @abstractmethod
    def unstaked(self) -> dict[int, Chips]:
        """Each seat's stack, without what it has staked."""

    @abstractmethod
    def legal(self, seat: int) -> Options:
        """Everything that the seat may do now."""

    @abstractmethod
    def view(self) -> Any:
        """What anyone at the table can see."""

    @abstractmethod
    def _why_not(self, seat: int, verb: str) -> str:
        """Why a seat whose turn it is may not do this."""

    @abstractmethod
    def _play(self, seat: int, action: Action) -> tuple[Self, list[Event]]:
        """Carry out a legal action."""

    def chips(self, seat: int) -> Chips:
        return self.unstaked[seat]

    def apply(self, seat: int, action: Action | str) -> tuple[Self, list[Event]]:
        """The round after an action, and what happened. Raises IllegalAction if it is not legal."""
        if isinstance(action, str):
            action = Action.parse(action)
        options = self.legal(seat)
        if action.verb not in options:
            raise IllegalAction(self._refusal(seat, action.verb))
        return self._play(seat, with_amount(action, options[action.verb]))

    def _refusal(self, seat: int, verb: str) -> str:
        if self.finished:
            return "the round is over"
        if seat not in self.stacks:
            return f"seat {seat} is not in this round"
        if not self.dealt:
            return "the bets come first" if seat in self.waiting else "this seat has already bet"
        if verb == "bet":
            return "the bets are closed"
        if seat not in self.waiting:
            return f"it is seat {self.waiting[0]}'s turn"
        return self._why_not(seat, verb)

    @property
    def bets(self) -> dict[int, Chips]:
        """Those made so far."""
        return {move.seat: move.amount or ZERO for move in self.moves[: len(self.stacks)]}

    @property
    def net(self) -> dict[int, Chips]:
        """Each seat's gain or loss, once the round is finished."""
        return {seat: chips - self.stacks[seat] for seat, chips in self.unstaked.items()}

    @property
    def cards_dealt(self) -> tuple[Card, ...]:
        """Every card that has left the shoe, face down or not."""
        return tuple(map(self.cards.__getitem__, range(self.dealt)))

    def house_action(self, seat: int) -> Action:
        """What the house does for a player whose clock runs out."""
        options = self.legal(seat)
        return Action(next(verb for verb in ("decline", "stand", "stay") if verb in options))


def check_stacks(rules: Rules, stacks: Mapping[int, Chips], most: int) -> None:
    if not 1 <= len(stacks) <= most:
        raise InvalidInput(f"a round takes 1 to {most} seats, not {len(stacks)}")
    for seat, stack in stacks.items():
        if stack < rules.min_bet:
            raise InvalidInput(
                f"seat {seat} has {show(stack)} chips, less than the minimum bet of {rules.min_bet}"
            )


def draw(cards: Cards, position: int) -> Card:
    try:
        return cards[position]
    except IndexError:
        raise InvalidInput(f"the cards run out: the round needs more than the {position} given") from None


def action_event(seat: int, verb: str, staked: Chips = ZERO, hand: int = 0) -> Event:
    return {"type": "action", "seat": seat, "hand": hand, "verb": verb, "amount": staked, "by_house": False}


def result_event(seat: int, result: Result, hand: int = 0) -> Event:
    return {"type": "result", "seat": seat, "hand": hand, "outcome": result.outcome, "net": result.net}


def paid_event(seat: int, chips: Chips, before: Chips) -> Event:
    return {"type": "paid", "seat": seat, "net": chips - before, "chips": chips}
