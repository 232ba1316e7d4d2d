"""What players and hosts may do to a tournament. Each command alters the draft in a TournamentChange."""

from chiplead.room.errors import NotAllowed, TooLate, Unknown
from chiplead.room.players import hashed
from chiplead.room.table.person import Person
from chiplead.room.table.table import heat_format
from chiplead.room.tournaments import floor, starting
from chiplead.room.tournaments.change import TournamentChange
from chiplead.room.tournaments.progress import Progress
from chiplead.room.tournaments.tournament import ABSENT_AFTER_SECONDS, Tournament
from chiplead.store import links
from chiplead.text import msg


def check_host(tournament: Tournament, player: str | None, refusal: str) -> None:
    if player not in tournament.hosts:
        raise NotAllowed(refusal)


def check_unfinished(tournament: Tournament) -> None:
    if tournament.finished:
        raise TooLate(msg("the tournament is over"))


def close_stage(change: TournamentChange) -> None:
    """Draw the next stage, if every table of this one has finished."""
    tournament, before = change.tournament, change.before
    if not (tournament.bracket and tournament.under_way) or not all(heat.finished for heat in before.heats):
        return
    for number, (at, seat) in before.seats.items():
        heat, sat = before.heats[at], before.tables[at].seats[seat]
        change.update(number, away=sat.away, acted=sat.acted or tournament.entrants[number].acted)
        if not tournament.bracket.playoff:
            chips = tournament.bracket.counted(number, heat.stacks[seat])
            change.update(number, chips=chips, won_playoff=seat in heat.playoffs_won)
    tournament.bracket = tournament.bracket.after(
        before.heats, tournament.removed, tournament.settings, change.chance.lots, tournament.hopefuls
    )
    _keep_exits(tournament, before)
    floor.open_tables(change)
    change.log("next stage")


def _keep_exits(tournament: Tournament, before: Progress) -> None:
    """Once the next stage is drawn, the tables that know why entrants went out are no longer read."""
    bracket = tournament.bracket
    assert bracket
    going_on = set(bracket.through).union(*bracket.tables)
    for number in before.seats.keys() - going_on:
        if why := before.exit_of(number):
            tournament.exits[number] = why


def set_paused(change: TournamentChange, player: str, paused: bool) -> None:
    tournament = change.tournament
    check_host(tournament, player, msg("only the host can pause or resume"))
    check_unfinished(tournament)
    if tournament.bracket and tournament.paused != paused:
        tournament.paused = paused
        change.log("pause" if paused else "resume")


def come_back(change: TournamentChange, player: str) -> None:
    number = change.tournament.entrant_of(player)
    if number is not None and change.tournament.entrants[number].away:
        change.update(number, away=False)
        change.log("back")


def play_out(change: TournamentChange, player: str) -> None:
    tournament = change.tournament
    if not (tournament.belongs_to_entrants and tournament.includes(player)):
        check_host(tournament, player, msg("only the host can have the house play it out"))
    if tournament.under_way and not tournament.played_out:
        tournament.played_out = True
        change.log("play out")


def note_desertion(change: TournamentChange, has_gone: bool) -> None:
    """Of a public table. `has_gone` says that its only person has been silent for long enough already."""
    tournament, since = change.tournament, change.tournament.deserted_at
    if not tournament.under_way or tournament.played_out:
        return
    if not change.before.deserted:
        if since is not None:
            tournament.deserted_at = None
            change.log("no longer deserted")
    elif has_gone or (since is not None and change.now >= since + ABSENT_AFTER_SECONDS):
        tournament.played_out = True
        change.log("play out")
    elif since is None:
        tournament.deserted_at = change.now
        change.log("deserted")


def end(change: TournamentChange, player: str) -> None:
    check_host(change.tournament, player, msg("only the host can end the tournament"))
    if not change.tournament.finished:
        change.tournament.cancelled = True
        change.log("end")


def drop_host(change: TournamentChange, player: str, device: str) -> None:
    tournament = change.tournament
    check_host(tournament, player, msg("only the host can drop a device"))
    if device == device_id(player):
        raise NotAllowed(msg("this device cannot drop itself; do it from the other one"))
    if dropped := next((host for host in tournament.hosts if device_id(host) == device), None):
        tournament.hosts.remove(dropped)
        tournament.devices.pop(dropped, None)
        _cancel_all_links(change)
        change.log("drop host")


def device_id(host: str) -> str:
    """What the host's page calls a device, since a player's id stays in the room."""
    return hashed(host)[:12]


def still_in(change: TournamentChange, entrant_id: str) -> int:
    check_unfinished(change.tournament)
    number = change.tournament.number_of(entrant_id)
    if number is None or number not in change.before.still_in:
        raise Unknown(msg("that player is no longer in the tournament"))
    return number


