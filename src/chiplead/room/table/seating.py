"""Opening a practice table, and who may come, go or change what at it."""

from dataclasses import dataclass, field

from chiplead.bots.names import bot_names
from chiplead.core.chips import Chips
from chiplead.core.errors import IllegalAction
from chiplead.core.rules import Rules
from chiplead.core.settings import Settings, clock_setting, setting
from chiplead.records.deal import Deal
from chiplead.room.chance import Chance
from chiplead.room.errors import NotAllowed, TooLate
from chiplead.room.names import set_apart
from chiplead.room.table.change import TableChange
from chiplead.room.table.person import Person
from chiplead.room.table.practice import Practice
from chiplead.room.table.seat import Seat
from chiplead.room.table.table import Table
from chiplead.text import msg


@dataclass(frozen=True, kw_only=True)
class TableSettings(Settings):
    rules: Rules = field()
    chips: int = setting(1000, msg("Chips to start with"), 1, 10**12)
    clock: float = clock_setting()

    def __post_init__(self) -> None:
        super().__post_init__()
        self.rules.check_stack(self.chips)


def new_table(table_id: str, owner: str, settings: TableSettings, chance: Chance) -> Table:
    deal = Deal.first(settings.rules, chance.secret())
    return Table(
        id=table_id, owner=owner, clock=settings.clock, format=Practice(Chips(settings.chips)), deal=deal
    )


def own_seat(table: Table, player: str) -> int:
    number = table.seat_of(player)
    if number is None:
        raise NotAllowed(msg("you have no seat at this table"))
    return number


def sit(change: TableChange, person: Person) -> None:
    table, player = change.table, person.id
    number = table.seat_of(player)
    if number is None:
        _take_seat(change, Seat(set_apart(person.name, _names(table)), player, program=person.program))
        if change.before.sequence:  # opening the table was a visit already
            change.visitors.append(player)
    elif not table.seats[number].present:
        if not table.format.tournament:  # where only the host can undo that
            change.update(number, leaving=False)
        come_back(change, player)


def come_back(change: TableChange, player: str) -> None:
    change.come_back(own_seat(change.table, player))
    change.log("back", player)


def add_bot(change: TableChange, player: str) -> None:
    _check_owner(change.table, player, msg("only whoever opened this table can add a bot"))
    _take_seat(change, Seat(next(bot_names(_names(change.table))), bot="basic"))


def leave(change: TableChange, player: str) -> None:
    _practice(change.table, msg("in a tournament a seat is kept to the end"))
    if (number := change.table.seat_of(player)) is not None:
        change.mark_leaving(number, player)


def remove(change: TableChange, player: str, number: int, name: str) -> None:
    """The name guards against a seat that has changed hands since the owner looked."""
    table = change.table
    _check_owner(table, player, msg("only whoever opened this table can remove a player"))
    if number in table.seats and table.seats[number].name == name:
        change.mark_leaving(number, player)


def clear(change: TableChange, player: str) -> None:
    table = change.table
    _practice(table, msg("in a tournament a bet is final"))
    number = own_seat(table, player)
    if table.deal.round and number in table.deal.bets:
        raise TooLate(msg("the cards have come, so the bet stays"))
    if can_clear(table, number):
        table.deal = table.deal.without_bets([number])
        change.renew(number)
        change.log("clear", player)


def can_clear(table: Table, number: int) -> bool:
    return not table.format.tournament and number in table.deal.open_bets


def can_refill(table: Table, number: int) -> bool:
    """A seat's chips are those from before the round in play, so nobody who is in it counts."""
    return not table.format.tournament and table.format.chips(number) < table.rules.min_bet


def refill(change: TableChange, player: str) -> None:
    table = change.table
    practice = _practice(table, msg("in a tournament there is no fresh stack"))
    number = own_seat(table, player)
    if table.seats[number].last_bet and practice.chips(number) == practice.fresh_stack:  # a second tap
        return
    if not can_refill(table, number):
        raise IllegalAction(msg("a fresh stack is for someone who cannot make the minimum bet"))
    table.format = practice.refilled(number)
    change.log("refill", player)


def _take_seat(change: TableChange, seat: Seat) -> None:
    table = change.table
    practice = _practice(table, msg("in a tournament the seats are drawn"))
    free = [number for number in range(1, table.game.seats + 1) if number not in table.seats]
    if not free:
        raise TooLate(msg("the table is full"))
    # From the middle out, so that a few players sit together.
    number = min(free, key=lambda number: abs(2 * number - table.game.seats - 1))
    if table.last_deal and number in table.last_deal.bets:
        table.last_deal = None  # the cards still on show there were someone else's
    table.format = practice.refilled(number)
    change.seat(number, seat)


def _names(table: Table) -> list[str]:
    return [seat.name for seat in table.seats.values()]


def _practice(table: Table, refusal: str) -> Practice:
    if not isinstance(table.format, Practice):
        raise NotAllowed(refusal)
    return table.format


def _check_owner(table: Table, player: str, refusal: str) -> None:
    if player != table.owner:
        raise NotAllowed(refusal)
