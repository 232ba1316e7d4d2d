"""Leagues, their tournaments, and the points scored in them."""

from collections.abc import Mapping, Sequence
from typing import Any

from cachetools import LRUCache
from msgspec import Struct
from sqlalchemy import Select, bindparam, case, delete, func, insert, literal_column, select, update

from chiplead.store.batch import Batch, on_one_row
from chiplead.store.reader import Reader
from chiplead.store.schema import leagues, merges, players, results, tournaments
from chiplead.store.steps import TournamentStep
from chiplead.store.writer import Writer
from chiplead.tournament.settings import title_for

_SHEETS_KEPT = 64


class League(Struct, frozen=True):
    id: str
    name: str
    organiser_id: str
    version: int = 0


class Night(Struct, frozen=True):
    """One of a league's tournaments."""

    id: str
    name: str
    at: float
    scheduled: bool  # whether `at` is a time at which it will start
    under_way: bool
    finished: bool
    cancelled: bool
    season: int | None  # none until the season that it was played in has ended
    struck: bool  # out of the table

    @property
    def played(self) -> bool:
        return self.finished and not self.cancelled


class Member(Struct, frozen=True):
    """A player who has scored in the league."""

    name: str
    since: float
    merged_into: str | None


class Total(Struct, frozen=True):
    season: int | None
    player_id: str
    points: int
    played: int
    won: int


class Score(Struct, frozen=True):
    tournament_id: str
    player_id: str
    place: int
    points: int
    entrants: int


class Sheet(Struct, frozen=True):
    """All of a league that takes longer to read as its nights add up."""

    nights: Sequence[Night]  # earliest first
    members: Mapping[str, Member]  # by player, earliest first
    counts_for: Mapping[str, str]  # for each merged player, the one under whom the table lists them
    totals: Sequence[Total]

    def entry_of(self, player_id: str) -> str:
        return self.counts_for.get(player_id, player_id)


_SCORED = results.join(tournaments, tournaments.c.id == results.c.tournament_id)

_OUTDATE = update(leagues).values(version=leagues.c.version + literal_column("1"))
_OUTDATE_ONE = _OUTDATE.where(leagues.c.id == bindparam("league"))
_PLAYED_IN = (
    select(tournaments.c.league_id).select_from(_SCORED).where(results.c.player_id == bindparam("player"))
)
_OUTDATE_THEIRS = _OUTDATE.where(leagues.c.id.in_(_PLAYED_IN))

_ADD = insert(leagues).inline()
_AMEND = on_one_row(_OUTDATE_ONE.where(leagues.c.version == bindparam("seen")))
_RENAME = update(leagues).where(leagues.c.id == bindparam("league"))
_CHANGE_NIGHTS = update(tournaments).where(tournaments.c.league_id == bindparam("league"))
_STRIKE = _CHANGE_NIGHTS.where(tournaments.c.id == bindparam("night"))
_END_SEASON = _CHANGE_NIGHTS.where(tournaments.c.finished, tournaments.c.season.is_(None))
_MERGE = insert(merges)
_UNMERGE = delete(merges).where(
    merges.c.league_id == bindparam("league"), merges.c.player_id == bindparam("player")
)


def sheets_after_step(step: TournamentStep) -> Batch:
    changed = sorted(filter(None, {step.columns.league_id, step.earlier_league}))
    return [(_OUTDATE_ONE, {"league": league}) for league in changed]


def sheets_after_rename(player_id: str) -> Batch:
    return [(_OUTDATE_THEIRS, {"player": player_id})]


def renaming(league: League, name: str) -> Batch:
    return [(_RENAME, {"league": league.id, "name": name})]


def striking(league: League, night_id: str, struck: bool) -> Batch:
    return [(_STRIKE, {"league": league.id, "night": night_id, "struck": struck})]


def ending_season(league: League, number: int) -> Batch:
    """Nights that are open or under way are left for the next season."""
    return [(_END_SEASON, {"league": league.id, "season": number})]


def merging(league: League, player_id: str, into_id: str) -> Batch:
    return [(_MERGE, {"league_id": league.id, "player_id": player_id, "into_id": into_id})]


def unmerging(league: League, player_id: str) -> Batch:
    return [(_UNMERGE, {"league": league.id, "player": player_id})]


def _end_of_chain(merged: Mapping[str, str], player_id: str) -> str:
    while player_id in merged:
        player_id = merged[player_id]
    return player_id


