"""Joining a tournament, and its start: by the host, at its time, or once it is full."""

from collections.abc import Collection

from chiplead.bots.names import BOT_NAMES, bot_names
from chiplead.room.errors import NotAllowed, TooLate
from chiplead.room.names import set_apart
from chiplead.room.table.person import Person
from chiplead.room.tournaments import floor
from chiplead.room.tournaments.change import TournamentChange
from chiplead.room.tournaments.tournament import Entrant, Tournament
from chiplead.text import msg, plural
from chiplead.tournament.bracket import Bracket
from chiplead.tournament.settings import CASUAL
from chiplead.tournament.training import TrainingGame

_LATEST_START_SECONDS = 3600


def check_registering(tournament: Tournament) -> None:
    if not tournament.registering:
        raise TooLate(
            msg("the tournament has started") if tournament.bracket else msg("the tournament was called off")
        )


def join(change: TournamentChange, person: Person) -> None:
    tournament = change.tournament
    entered = tournament.entrant_of(person.id) is not None
    # The tap that fills a tournament starts it, and a second one must fare as the first did.
    if entered and tournament.club.starts_with:
        return
    check_registering(tournament)
    if entered:
        return
    if tournament.has_turned_away(person.id):
        raise NotAllowed(
            msg("the host has removed you from this tournament, and only the host can let you back")
        )
    if tournament.full:
        raise TooLate(
            plural(
                "the tournament is full, with {n} entrant",
                "the tournament is full, with {n} entrants",
                len(tournament.entrants),
            )
        )
    name = set_apart(person.name, tournament.names)
    tournament.entrants.append(Entrant(name, person.id, program=person.program))
    change.log("join")
    change.visitors.append(person.id)


def join_once(change: TournamentChange, person: Person) -> None:
    """For a page, where a second tap may come after the start."""
    if change.tournament.entrant_of(person.id) is None:
        join(change, person)


def start(change: TournamentChange, player: str) -> None:
    tournament = change.tournament
    if not change.before.may_start(player):
        raise NotAllowed(_who_may_start(tournament))
    check_registering(tournament)
    _draw(change)


def _who_may_start(tournament: Tournament) -> str:
    if tournament.is_rematch:
        return msg("only those who have joined a rematch can start it")
    if tournament.public:
        return msg("only the first player can start the tournament")
    if tournament.listed_without_time:
        return msg(
            "only the host can start the tournament, or any entrant once the host has been gone for "
            "five minutes"
        )
    return msg("only the host can start the tournament")


def start_alone(change: TournamentChange, person: Person, training: TrainingGame | None = None) -> None:
    """For a host who plays at once against bots."""
    join_once(change, person)
    if len(change.tournament.entrants) == 1:
        change.tournament.training = training
    start(change, person.id)


def start_when_due(change: TournamentChange, absent: Collection[str]) -> None:
    """Those who are absent begin away, so that nobody waits for them."""
    tournament = change.tournament
    if tournament.due is None or tournament.due > change.now:
        return
    if not tournament.entrants:
        tournament.cancelled, tournament.called_off = (
            True,
            "all left" if tournament.anyone_left else "nobody came",
        )
    elif not tournament.full and change.now > tournament.due + _LATEST_START_SECONDS:
        tournament.cancelled, tournament.called_off = True, "too late"
    if tournament.cancelled:
        change.log("call off")
        return
    for number, entrant in enumerate(tournament.entrants):
        change.update(number, away=entrant.player in absent)
    _draw(change)


def _draw(change: TournamentChange) -> None:
    tournament, settings = change.tournament, change.tournament.settings
    # A casual bot's character goes with its name, so drawing the names varies the company.
    order = change.chance.lots.sample(BOT_NAMES, len(BOT_NAMES)) if settings.bots == CASUAL else BOT_NAMES
    training = tournament.training
    if training and training.resumed:
        for name in training.resumed.bots:
            tournament.entrants.append(Entrant(set_apart(name, tournament.names), bot=settings.bots))
    names = bot_names(tournament.names, order)
    while len(tournament.entrants) < settings.min_entrants:
        tournament.entrants.append(Entrant(next(names), bot=settings.bots))
    if training:
        tournament.bracket = training.draw(settings, change.chance.lots)
    else:
        tournament.bracket = Bracket.draw(len(tournament.entrants), settings, change.chance.lots)
    tournament.at = change.now
    floor.open_tables(change)
    change.log("start")
