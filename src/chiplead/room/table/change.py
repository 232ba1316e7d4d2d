"""One change to a table: the moves that every kind of table shares, made on a copy until they are stored."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from chiplead.bots.chart import Chart
from chiplead.core.actions import Action
from chiplead.core.events import Event
from chiplead.core.json import dumps
from chiplead.records.deal import Deal
from chiplead.records.proof import NO_SEED
from chiplead.room.chance import Chance
from chiplead.room.table.format import Become
from chiplead.room.table.heat_view import HandBegan, Stack
from chiplead.room.table.seat import MISSES_TO_BE_AWAY, Seat
from chiplead.room.table.table import Table
from chiplead.store.steps import LogLine
from chiplead.tournament.situation import check_secret


class TableChange:
    def __init__(self, table: Table, now: float, chance: Chance, chart: Chart | None = None) -> None:
        self.before = table
        self.table = table.draft()
        self.now = self.table.changed_at = now
        self.chart = chart  # for its bots
        self.lines: list[LogLine] = []
        self.records: dict[int, str] = {}  # of the rounds that it finished, by their number
        self.visitors: list[str] = []  # whose home page should lead back here
        self.events: list[Event] = []
        self.grace = 0.0  # extra seconds for a clock that starts now
        self.showing = 0.0  # the seconds until pages have shown all of it
        self.bot_failure: Exception | None = None
        self._chance = chance
        self._worth_showing = True

    def absorb(self, later: "TableChange") -> None:
        """Take over a change that was made to this one's table, so that both are stored as one."""
        self.table = later.table
        self.lines += later.lines
        self.records |= later.records
        self.visitors += later.visitors
        self.events += later.events
        self.showing += later.showing

    def log(self, action: str, player: str | None = None, decision: str | None = None) -> None:
        self.table.sequence += 1
        self.lines.append(LogLine(self.table.sequence, action, player, decision))

    def update(self, number: int, **changes: Any) -> None:
        self.table.seats[number] = replace(self.table.seats[number], **changes)

    def seat(self, number: int, seat: Seat) -> None:
        self.table.seats[number] = seat
        self.table.unseated = {
            player: why for player, why in self.table.unseated.items() if player != seat.player
        }
        self.renew(number)
        self.log(f"sit {number}", seat.player)

    def free(self, number: int) -> None:
        if not self.table.seats[number].leaving:
            self.mark_leaving(number)
        del self.table.seats[number]
        self.table.deal = self.table.deal.without_bets([number])
        self.log(f"free {number}")

    def mark_leaving(self, number: int, by: str | None = None) -> None:
        """By its player, by the table's owner, or with nobody by the house."""
        table, player = self.table, self.table.seats[number].player
        if player and by != player:
            latest = list(table.unseated.items())[-table.game.seats :]
            table.unseated = {**dict(latest), player: "removed" if by else "away"}
        self.update(number, leaving=True)
        self.log(f"leave {number}", by)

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
        if action.secret:
            check_secret(action, table.format.situation(number, table.deal))
        deal, events = table.deal.act(number, table.format.chips(number), action, seed, by_house)
        self.log(str(action), None if by_house else table.seats[number].player, table.decision_id(number))
        self.renew(number, last_bet=deal.bets[number], missed=str(action) if by_house else None)
        self._go_on(deal, events)

    def house_acts(self, number: int) -> None:
        self.act(number, self.table.deal.house_action(number), by_house=True)

    def deal_to(self, order: Sequence[int]) -> None:
        stacks = {number: self.table.format.chips(number) for number in order}
        self._go_on(*self.table.deal.close_bets(stacks, self._chance.cards))

    def become(self, task: Become) -> None:
        table = self.table
        table.format, table.deal = task.format, table.deal.without_bets(task.bets_returned)
        if task.new_hand and (view := table.format.view(table.seats, table.deal)):
            self.log("tally")
            self._show([HandBegan(view, [Stack(number, table.stack(number)) for number in table.seats])])
            # Once the last person is out, the bots finish the table at a stroke.
            self._worth_showing &= bool(table.format.people_playing(table.seats))

    def _go_on(self, deal: Deal, events: list[Event]) -> None:
        table = self.table
        table.deal = deal
        self._show(events)
        if deal.round and deal.round.finished:
            names = {number: seat.name for number, seat in table.seats.items()}
            bots = [number for number, seat in table.seats.items() if seat.labelled_bot]
            self.records[deal.number] = dumps(deal.record(names, bots, table.format.record_keys()))
            table.last_deal, table.deal = deal, deal.following(self._chance.secret())
            self.become(table.format.after_round(table.seats, deal.round))

    def _show(self, events: list[Event]) -> None:
        if self._worth_showing:
            self.events += events
