"""What players and hosts may do to a tournament. Each command alters the draft in a Motion."""

from dataclasses import dataclass, field, replace
from typing import Any

from chiplead.bots.names import bot_names
from chiplead.room.change import Change
from chiplead.room.errors import NotAllowed, TooLate, Unknown
from chiplead.room.names import set_apart
from chiplead.room.players import hashed
from chiplead.room.tournaments import floor
from chiplead.room.tournaments.progress import Progress
from chiplead.room.tournaments.tournament import Entrant, Link, Tournament
from chiplead.tournament.bracket import Bracket

MOST_ENTRANTS = 2000
SEAT_LINK_MINUTES = 10


@dataclass(slots=True)
class Motion:
    """One change to a tournament, made on a copy until it is stored."""

    tournament: Tournament
    before: Progress
    now: float
    deed: str = ""  # for the log; none means that nothing has changed
    visitors: list[str] = field(default_factory=list)
    tables: list[Change] = field(default_factory=list)  # to be opened

    def update(self, number: int, **changes: Any) -> None:
        self.tournament.entrants[number] = replace(self.tournament.entrants[number], **changes)


def check_host(tournament: Tournament, player: str | None, deed: str) -> None:
    if player not in tournament.hosts:
        raise NotAllowed(f"only the host can {deed}")


def _check_unfinished(tournament: Tournament) -> None:
    if tournament.finished:
        raise TooLate("the tournament is over")


def _names(tournament: Tournament) -> list[str]:
    return [entrant.name for entrant in tournament.entrants]


def join(motion: Motion, player: str, name: str) -> None:
    tournament = motion.tournament
    if tournament.bracket:
        raise TooLate("the tournament has started")
    if tournament.entrant_of(player) is not None:
        return
    if len(tournament.entrants) >= MOST_ENTRANTS:
        raise TooLate(f"the tournament is full, with {MOST_ENTRANTS:,} entrants")
    tournament.entrants.append(Entrant(set_apart(name, _names(tournament)), player))
    motion.deed = "join"
    motion.visitors.append(player)


def start(motion: Motion, player: str) -> None:
    tournament, settings = motion.tournament, motion.tournament.settings
    check_host(tournament, player, "start the tournament")
    if tournament.bracket:
        raise TooLate("the tournament has started")
    names = bot_names(_names(tournament))
    while len(tournament.entrants) < settings.min_entrants:
        tournament.entrants.append(Entrant(next(names), bot=settings.bots))
    tournament.bracket = Bracket.draw(len(tournament.entrants), settings, floor.LOTS)
    motion.tables = floor.open_tables(tournament, motion.now)
    motion.deed = "start"


def close_stage(motion: Motion) -> None:
    """Draw the next stage, if every table of this one has finished."""
    tournament, before = motion.tournament, motion.before
    if not (tournament.bracket and tournament.under_way) or not all(heat.finished for heat in before.heats):
        return
    for number in before.people_in:
        motion.update(number, away=before.is_away(number))
    tournament.bracket = tournament.bracket.after(
        before.heats, tournament.removed, tournament.settings, floor.LOTS
    )
    motion.tables = floor.open_tables(tournament, motion.now)
    motion.deed = "next stage"


def set_paused(motion: Motion, player: str, paused: bool) -> None:
    tournament = motion.tournament
    check_host(tournament, player, "pause or resume")
    _check_unfinished(tournament)
    if tournament.bracket and tournament.paused != paused:
        tournament.paused = paused
        motion.deed = "pause" if paused else "resume"


def come_back(motion: Motion, player: str) -> None:
    number = motion.tournament.entrant_of(player)
    if number is not None and motion.tournament.entrants[number].away:
        motion.update(number, away=False)
        motion.deed = "back"


def _still_in(motion: Motion, entrant_id: str) -> int:
    _check_unfinished(motion.tournament)
    for number in motion.before.still_in:
        if motion.tournament.entrants[number].id == entrant_id:
            return number
    raise Unknown("that player is no longer in the tournament")


def remove(motion: Motion, player: str, entrant_id: str) -> None:
    tournament = motion.tournament
    check_host(tournament, player, "remove a player")
    number = _still_in(motion, entrant_id)
    if tournament.bracket:
        motion.update(number, removed=True)
    else:
        del tournament.entrants[number]
    _void_links(tournament, entrant_id)
    motion.deed = f"remove {entrant_id}"


def _void_links(tournament: Tournament, entrant_id: str | None) -> None:
    tournament.links = {key: link for key, link in tournament.links.items() if link.entrant != entrant_id}


def _check_open_to_latecomers(tournament: Tournament) -> None:
    if not tournament.takes_latecomers:
        raise TooLate("a latecomer can take a bot's seat only during the first stage")


def offer_link(motion: Motion, player: str, key: str, entrant_id: str | None) -> None:
    """A link to this entrant's seat, or with no entrant the host's own. It replaces any earlier one."""
    tournament = motion.tournament
    check_host(tournament, player, "give out links")
    if entrant_id and tournament.entrants[_still_in(motion, entrant_id)].bot:
        _check_open_to_latecomers(tournament)
    _void_links(tournament, entrant_id)
    tournament.links[hashed(key)] = Link(
        entrant_id, motion.now + 60 * SEAT_LINK_MINUTES if entrant_id else None
    )
    motion.deed = "link"


def find_link(tournament: Tournament, key: str, now: float) -> Link:
    link = tournament.links.get(hashed(key))
    if link is None or (link.expires and link.expires < now):
        raise Unknown("this link has been used, replaced or has expired; ask the host for a new one")
    return link


def follow_link(motion: Motion, player: str, name: str, key: str) -> None:
    tournament = motion.tournament
    link = find_link(tournament, key, motion.now)
    motion.deed = "follow link"
    motion.visitors.append(player)
    if link.entrant is None:
        tournament.hosts = [*(host for host in tournament.hosts if host != player), player]
        return
    number = _still_in(motion, link.entrant)
    if tournament.entrant_of(player) not in (None, number):
        raise NotAllowed("this browser already has a seat in the tournament")
    if tournament.entrants[number].bot:
        _check_open_to_latecomers(tournament)
        motion.update(number, name=set_apart(name, _names(tournament)), bot=None)
    motion.update(number, player=player, away=False)
    _void_links(tournament, link.entrant)
