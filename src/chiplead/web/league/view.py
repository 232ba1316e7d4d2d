"""A league as one visitor sees it."""

from collections import defaultdict
from functools import partial
from typing import Any, Literal, NamedTuple, Self

from starlette.requests import Request

from chiplead.room.club.leagues import row_id
from chiplead.room.club.seasons import Season, entry_names, seasons_of
from chiplead.room.errors import Unknown
from chiplead.room.names import LONGEST_NAME, id_from
from chiplead.room.room import Room
from chiplead.store.club.leagues import League, Night, Sheet
from chiplead.text import msg
from chiplead.web.transport.site import room_of

_NIGHTS_WITH_SCORES = 12
_UNDER_WAY_FEATURED = 2


class Featured(NamedTuple):
    """A night at the top of the page, and the visitor's part in it."""

    night: Night
    part: Literal["may join", "full", "removed", "joined", "at a table", "waiting", "watching"]
    entered_as: str
    people: int


async def _featured(room: Room, night: Night, player: str | None) -> Featured:
    live = await room.tournaments.get(night.id)
    tournament = live.tournament
    number = tournament.entrant_of(player)
    name = "" if number is None else tournament.entrants[number].name
    featured = partial(Featured, night, entered_as=name, people=tournament.people)
    if tournament.registering and tournament.has_turned_away(player):
        return featured("removed")
    if tournament.registering:
        return featured("joined" if name else "full" if tournament.full else "may join")
    if number is None:
        return featured("watching")
    progress = await live.progress_for_page(player)
    if progress.table_of(player):
        return featured("at a table")
    return featured("waiting" if number in progress.still_in else "watching")


def _last_played(sheet: Sheet) -> Night | None:
    return next((night for night in reversed(sheet.nights) if night.played), None)


def _at_the_top(sheet: Sheet) -> list[Night]:
    """Those under way, and the next. One that a later night has overtaken was probably forgotten."""
    last = _last_played(sheet)
    coming = [night for night in sheet.nights if not night.finished]
    recent = [night for night in coming if not last or night.at >= last.at] or coming
    under_way = [night for night in recent if night.under_way]
    ahead = [night for night in (*recent, *coming) if not night.under_way]
    return under_way[-_UNDER_WAY_FEATURED:] + ahead[:1]


def chosen_season(seasons: list[Season], number: int | None) -> Season:
    if number is None:
        return seasons[-1]
    if not 1 <= number <= len(seasons):
        raise Unknown(msg("this league has no such season"))
    return seasons[number - 1]


class LeagueView(NamedTuple):
    """It is cheap to read, since every open page asks for its `version` again and again."""

    league: League
    sheet: Sheet
    player: str | None
    own_name: str  # empty if they have given none
    featured: list[Featured]

    @classmethod
    async def read(cls, request: Request, league_id: str, player: str | None) -> Self:
        room = room_of(request)
        league = await room.leagues.get(league_id)
        sheet = await room.store.leagues.sheet(league)
        featured = [await _featured(room, night, player) for night in _at_the_top(sheet)]
        name = await room.players.own_name(player) if featured else ""
        return cls(league, sheet, player, name, featured)

    @property
    def version(self) -> str:
        """It differs whenever the page would."""
        return id_from(self.league.version, self.player, self.own_name, self.featured)

    async def values(self, room: Room, season_number: int | None, all_nights: bool) -> dict[str, Any]:
        """For the templates."""
        league, sheet, player = self.league, self.sheet, self.player
        seasons = seasons_of(sheet)
        season = chosen_season(seasons, season_number)
        played = season.nights[::-1]
        scores = defaultdict(list)
        for score in await room.store.leagues.scores(sheet, played[:_NIGHTS_WITH_SCORES]):
            scores[score.tournament_id].append(score)
        coming = [night for night in sheet.nights if not night.finished]
        at_the_top = {each.night.id for each in self.featured}
        return {
            "league": league,
            "home": f"/leagues/{league.id}",
            "version": self.version,
            "organising": player == league.organiser_id,
            "own_entry": player and sheet.entry_of(player),
            "own_name": self.own_name,
            "featured": self.featured,
            "coming": coming,
            "later": [night for night in coming if night.id not in at_the_top],
            "last_played": _last_played(sheet),
            "seasons": seasons,
            "season": season,
            "played": played if all_nights else played[:_NIGHTS_WITH_SCORES],
            "scores": dict(scores),
            "names": entry_names(sheet),
            "members": sheet.members,
            "row_id": partial(row_id, league),
            "longest": LONGEST_NAME,
        }
