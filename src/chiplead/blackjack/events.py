"""What can happen only in Blackjack."""

from chiplead.core.chips import Chips, show
from chiplead.core.events import Event, HandEvent, SeatEvent


class TurnBegan(HandEvent, frozen=True, tag="turn"):
    show_ms = 120


class HandSplit(HandEvent, frozen=True, tag="split"):
    show_ms = 250

    totals: list[str]


class Peeked(Event, frozen=True, tag="peek"):
    show_ms = 600

    def words(self) -> str:
        return "peeks"


class HoleCardTurned(Event, frozen=True, tag="reveal"):
    show_ms = 550

    card: str
    total: str

    def words(self) -> str:
        return f"turns over {self.card}: {self.total}"


class BetRevealed(SeatEvent, frozen=True, tag="uncover"):
    """A secret bet, and all that was added to it."""

    show_ms = 2000

    bet: Chips
    insurance: Chips
    stakes: list[Chips]  # of each hand

    def words(self) -> str:
        added = [f"{show(sum(self.stakes))} staked in all"] if sum(self.stakes) != self.bet else []
        added += [f"{show(self.insurance)} on insurance"] if self.insurance else []
        return f"reveals a bet of {show(self.bet)}" + (f", with {' and '.join(added)}" if added else "")


class InsuranceSettled(SeatEvent, frozen=True, tag="insurance"):
    show_ms = 300

    net: Chips

    def words(self) -> str:
        return f"{'wins' if self.net > 0 else 'loses'} {show(abs(self.net))} on insurance"


EVENTS = (TurnBegan, HandSplit, Peeked, HoleCardTurned, BetRevealed, InsuranceSettled)