def _scores(counts_for: Mapping[str, str], *chosen: Any) -> "Select[*tuple[Any, ...]]":
    """The fields of `Score`, of the chosen results. If merged players meet, their better place counts."""
    r = results.c
    entry = case(dict(counts_for), value=r.player_id, else_=r.player_id) if counts_for else r.player_id
    query = select(r.tournament_id, entry.label("player_id"), r.place, r.points, r.entrants)
    each = query.select_from(_SCORED).where(r.points.is_not(None), *chosen).subquery().c
    return select(
        each.tournament_id,
        each.player_id,
        func.min(each.place).label("place"),
        func.max(each.points).label("points"),
        each.entrants,
    ).group_by(each.tournament_id, each.player_id, each.entrants)


class LeagueStore:
    def __init__(self, reader: Reader, writer: Writer) -> None:
        self._reader, self._writer = reader, writer
        self._sheets: LRUCache[str, tuple[int, Sheet]] = LRUCache(_SHEETS_KEPT)

    async def add(self, league: League) -> None:
        """Raises Conflict if its id is taken."""
        row = {"id": league.id, "name": league.name, "organiser_id": league.organiser_id}
        await self._writer.write([(_ADD, row)])

    async def amend(self, league: League, batch: Batch) -> None:
        """Raises Conflict if the league has changed since it was read."""
        await self._writer.write([*batch, (_AMEND, {"league": league.id, "seen": league.version})])

    async def get(self, league_id: str) -> League | None:
        rows = await self._reader.rows(select(leagues).where(leagues.c.id == league_id))
        return League(*rows[0]) if rows else None

    async def run_by(self, player_id: str) -> list[League]:
        query = select(leagues).where(leagues.c.organiser_id == player_id).order_by(leagues.c.name)
        return [League(*row) for row in await self._reader.rows(query)]

    async def played_in_by(self, player_id: str, latest: int) -> list[League]:
        """In the player's latest results."""
        theirs = select(tournaments.c.league_id).select_from(_SCORED).where(results.c.player_id == player_id)
        theirs = theirs.order_by(results.c.at.desc()).limit(latest)
        query = select(leagues).where(leagues.c.id.in_(theirs)).order_by(leagues.c.name)
        return [League(*row) for row in await self._reader.rows(query)]

    async def sheet(self, league: League) -> Sheet:
        """At least as new as the league was when it was read."""
        version, sheet = self._sheets.get(league.id, (None, None))
        if sheet is None or version != league.version:
            sheet = await self._read_sheet(league.id)
            self._sheets[league.id] = league.version, sheet
        return sheet

    async def scores(self, sheet: Sheet, nights: Sequence[Night]) -> list[Score]:
        """Best first."""
        query = _scores(sheet.counts_for, results.c.tournament_id.in_([night.id for night in nights]))
        return [Score(*row) for row in await self._reader.rows(query.order_by("place", "player_id"))]

    async def _read_sheet(self, league_id: str) -> Sheet:
        query = select(merges.c.player_id, merges.c.into_id).where(merges.c.league_id == league_id)
        merged = {row.player_id: row.into_id for row in await self._reader.rows(query)}
        counts_for = {player: _end_of_chain(merged, player) for player in merged}
        nights, totals = await self._nights(league_id), await self._totals(league_id, counts_for)
        # Members come last, so that they include everyone whom the earlier queries found.
        return Sheet(nights, await self._members(league_id, merged), counts_for, totals)

    async def _nights(self, league_id: str) -> list[Night]:
        t = tournaments.c
        query = select(t.id, t.name, t.at, t.due.is_not(None), t.under_way, t.finished, t.cancelled)
        query = query.add_columns(t.season, t.struck)
        rows = await self._reader.rows(query.where(t.league_id == league_id).order_by(t.at, t.id))
        return [Night(key, title_for(name), *rest) for key, name, *rest in rows]

    async def _totals(self, league_id: str, counts_for: Mapping[str, str]) -> list[Total]:
        t = tournaments.c
        scores = _scores(counts_for, t.league_id == league_id, ~t.struck).subquery()
        won = func.sum(case((scores.c.place == 1, 1), else_=0))
        query = select(t.season, scores.c.player_id, func.sum(scores.c.points), func.count(), won)
        query = query.join_from(scores, tournaments, t.id == scores.c.tournament_id)
        rows = await self._reader.rows(query.group_by(t.season, scores.c.player_id))
        return [Total(season, player, *map(int, figures)) for season, player, *figures in rows]

    async def _members(self, league_id: str, merged: Mapping[str, str]) -> dict[str, Member]:
        since = func.min(results.c.at)
        query = select(players.c.id, players.c.name, since)
        query = query.select_from(_SCORED.join(players, players.c.id == results.c.player_id))
        query = query.where(tournaments.c.league_id == league_id, results.c.points.is_not(None))
        rows = await self._reader.rows(query.group_by(players.c.id).order_by(since, players.c.id))
        return {player: Member(name, at, merged.get(player)) for player, name, at in rows}
