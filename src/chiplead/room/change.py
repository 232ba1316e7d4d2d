"""One change to a table: the moves that every kind of table shares, made on a copy until they are stored."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from chiplead.core.actions import Action, with_amount
from chiplead.core.errors import IllegalAction
from chiplead.core.json import dumps
from chiplead.core.round import Event, Round, action_event
from chiplead.records.proof import NO_SEED, Proof, full_shoe, next_shoe
from chiplead.records.record import write_record
from chiplead.room import dealing
from chiplead.room.table import MISSES_TO_BE_AWAY, Bet, Seat, Table
from chiplead.store.steps import Line, Step


class Change:
    def __init__(self, table: Table, now: float, grace: float = 0) -> None:
        self.before = table
        self.table = table.draft()
        self.now = self.table.changed_at = now
        self.bot_failure: Exception | None = None
        self.events: list[Event] = []
        self.step = Step(table.id, now)
        self.grace = grace  # extra seconds for a clock that starts now
        self.showing = 0.0  # the seconds until pages have shown all of it
        self.hushed = 0  # how many of the events are worth showing, once the rest are not

    def with_later(self, later: "Change") -> "Change":
        """Go on to the table that a later change made of this one's."""
        self.table = later.table
        self.events += later.events
        self.showing += later.showing
        self.step.lines += later.step.lines
        self.step.records |= later.step.records
        self.step.visitors += later.step.visitors
        return self

    def hush(self) -> None:
        self.hushed = len(self.events)

    def log(self, action: str, player: str | None = None, decision: str | None = None) -> None:
        self.table.sequence += 1
        self.step.lines.append(Line(self.table.sequence, action, player, decision))

    def update(self, number: int, **changes: Any) -> None:
        self.table.seats[number] = replace(self.table.seats[number], **changes)

    def seat(self, number: int, seat: Seat) -> None:
        self.table.seats[number] = seat
        self.renew(number)
        self.log(f"sit {number}", seat.player)

    def renew(self, number: int, **changes: Any) -> None:
        """Close the seat's decision, so that whatever it faces next has a new id."""
        self.table.tickets += 1
        self.update(number, ticket=self.table.tickets, **changes)

    def miss(self, number: int) -> None:
        misses = self.table.seats[number].misses + 1
        self.update(number, misses=misses, away_since=self.now if misses >= MISSES_TO_BE_AWAY else None)

    def send_away(self, number: int) -> None:
        self.update(number, misses=MISSES_TO_BE_AWAY, away_since=self.now)

    def come_back(self, number: int) -> None:
        self.update(number, misses=0, away_since=None)

    def act(self, number: int, action: Action, seed: bytes = NO_SEED, *, by_house: bool = False) -> None:
        """Take the action of a seat that has a decision. One that is refused changes nothing."""
        table = self.table
        line = str(action), None if by_house else table.seats[number].player, table.decision_id(number)
        if round := table.in_play:
            after, events = round.apply(number, action)
            self.log(*line)
            self.renew(number)
            if by_house:
                table.by_house += (len(round.moves),)
                events[0]["by_house"] = True
            self._go_on(after, events)
            return
        if action.verb != "bet":
            raise IllegalAction("the bets come first")
        amount = with_amount(action, table.rules.bets(table.seats[number].chips)).amount
        assert amount
        self.log(*line)
        table.bets[number] = Bet(amount, seed, by_house)
        self.renew(number, last_bet=amount)
        self.events.append(action_event(number, "bet", amount) | {"by_house": by_house})

    def deal(self, order: Sequence[int]) -> None:
        """Close the bets, and deal to these seats."""
        table = self.table
        bets = [table.bets.pop(number) for number in order]
        table.proof = Proof(table.secret, tuple(bet.seed for bet in bets), table.shoe)
        table.by_house = tuple(index for index, bet in enumerate(bets) if bet.by_house)
        round = dealing.start(
            table.rules, {number: table.seats[number].chips for number in order}, table.proof
        )
        for number, bet in zip(order, bets, strict=True):
            round, events = round.apply(number, Action("bet", bet.amount))
        if table.shoe == full_shoe(table.rules.decks):
            self.events.append({"type": "shuffle"})
        # The last bet was shown when it was made.
        self._go_on(round, events[1:])

    def _go_on(self, round: Round, events: list[Event]) -> None:
        table = self.table
        table.round = round
        self.events += events
        if not round.finished:
            return
        self.step.records[table.hand] = dumps(self._record(round))
        for number, chips in round.unstaked.items():
            self.update(number, chips=chips)
        table.hand += 1
        table.shoe = next_shoe(table.shoe, round)
        table.secret = dealing.new_secret()

    def _record(self, round: Round) -> dict[str, Any]:
        table = self.table
        assert table.proof
        names = {number: seat.name for number, seat in table.seats.items()}
        record = write_record(round, names, [number for number, seat in table.seats.items() if seat.bot])
        if table.by_house:
            record["by_house"] = table.by_house
        if table.contest:
            record |= table.contest.record_keys()
        return record | {"round": table.hand, "proof": table.proof.to_dict()}
