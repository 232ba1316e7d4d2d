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
from chiplead.room.tournaments.tournament import Entrant, Tournament
from chiplead.tournament.bracket import Bracket

MOST_ENTRANTS = 2000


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


def _check_unstarted(tournament: Tournament) -> None:
    if tournament.bracket:
        raise TooLate("the tournament has started")
    _check_unfinished(tournament)


def join(motion: Motion, player: str, name: str) -> None:
    tournament = motion.tournament
    _check_unstarted(tournament)
    if tournament.entrant_of(player) is not None:
        return
    if len(tournament.entrants) >= MOST_ENTRANTS:
        raise TooLate(f"the tournament is full, with {MOST_ENTRANTS:,} entrants")
    tournament.entrants.append(Entrant(set_apart(name, tournament.names), player))
    motion.deed = "join"
    motion.visitors.append(player)


def start(motion: Motion, player: str) -> None:
    tournament, settings = motion.tournament, motion.tournament.settings
    check_host(tournament, player, "start the tournament")
    _check_unstarted(tournament)
    names = bot_names(tournament.names)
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


def play_out(motion: Motion, player: str) -> None:
    tournament = motion.tournament
    check_host(tournament, player, "have the house play it out")
    if tournament.under_way and not tournament.played_out:
        tournament.played_out = True
        motion.deed = "play out"


def end(motion: Motion, player: str) -> None:
    check_host(motion.tournament, player, "end the tournament")
    if not motion.tournament.finished:
        motion.tournament.cancelled = True
        motion.deed = "end"


def drop_host(motion: Motion, player: str, device: str) -> None:
    tournament = motion.tournament
    check_host(tournament, player, "drop a device")
    if device == device_id(player):
        raise NotAllowed("this device cannot drop itself; do it from the other one")
    if dropped := next((host for host in tournament.hosts if device_id(host) == device), None):
        tournament.hosts.remove(dropped)
        tournament.devices.pop(dropped, None)
        void_links(tournament, None)  # or it could follow the recovery link again
        motion.deed = "drop host"


def device_id(host: str) -> str:
    """What the host's page calls a device, since a player's id stays in the room."""
    return hashed(host)[:12]


def still_in(motion: Motion, entrant_id: str) -> int:
    _check_unfinished(motion.tournament)
    number = motion.tournament.number_of(entrant_id)
    if number is None or number not in motion.before.still_in:
        raise Unknown("that player is no longer in the tournament")
    return number


def remove(motion: Motion, player: str, entrant_id: str) -> None:
    check_host(motion.tournament, player, "remove a player")
    _take_out(motion, motion.tournament.number_of(entrant_id), resigned=False)


def resign(motion: Motion, player: str) -> None:
    _take_out(motion, motion.tournament.entrant_of(player), resigned=True)


def _take_out(motion: Motion, number: int | None, *, resigned: bool) -> None:
    """Someone who is out already stays as they are, so a second tap does nothing."""
    tournament = motion.tournament
    if number is None or number not in motion.before.still_in or tournament.finished:
        return
    entrant_id = tournament.entrants[number].id
    if tournament.bracket:
        motion.update(number, removed=True, resigned=resigned)
    else:
        del tournament.entrants[number]
    void_links(tournament, entrant_id)
    motion.deed = f"{'resign' if resigned else 'remove'} {entrant_id}"


def _removed(motion: Motion, player: str, entrant_id: str) -> int | None:
    check_host(motion.tournament, player, "bring a player back")
    _check_unfinished(motion.tournament)
    number = motion.tournament.number_of(entrant_id)
    if number is None:
        raise Unknown("there is no such player in the tournament")
    return number if motion.tournament.entrants[number].removed else None


def undo_removal(motion: Motion, player: str, entrant_id: str) -> None:
    if (number := _removed(motion, player, entrant_id)) is None:
        return
    if not motion.before.can_return(number):
        raise TooLate("their table has played on without them, so the removal stands")
    motion.update(number, removed=False, resigned=False)
    motion.deed = f"undo {entrant_id}"


def reseat(motion: Motion, player: str, entrant_id: str) -> None:
    """Give someone who was removed a bot's seat."""
    if (number := _removed(motion, player, entrant_id)) is None:
        return
    check_open_to_latecomers(motion.tournament)
    if not motion.before.bots_to_replace:
        raise TooLate("no bot is left to give up its seat")
    swap_with_bot(motion, number, motion.before.bots_to_replace[0])
    motion.deed = f"reseat {entrant_id}"


def swap_with_bot(motion: Motion, removed: int, bot: int) -> None:
    """The bot goes out in the person's stead, so that each is placed once."""
    entrants = motion.tournament.entrants
    void_links(motion.tournament, entrants[bot].id)
    entrants[removed], entrants[bot] = entrants[bot], entrants[removed]
    motion.update(removed, removed=True)
    motion.update(bot, removed=False, resigned=False, away=False)


def void_links(tournament: Tournament, entrant_id: str | None) -> None:
    tournament.links = {key: link for key, link in tournament.links.items() if link.entrant != entrant_id}


def check_open_to_latecomers(tournament: Tournament) -> None:
    if not tournament.takes_latecomers:
        raise TooLate("a latecomer can take a bot's seat only during the first stage")
