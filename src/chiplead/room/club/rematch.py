"""Playing again: a finished tournament opens its like, and offers it to the same people."""

import contextlib
from functools import partial

from chiplead.room.club.lobby import Lobby
from chiplead.room.errors import NotAllowed, TooLate, Unknown
from chiplead.room.names import new_id
from chiplead.room.table.person import Person
from chiplead.room.tournaments import starting
from chiplead.room.tournaments.change import TournamentChange
from chiplead.room.tournaments.club_settings import ClubSettings
from chiplead.room.tournaments.live_tournament import LiveTournament
from chiplead.room.tournaments.registry import Tournaments
from chiplead.room.tournaments.tournament import Rematch, Tournament
from chiplead.text import msg


def check_may_play_again(tournament: Tournament, player: str | None) -> None:
    if not tournament.includes(player):
        raise NotAllowed(msg("only its players and its host can play a tournament again"))
    if not tournament.finished:
        raise TooLate(msg("the tournament is not over yet"))


def offer(change: TournamentChange, player: str, rematch: Rematch) -> None:
    """The first offer stands until it lapses, except that a league's next night goes before any other."""
    tournament = change.tournament
    check_may_play_again(tournament, player)
    if not change.before.offer or (rematch.in_league and rematch != tournament.rematch):
        tournament.rematch, tournament.rematch_offered_at = rematch, change.now
        change.log("rematch")


async def play_people_again(
    tournaments: Tournaments, lobby: Lobby, finished: LiveTournament, person: Person
) -> LiveTournament:
    """After a public table comes the one that is waiting, or a new one."""
    check_may_play_again(finished.tournament, person.id)
    new = await tournaments.get(await lobby.seat(person))
    await new.change(_make_rematch)
    if new.tournament.registering:
        await finished.change(
            lambda change: offer(change, person.id, Rematch(new.tournament.id, person.name))
        )
    return new


async def play_again(tournaments: Tournaments, finished: LiveTournament, person: Person) -> LiveTournament:
    """The first to ask hosts it, and the others join it. A host who did not play does not play now."""
    await finished.change(lambda change: offer(change, person.id, Rematch(new_id(), person.name)))
    old = finished.tournament
    assert old.rematch
    try:
        new = await tournaments.get(old.rematch.id)
    except Unknown:
        # Nothing is listed, or counts for a league, unless its host has just chosen so.
        club = ClubSettings(starts_with=old.club.starts_with)
        new = await tournaments.open(person.id, old.settings, _make_rematch, old.rematch.id, club)
    if old.entrant_of(person.id) is not None:
        with contextlib.suppress(TooLate, NotAllowed):  # Its page says why they are not in it.
            await new.change(partial(_enter, person=person, old=old))
    return new


def _make_rematch(change: TournamentChange) -> None:
    if change.tournament.registering and not change.tournament.is_rematch:
        change.tournament.is_rematch = True
        change.log("made a rematch")


def _enter(change: TournamentChange, person: Person, old: Tournament) -> None:
    """Only a rematch starts at once: a league's next night keeps its time, and waits for the others."""
    new = change.tournament
    if old.is_solo(person.id) and new.is_rematch and new.registering:
        starting.start_alone(change, person, old.training)
    else:
        starting.join_once(change, person)
