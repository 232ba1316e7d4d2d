"""Links that hand over a seat, or the host's powers. Only their hashes are kept."""

from msgspec.structs import replace

from chiplead.room.errors import NotAllowed, Unknown
from chiplead.room.names import set_apart
from chiplead.room.person import Person
from chiplead.room.players import hashed
from chiplead.room.tournaments import commands
from chiplead.room.tournaments.change import TournamentChange
from chiplead.room.tournaments.tournament import Link, Tournament

SEAT_LINK_MINUTES = 10


def offer(change: TournamentChange, player: str, key: str, entrant_id: str | None) -> None:
    """A link to this entrant's seat, or with no entrant the host's own. It replaces any earlier one."""
    tournament = change.tournament
    commands.check_host(tournament, player, "give out links")
    if entrant_id and tournament.entrants[number := commands.still_in(change, entrant_id)].bot:
        commands.check_bots_seat(change, number)
    commands.void_links(tournament, entrant_id)
    expires = change.now + 60 * SEAT_LINK_MINUTES if entrant_id else None
    tournament.links[hashed(key)] = Link(entrant_id, expires)
    change.log("link")


def find(tournament: Tournament, key: str, now: float, player: str | None) -> Link:
    link = tournament.links.get(hashed(key))
    if link is None or (link.expires and link.expires < now) or link.used_by not in (None, player):
        raise Unknown("this link has been used, replaced or has expired; ask the host for a new one")
    return link


def follow(change: TournamentChange, person: Person, key: str, device: str) -> None:
    tournament, player = change.tournament, person.id
    link = find(tournament, key, change.now, player)
    if link.used_by:
        return
    if link.entrant:
        _take_seat(change, person, _number_for(change, link.entrant))
        tournament.links[hashed(key)] = replace(link, used_by=player)
    elif player not in tournament.hosts:
        tournament.hosts.append(player)
        tournament.devices[player] = device
    change.log("follow link")
    change.visitors.append(player)


def _number_for(change: TournamentChange, entrant_id: str) -> int:
    """A person who went out while changing phones still has a place, a review, and perhaps a wild card."""
    tournament = change.tournament
    number = tournament.number_of(entrant_id)
    if number is None or tournament.entrants[number].bot or tournament.entrants[number].removed:
        return commands.still_in(change, entrant_id)
    commands.check_unfinished(tournament)
    return number


def _take_seat(change: TournamentChange, person: Person, number: int) -> None:
    tournament = change.tournament
    own, for_a_bot = tournament.entrant_of(person.id), tournament.entrants[number].bot
    if for_a_bot:
        commands.check_bots_seat(change, number)
    if own is None or own == number:
        if for_a_bot:
            change.update(number, name=set_apart(person.name, tournament.names), bot=None)
        change.update(number, player=person.id, program=person.program, away=False)
    elif for_a_bot and tournament.entrants[own].removed:
        commands.swap_with_bot(change, own, number)
    else:
        raise NotAllowed("this browser already has a seat in the tournament")
