"""The room's tournaments. Those in use are in memory, and the others are read when someone asks for them."""

import contextlib
from collections.abc import Callable, Container
from functools import partial
from typing import TypeAlias

from chiplead.core.errors import quote
from chiplead.core.settings import BadSetting, names_of
from chiplead.room import limits
from chiplead.room.analysis.engines import Engines
from chiplead.room.clock import Timer
from chiplead.room.errors import NotAllowed, TooFast, Unknown
from chiplead.room.names import new_id
from chiplead.room.services import Services
from chiplead.room.table.flow import EXPERT
from chiplead.room.tables import Tables
from chiplead.room.tournaments import commands, starting
from chiplead.room.tournaments.attendance import Attendance
from chiplead.room.tournaments.change import TournamentChange
from chiplead.room.tournaments.club_settings import ClubSettings
from chiplead.room.tournaments.live_tournament import STUCK, LiveTournament, read_tournament, store_change
from chiplead.room.tournaments.progress import Progress
from chiplead.room.tournaments.tournament import Tournament
from chiplead.store.errors import Conflict
from chiplead.text import msg, plural
from chiplead.tournament.plan import check_size
from chiplead.tournament.settings import TournamentSettings

# It gives a tournament's new settings, and is asked again if another change gets in first.
Revise: TypeAlias = Callable[[Tournament], tuple[TournamentSettings, ClubSettings]]


def check_may_edit(tournament: Tournament, player: str | None) -> None:
    commands.check_host(tournament, player, msg("only the host can change the settings"))
    starting.check_registering(tournament)