def remove(change: TournamentChange, player: str, entrant_id: str) -> None:
    check_host(change.tournament, player, msg("only the host can remove a player"))
    tournament = change.tournament
    entrant = tournament.entrant_with(entrant_id)
    if entrant and tournament.registering and entrant.player not in tournament.hosts:
        tournament.turned_away += (entrant,)
    _take_out(change, tournament.number_of(entrant_id), resigned=False)


def resign(change: TournamentChange, player: str) -> None:
    _take_out(change, change.tournament.entrant_of(player), resigned=True)


def _take_out(change: TournamentChange, number: int | None, *, resigned: bool) -> None:
    """Someone who is out already stays as they are, so a second tap does nothing."""
    tournament = change.tournament
    if number is None or number not in change.before.still_in or tournament.finished:
        return
    entrant_id = tournament.entrants[number].id
    if tournament.bracket:
        change.update(number, removed=True, resigned=resigned)
    else:
        _withdraw(change, number)
    _cancel_seat_link(change, entrant_id)
    change.log(f"{'resign' if resigned else 'remove'} {entrant_id}")


def _withdraw(change: TournamentChange, number: int) -> None:
    """A rematch stays with those who are in it, and goes with the last of them, as a public table does."""
    tournament = change.tournament
    leaver = tournament.entrants.pop(number).player
    tournament.anyone_left = True
    held_by_leaver = tournament.is_rematch and tournament.hosts == [leaver] and not tournament.club.league
    if not tournament.entrants and (tournament.public or held_by_leaver):
        tournament.cancelled, tournament.called_off = True, "all left"
    elif held_by_leaver and (heir := tournament.entrants[0].player):
        tournament.hosts, tournament.devices = [heir], {}
        _cancel_all_links(change)


def _cancel_all_links(change: TournamentChange) -> None:
    """Someone who is no longer a host may know any of them, and could come back by one."""
    change.links += links.cancel_all_of_tournament(change.tournament.id, change.now)
    change.tournament.seats_on_offer = frozenset()


def let_back(change: TournamentChange, player: str, entrant_id: str) -> None:
    """Enter someone again who was removed before the start."""
    tournament = change.tournament
    check_host(tournament, player, msg("only the host can bring a player back"))
    for each in tournament.turned_away:
        if each.id == entrant_id and each.player:
            tournament.turned_away = tuple(
                other for other in tournament.turned_away if other.player != each.player
            )
            starting.join(change, Person(each.player, each.name, each.program))
            change.log(f"let back {entrant_id}")


def _removed(change: TournamentChange, player: str, entrant_id: str) -> int | None:
    check_host(change.tournament, player, msg("only the host can bring a player back"))
    check_unfinished(change.tournament)
    number = change.tournament.number_of(entrant_id)
    if number is None:
        raise Unknown(msg("there is no such player in the tournament"))
    return number if change.tournament.entrants[number].removed else None


def undo_removal(change: TournamentChange, player: str, entrant_id: str) -> None:
    if (number := _removed(change, player, entrant_id)) is None:
        return
    if not change.before.can_return(number):
        raise TooLate(msg("their table has played on without them, so the removal stands"))
    change.update(number, removed=False, resigned=False)
    change.log(f"undo {entrant_id}")


def uphold_removals(change: TournamentChange) -> None:
    """An undo is too late after all if the table dealt before it heard of it."""
    before = change.before
    for number, (at, seat) in before.seats.items():
        if not (
            change.tournament.entrants[number].removed or heat_format(before.tables[at]).can_return(seat)
        ):
            change.update(number, removed=True)
            change.log("removal stands")


def reseat(change: TournamentChange, player: str, entrant_id: str) -> None:
    """Give someone who was removed a bot's seat."""
    if (number := _removed(change, player, entrant_id)) is None:
        return
    _check_open_to_latecomers(change.tournament)
    if not change.before.bots_to_replace:
        raise TooLate(msg("no bot is left to give up its seat"))
    swap_with_bot(change, number, change.before.bots_to_replace[0])
    change.log(f"reseat {entrant_id}")


def swap_with_bot(change: TournamentChange, removed: int, bot: int) -> None:
    """The bot goes out in the person's stead, so that each is placed once."""
    entrants = change.tournament.entrants
    _cancel_seat_link(change, entrants[bot].id)
    entrants[removed], entrants[bot] = entrants[bot], entrants[removed]
    change.update(removed, removed=True)
    change.update(bot, removed=False, resigned=False, away=False)


def _cancel_seat_link(change: TournamentChange, entrant_id: str) -> None:
    change.links += links.cancel_one(change.tournament.id, entrant_id, change.now)
    change.tournament.seats_on_offer -= {entrant_id}


def check_bots_seat(change: TournamentChange, number: int) -> None:
    _check_open_to_latecomers(change.tournament)
    if number not in change.before.bots_to_replace:
        raise TooLate(msg("that bot has no hands left to play; ask the host for another's seat"))


def _check_open_to_latecomers(tournament: Tournament) -> None:
    if not tournament.takes_latecomers:
        raise TooLate(msg("a latecomer can take a bot's seat only during the first stage"))
