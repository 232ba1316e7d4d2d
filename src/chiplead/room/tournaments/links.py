"""Links that hand over a seat, or the host's powers. They are stored with the tournament's own steps."""

from chiplead.room.errors import NotAllowed, Unidentified
from chiplead.room.names import set_apart
from chiplead.room.players import find_link, hashed, new_link, new_token
from chiplead.room.services import Services
from chiplead.room.table.person import Person
from chiplead.room.tournaments import commands
from chiplead.room.tournaments.change import TournamentChange
from chiplead.room.tournaments.live_tournament import LiveTournament
from chiplead.store import links
from chiplead.text import msg


async def offer(
    services: Services, live: LiveTournament, player: str, token: str, entrant_id: str | None
) -> str:
    """The key of a link to this entrant's seat, or with no entrant the host's. It replaces the last one."""
    key, link = new_link(
        player,
        token,
        new_token(),
        services.clock.now(),
        for_recovery=entrant_id is None,
        tournament_id=live.tournament.id,
        entrant_id=entrant_id,
    )

    async def issue(change: TournamentChange) -> None:
        tournament = change.tournament
        commands.check_host(tournament, player, msg("only the host can give out links"))
        if await services.store.players.with_token(hashed(token)) != player:
            raise Unidentified(msg("this device has been dropped"))
        if entrant_id:
            if tournament.entrants[number := commands.still_in(change, entrant_id)].bot:
                commands.check_bots_seat(change, number)
            tournament.seats_on_offer |= {entrant_id}
        change.links += links.issue(link, hashed(token), change.now)
        change.log("link")

    await live.change(issue)
    return key


async def follow(services: Services, change: TournamentChange, person: Person, key: str, device: str) -> None:
    """The link is read within the change, so of two who follow a seat link at once, one finds it used."""
    tournament, player = change.tournament, person.id
    link = await find_link(services, key, player, tournament.id)
    if link.used_by:
        return
    if link.entrant_id:
        _take_seat(change, person, _number_for(change, link.entrant_id))
        tournament.seats_on_offer -= {link.entrant_id}
    elif player not in tournament.hosts:
        tournament.hosts.append(player)
        tournament.devices[player] = device
    change.links += links.use(link, player)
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
        raise NotAllowed(msg("this browser already has a seat in the tournament"))