class Tournaments:
    def __init__(self, services: Services, tables: Tables, engines: Engines, attendance: Attendance) -> None:
        self._services, self._tables, self._engines, self._attendance = services, tables, engines, attendance
        self._in_memory: dict[str, LiveTournament] = {}
        self._starts: list[Timer] = []

    async def open(
        self,
        host: str,
        settings: TournamentSettings,
        arrange: Callable[[TournamentChange], None] | None = None,
        tournament_id: str | None = None,
        club: ClubSettings | None = None,
    ) -> LiveTournament:
        """Asked twice for the same id, it opens one tournament."""
        club = club or ClubSettings()
        check_size(settings)
        await self.check_may_open(host)
        await self._check_club(host, club, ClubSettings())
        while True:
            new = Tournament.new(tournament_id or new_id(), host, settings, club, self._services.clock.now())
            with contextlib.suppress(Conflict):  # its id is taken, or else its code
                return await self.add(new, arrange)
            with contextlib.suppress(Unknown):
                return await self.get(new.id)

    async def add(
        self, new: Tournament, arrange: Callable[[TournamentChange], None] | None
    ) -> LiveTournament:
        """Raises Conflict if another has its id or its code, or waits for people as this one would."""
        await self._services.store.check_space()
        change = TournamentChange(Progress(new, []), new.at, self._services.chance)
        change.visitors += new.hosts
        if arrange:
            arrange(change)
        change.log("open")
        await store_change(self._services, self._tables, change)
        return self._hold(change.tournament)

    async def change_settings(self, live: LiveTournament, host: str, revise: Revise) -> None:
        """Until the start. They are checked as a new tournament's are."""

        async def edit(change: TournamentChange) -> None:
            tournament = change.tournament
            check_may_edit(tournament, host)
            before = tournament.club
            settings, club = revise(tournament)
            if (settings, club) == (tournament.settings, before):
                return
            check_size(settings)
            await self._check_club(host, club, before)
            if (club.starts_at, club.time_zone) != (before.starts_at, before.time_zone):
                tournament.local_time = None
            tournament.settings, tournament.club = settings, club
            tournament.revision += 1
            change.log("settings")

        await live.change(edit)
        self._start_engines(live.tournament)

    async def check_may_open(self, player: str) -> None:
        await self._services.check_may_open(player)
        if len(await self._services.store.tournaments_under_way(player)) >= limits.TOURNAMENTS_UNDER_WAY:
            raise TooFast(
                plural(
                    "the limit is {n} unfinished tournament a player",
                    "the limit is {n} unfinished tournaments a player",
                    limits.TOURNAMENTS_UNDER_WAY,
                )
            )

    async def _check_club(self, host: str, club: ClubSettings, before: ClubSettings) -> None:
        """Only what the host is asking for anew."""
        store, now = self._services.store, self._services.clock.now()
        newly_listed = club.listed and not before.listed
        if newly_listed and await store.lobby.listed_by(host, now) >= limits.LISTED_A_HOST:
            raise TooFast(
                plural(
                    "the limit is {n} listed tournament a host",
                    "the limit is {n} listed tournaments a host",
                    limits.LISTED_A_HOST,
                )
            )
        enters, begins_to_repeat = club.league != before.league, club.repeats and not before.repeats
        if club.league is None or not (enters or begins_to_repeat):
            return
        if not (league := await store.leagues.get(club.league)):
            raise BadSetting(
                msg(
                    "{league} must be the id of a league in this room, not {given}",
                    **names_of("league"),
                    given=quote(club.league),
                )
            )
        if league.organiser_id != host:
            raise NotAllowed(msg("only whoever runs a league can enter tournaments in it"))
        if enters and len((await store.leagues.sheet(league)).nights) >= limits.TOURNAMENTS_A_LEAGUE:
            raise TooFast(
                plural(
                    "the limit is {n} tournament a league",
                    "the limit is {n} tournaments a league",
                    limits.TOURNAMENTS_A_LEAGUE,
                )
            )

    async def get(self, tournament_id: str) -> LiveTournament:
        live = self._in_memory.get(tournament_id) or self._hold(
            await read_tournament(self._services, tournament_id)
        )
        live.last_used = self._services.clock.now()
        await live.catch_up_with_other_servers()
        return live

    async def of_player(self, player: str, most: int) -> list[Tournament]:
        """Those that the player has entered, was removed from, or hosts."""
        found = []
        for each in await self._services.store.tournaments_visited(player, most):
            live = self._in_memory.get(each) if not self._services.store.shared else None
            found.append(live.tournament if live else await read_tournament(self._services, each))
        return [each for each in found if each.includes(player) or each.has_turned_away(player)]

    def entered_by(self, players: Container[str | None]) -> list[str]:
        """The ids of those in memory that are under way, and that any of these players has entered."""
        held = (live.tournament for live in self._in_memory.values() if live.tournament.under_way)
        return [each.id for each in held if any(entrant.player in players for entrant in each.entrants)]

    async def under_way(self, player: str) -> list[LiveTournament]:
        return [await self.get(each) for each in await self._services.store.tournaments_under_way(player)]

    async def uncoached(self, player: str) -> Progress | None:
        """One that is under way with the player still in it, has other people, and allows no advice."""
        for live in await self.under_way(player):
            if live.tournament.settings.coach or sum(not each.bot for each in live.tournament.entrants) < 2:
                continue
            progress = await live.progress()
            if (mine := progress.standing_of(player)) and not mine.place:
                return progress
        return None

    def registering(self) -> list[Tournament]:
        """Of those in memory."""
        return [live.tournament for live in self._in_memory.values() if live.tournament.registering]

    def check_soon(self, tournament_id: str) -> None:
        if live := self._in_memory.get(tournament_id):
            live.check_soon()
        else:
            self._services.spawn(self._load(tournament_id))

    async def sweep(self, due_by: float) -> None:
        """Let idle and pruned ones leave memory, and nudge those that have reminders or will soon start."""
        services = self._services
        pruned = await services.store.pruning.tournaments_gone(list(self._in_memory))
        self._in_memory = {
            key: live for key, live in self._in_memory.items() if not (live.idle or key in pruned)
        }
        for tournament_id in await services.store.tournaments_to_remind():
            self.check_soon(tournament_id)
        starting = await services.store.starts.due(due_by)
        self.stop()
        self._starts = [
            services.clock.later(max(0, due - services.clock.now()), partial(self.check_soon, tournament_id))
            for tournament_id, due in starting.items()
        ]

    def stop(self) -> None:
        for timer in self._starts:
            timer.cancel()

    async def _load(self, tournament_id: str) -> None:
        with self._services.retried(STUCK, tournament_id):
            (await self.get(tournament_id)).check_soon()

    def _hold(self, tournament: Tournament) -> LiveTournament:
        if tournament.id not in self._in_memory:
            self._in_memory[tournament.id] = LiveTournament(
                tournament, self._services, self._tables, self._attendance
            )
            self._start_engines(tournament)
            if tournament.public and tournament.under_way:  # An earlier release did not note desertion.
                self.check_soon(tournament.id)
        return self._in_memory[tournament.id]

    def _start_engines(self, tournament: Tournament) -> None:
        self._engines.coach.start()
        if tournament.settings.bots == EXPERT and not tournament.finished:
            self._engines.experts.start()
