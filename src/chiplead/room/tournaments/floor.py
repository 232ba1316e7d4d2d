"""What a tournament does to its tables: it opens them, and keeps them in line with itself."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from chiplead.room import seating
from chiplead.room.change import Change
from chiplead.room.contest import Contest
from chiplead.room.contest_play import contest_of
from chiplead.room.table import Seat, Table
from chiplead.room.tournaments.progress import Progress
from chiplead.room.tournaments.tournament import Entrant, Tournament

LOTS = secrets.SystemRandom()

# Time for a phone to find its table: from the lobby, or from watching the last hand at another.
_SECONDS_TO_FIRST_TABLE, _SECONDS_TO_NEXT_TABLE = 3, 15
# In a hall every phone fetches its table at once, over one Wi-Fi.
_PHONES_A_SECOND = 50


def open_tables(tournament: Tournament, now: float) -> list[Change]:
    """The tables of a stage that has just been drawn."""
    bracket, settings = tournament.bracket, tournament.settings
    assert bracket
    each_table = seating.TableSettings(rules=settings.rules, chips=settings.chips, clock=settings.clock)
    grace: float = _SECONDS_TO_NEXT_TABLE if tournament.tables else _SECONDS_TO_FIRST_TABLE
    grace += tournament.people / _PHONES_A_SECOND
    timed, changes = tournament.people > 1, []
    for entrants, heat in zip(bracket.tables, bracket.heats(settings, LOTS), strict=True):
        table = seating.new_table(tournament.id, each_table)
        table.contest = Contest(
            tournament=tournament.id,
            stage=bracket.title,
            heat=heat,
            final=bracket.final,
            playoff=bracket.playoff,
            coach=settings.coach,
            timed=timed,
            paused=tournament.paused,
        )
        change = Change(table, now, grace)
        change.log("open")
        for number, drawn in enumerate(entrants, 1):
            entrant = tournament.entrants[drawn]
            change.seat(number, Seat(entrant.name, table.chips, entrant.player, entrant.bot))
            if entrant.away:
                change.send_away(number)
        tournament.tables.append(table.id)
        changes.append(change)
    return changes


class _Terms(NamedTuple):
    """The fields of a Contest that its tournament sets."""

    paused: bool
    cancelled: bool
    timed: bool
    others_present: bool


class Orders:
    """What one table should know of its tournament. Giving them twice does no harm."""

    def __init__(self, progress: Progress, at: int, timed: bool) -> None:
        tournament = progress.tournament
        assert tournament.bracket
        drawn = tournament.bracket.tables[at]
        self._entrants: Sequence[Entrant] = [tournament.entrants[number] for number in drawn]
        heat = progress.heats[at]
        playing = {each for seat, each in enumerate(drawn, 1) if heat.state(seat) in ("in", "waiting")}
        # Told in advance, two tables might each play on for the other's sake. So only a held one hears.
        held_up = not playing.isdisjoint(progress.people_in) and playing.isdisjoint(progress.present)
        others_present = held_up and (bool(progress.present) or tournament.played_out)
        self._terms = _Terms(tournament.paused, tournament.cancelled, timed, others_present)

    def are_news_to(self, table: Table) -> bool:
        contest = contest_of(table)
        terms_differ = self._terms != (
            contest.paused,
            contest.cancelled,
            contest.timed,
            contest.others_present,
        )
        return bool(self._reseated(table)) or (terms_differ and not contest.heat.finished)

    def give(self, change: Change) -> None:
        table = change.table
        for number, entrant in self._reseated(table):
            # A clock that is running stays with a seat that is only being given up.
            if entrant.player != table.seats[number].player:
                change.renew(number, name=entrant.name, player=entrant.player, bot=entrant.bot)
                change.come_back(number)
            change.update(number, leaving=entrant.removed)
        contest = contest_of(table)
        paused, frozen = self._terms.paused, contest.frozen_seconds
        if paused and table.deadline:
            frozen = max(0.0, table.deadline - change.now)
        elif not paused and frozen is not None:
            table.deadline, frozen = change.now + frozen, None
        table.contest = replace(contest, **self._terms._asdict(), frozen_seconds=frozen)
        change.log("orders")

    def _reseated(self, table: Table) -> list[tuple[int, Entrant]]:
        return [
            (number, entrant)
            for number, entrant in enumerate(self._entrants, 1)
            if (entrant.player, entrant.removed) != (table.seats[number].player, table.seats[number].leaving)
        ]
