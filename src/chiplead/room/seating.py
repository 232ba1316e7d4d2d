"""Opening a practice table, and who may come, go or change what at it."""

from dataclasses import dataclass, field

from chiplead.bots.names import bot_names
from chiplead.core.chips import Chips
from chiplead.core.errors import IllegalAction
from chiplead.core.rules import Rules
from chiplead.core.settings import Settings, clock_setting, setting
from chiplead.records.proof import full_shoe
from chiplead.room import dealing
from chiplead.room.change import Change
from chiplead.room.errors import NotAllowed, TooLate
from chiplead.room.names import new_id, set_apart
from chiplead.room.table import Seat, Table


@dataclass(frozen=True, kw_only=True)
class TableSettings(Settings):
    rules: Rules = field()
    chips: int = setting(1000, "Chips to start with", 1, 10**12)
    clock: float = clock_setting()

    def __post_init__(self) -> None:
        super().__post_init__()
        self.rules.check_stack(self.chips)


def new_table(owner: str, settings: TableSettings, table_id: str | None = None) -> Table:
    return Table(
        id=table_id or new_id(),
        rules=settings.rules,
        owner=owner,
        chips=Chips(settings.chips),
        clock=settings.clock,
        shoe=full_shoe(settings.rules.decks),
        secret=dealing.new_secret(),
    )


def _take_seat(change: Change, seat: Seat) -> None:
    table = change.table
    free = [number for number in range(1, table.game.seats + 1) if number not in table.seats]
    if not free:
        raise TooLate("the table is full")
    # From the middle out, so that a few players sit together.
    number = min(free, key=lambda number: abs(2 * number - table.game.seats - 1))
    if table.round and number in table.round.stacks:
        table.round = None  # the cards still on show there were someone else's
    change.seat(number, seat)


def _names(table: Table) -> list[str]:
    return [seat.name for seat in table.seats.values()]


def own_seat(table: Table, player: str) -> int:
    number = table.seat_of(player)
    if number is None:
        raise NotAllowed("you have no seat at this table")
    return number


def _check_practice(table: Table, refusal: str) -> None:
    if table.contest:
        raise NotAllowed(f"in a tournament {refusal}")


def _check_owner(table: Table, player: str, deed: str) -> None:
    if player != table.owner:
        raise NotAllowed(f"only whoever opened this table can {deed}")


def sit(change: Change, player: str, name: str) -> None:
    table = change.table
    number = table.seat_of(player)
    if number is None:
        _check_practice(table, "the seats are drawn")
        _take_seat(change, Seat(set_apart(name, _names(table)), table.chips, player))
        if change.before.sequence:  # opening the table was a visit already
            change.step.visitors.append(player)
    elif not table.seats[number].present:
        if not table.contest:
            change.update(number, leaving=False)
        come_back(change, player)


def come_back(change: Change, player: str) -> None:
    change.come_back(own_seat(change.table, player))
    change.log("back", player)


def add_bot(change: Change, player: str) -> None:
    table = change.table
    _check_owner(table, player, "add a bot")
    _take_seat(change, Seat(next(bot_names(_names(table))), table.chips, bot="basic"))


def leave(change: Change, player: str) -> None:
    _check_practice(change.table, "a seat is kept to the end")
    if (number := change.table.seat_of(player)) is not None:
        _give_up(change, number, player)


def remove(change: Change, player: str, number: int, name: str) -> None:
    """The name guards against a seat that has changed hands since the owner looked."""
    table = change.table
    _check_owner(table, player, "remove a player")
    if number in table.seats and table.seats[number].name == name:
        _give_up(change, number, player)


def _give_up(change: Change, number: int, player: str | None) -> None:
    change.update(number, leaving=True)
    change.log(f"leave {number}", player)


def clear(change: Change, player: str) -> None:
    table = change.table
    _check_practice(table, "a bet is final")
    number = own_seat(table, player)
    if table.in_play and number in table.in_play.stacks:
        raise TooLate("the cards have come, so the bet stays")
    if table.bets.pop(number, None):
        change.renew(number)
        change.log("clear", player)


def is_broke(table: Table, number: int) -> bool:
    """A seat's chips are those from before the round in play, so nobody who is in it counts."""
    return table.seats[number].chips < table.rules.min_bet


def refill(change: Change, player: str) -> None:
    _check_practice(change.table, "there is no fresh stack")
    number = own_seat(change.table, player)
    seat = change.table.seats[number]
    if seat.last_bet and seat.chips == change.table.chips:  # a second tap
        return
    if not is_broke(change.table, number):
        raise IllegalAction("a fresh stack is for someone who cannot make the minimum bet")
    change.update(number, chips=change.table.chips)
    change.log("refill", player)
