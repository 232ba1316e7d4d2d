"""A tournament page's live parts. What all see is drawn once a language. None grows with the hall."""

from collections.abc import Sequence
from functools import cached_property, lru_cache, partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from markupsafe import Markup
from msgspec import Struct

from chiplead.core.chips import Chips
from chiplead.room.tournaments.commands import device_id
from chiplead.room.tournaments.progress import Progress, Standing
from chiplead.text.language import Language
from chiplead.tournament.bracket import Reprieve
from chiplead.tournament.plan import plan
from chiplead.web.tournament.fates import fate
from chiplead.web.tournament.note import drawn_note
from chiplead.web.ui.render import part

_SHARED, _PLAYER, _HOST = (
    "tournament/parts/parts.html",
    "tournament/parts/verdict.html",
    "tournament/parts/controls.html",
)

_WHOLE_FIELD = 16  # up to so many entrants, a phone lists them all
_TOP, _NEIGHBOURS = 5, 2
_HOST_ROWS = 60
_PROJECTOR_ROWS, _PROJECTOR_PLACES = 12, 15
_ROWS_BELOW_DRAW = 10  # The draw of the wild cards takes the height of the rest.
_PHONE_NAMES, _PROJECTOR_NAMES = 24, 80
_PHONE_TABLES, _TABLE_LINKS, _HALL_TABLES = 4, 8, 24


class Field(Struct, frozen=True):
    """Where the viewer stands in a leaderboard."""

    rank: int | None
    of: int
    advance: int
    cut: Chips


class Scene(NamedTuple):
    """What one page shows now."""

    phase: str  # the rest of the page changes only with this
    parts: dict[str, Markup]
    go: str | None = None  # the table where the viewer should be
    field: Field | None = None
    revision: int = 0  # of the settings; the page's heading changes only with this


class Stage(NamedTuple):
    """All that a player's own part needs of the tournament, so that it is seldom drawn again."""

    home: str
    started: bool
    finished: bool
    playoff: bool
    entrants: int
    solo: bool
    starts_itself: bool
    second_chance: bool  # whether it is being played
    reprieve: Reprieve | None
    wild_cards_to_draw: bool
    hosted: bool
    bot_to_replace: bool
    may_start: bool  # as an entrant; a host has a page of their own for it
    host_absent: bool
    rematch: bool
    needs_bots: bool


_DRAWN: WeakKeyDictionary[Progress, dict[Language, dict[object, Markup]]] = WeakKeyDictionary()


class Board:
    def __init__(self, progress: Progress, language: Language) -> None:
        self._progress, self._tournament = progress, progress.tournament
        self._drawn = _DRAWN.setdefault(progress, {}).setdefault(language, {})
        self._part, self._kept = partial(part, language), partial(_kept, language)
        self._note = partial(drawn_note, language)
        self._home = f"/tournaments/{self._tournament.id}"

    @cached_property
    def _phase(self) -> str:
        return "finished" if self._tournament.finished else "playing" if self._tournament.bracket else "lobby"

    def _shared(self, macro: str, *values: object) -> Markup:
        if (macro, values) not in self._drawn:
            self._drawn[macro, values] = self._part(_SHARED, macro, self._progress, *values)
        return self._drawn[macro, values]

    def at_table(self, player: str | None) -> Scene:
        table = self._progress.table_of(player)
        return Scene(self._phase, {}, table and f"/tables/{table}", self._field(player))

    def _field(self, player: str | None) -> Field | None:
        if not (board := self._progress.leaderboard):
            return None
        mine = self._progress.standing_of(player)
        return Field(
            board.ranks.get(mine.number) if mine else None, len(board.ranks), board.advance, board.cut
        )

    def for_player(self, player: str | None) -> Scene:
        progress, tournament, bracket = self._progress, self._tournament, self._tournament.bracket
        mine = progress.standing_of(player)
        solo = tournament.is_solo(player)
        playoff = bool(bracket and bracket.playoff)
        stage = Stage(
            self._home,
            bool(bracket),
            tournament.finished,
            playoff,
            len(tournament.entrants),
            solo,
            tournament.starts_itself,
            bool(bracket and bracket.second_chance == "now"),
            bracket.reprieve(tournament.settings) if bracket else None,
            progress.wild_cards_to_draw,
            not tournament.public,
            bool(progress.bots_to_replace),
            progress.may_start(player) and (tournament.belongs_to_entrants or progress.host_absent),
            progress.host_absent,
            tournament.is_rematch,
            len(tournament.entrants) < tournament.settings.min_entrants,
        )
        provisional = bool(mine and progress.is_provisional(mine))
        lost = mine and (mine.place or progress.awaits_second_chance(mine.number))
        went_out = progress.exit_of(mine.number) if mine and lost else None
        if turned_away := tournament.has_turned_away(player):
            parts = {"you": self._kept(_PLAYER, "turned_away", stage)}
        else:
            field = self._field(player)
            parts = {"you": self._kept(_PLAYER, "verdict", stage, mine, provisional, field, went_out)}
        parts["note"] = self._note(tournament.note_for(player))
        if self._phase == "lobby":
            parts |= self._lobby(_PHONE_NAMES)
            return Scene("lobby entered" if mine else "lobby removed" if turned_away else "lobby", parts)
        parts |= {
            "head": self._shared("head"),
            "draw": self._shared("wild_cards"),
            "overdue": self._shared("overdue") if mine else Markup(),
            "play_out": self._shared("play_out") if mine and tournament.belongs_to_entrants else Markup(),
            "again": self._again(player),
            "floor": self._shared("floor", _PHONE_TABLES, _TABLE_LINKS),
            "field": self.standings_near(player),
        }
        return Scene(self._phase, parts, self.at_table(player).go)

    def _lobby(self, names: int) -> dict[str, Markup]:
        return {"terms": self._shared("terms"), "field": self._shared("lobby", names)}

    def _again(self, player: str | None) -> Markup:
        """Only its own people hear of the next tournament, which may be unlisted."""
        tournament = self._tournament
        entered = player in self._progress.rows
        if not (tournament.finished and (entered or player in tournament.hosts)):
            return Markup()
        runs_league = bool(tournament.club.league) and player == tournament.organiser
        return self._kept(_PLAYER, "again", tournament.id, self._progress.offer, entered, runs_league)

    def for_projector(self) -> Scene:
        if self._phase == "lobby":
            return Scene(self._phase, self._lobby(_PROJECTOR_NAMES))
        tournament, bracket = self._tournament, self._tournament.bracket
        drawing = bool(bracket and bracket.wild_cards)
        rows = _PROJECTOR_PLACES if tournament.finished else _ROWS_BELOW_DRAW if drawing else _PROJECTOR_ROWS
        parts = {
            "head": self._shared("head"),
            "draw": self._shared("wild_card_draw"),
            "floor": self._shared("hall", _HALL_TABLES),
            "field": self._list(range(rows), None) + self._shared("top_only", rows),
        }
        return Scene(self._phase, parts)

    def for_host(self, host: str | None, faults: list[str], find: str) -> Scene:
        progress, tournament = self._progress, self._tournament
        if host not in tournament.hosts:
            return Scene("dropped", {})
        stages = [] if tournament.bracket else plan(tournament.settings, tournament.people)
        devices = [(device_id(each), tournament.devices.get(each), each == host) for each in tournament.hosts]
        found = self._for_hosts_list(find)
        rows = [(each, fate(progress, each)) for each in found[:_HOST_ROWS]]
        parts = {
            "faults": self._part(_HOST, "faults", faults),
            "head": self._part(_HOST, "head", progress, progress.table_of(host), stages),
            "draw": self._shared("wild_cards"),
            "again": self._again(host),
            "note": self._note(tournament.club.note),
            "overdue": self._shared("overdue"),
            "floor": self._shared("floor", _HALL_TABLES, _HALL_TABLES),
            "find": self._part(
                _HOST, "find", progress, find, bool(find) or len(progress.standings) > _HOST_ROWS
            ),
            "field": self._part(_HOST, "people", progress, rows, len(found) - len(rows), host),
            "devices": self._part(_HOST, "devices", progress, devices),
        }
        if self._phase == "lobby":
            parts["terms"] = self._shared("terms")
        return Scene(self._phase, parts, self.at_table(host).go)

    def _for_hosts_list(self, find: str) -> list[Standing]:
        """In a hall, those who may need the host come first."""
        progress, wanted = self._progress, find.strip().casefold()
        found = [each for each in progress.standings if wanted in each.entrant.name.casefold()]
        if len(found) > _HOST_ROWS and not self._tournament.finished:
            found.sort(key=lambda each: not (each.entrant.removed or (each.away and not each.place)))
        return found

    def standings_near(self, player: str | None) -> Markup:
        """The top, the cut, and the player's neighbours."""
        progress = self._progress
        if len(progress.standings) <= _WHOLE_FIELD:
            return self.whole_list(player)
        rows = set(range(_TOP))
        if cut := self._cut:
            rows |= {cut - 1, cut}
        if (own := progress.rows.get(player)) is not None:
            rows |= set(range(max(0, own - _NEIGHBOURS), own + _NEIGHBOURS + 1))
        return self._list(sorted(rows), player) + self._shared("everyone_link")

    def whole_list(self, player: str | None) -> Markup:
        return self._list(range(len(self._progress.standings)), player)

    @property
    def _cut(self) -> int | None:
        """How many of a leaderboard's rows are above the line."""
        bracket = self._tournament.bracket
        if bracket and bracket.open_places and self._tournament.under_way:
            return bracket.open_places + len(bracket.through)
        return None

    def _list(self, rows: Sequence[int], player: str | None) -> Markup:
        standings, own = self._progress.standings, self._progress.rows.get(player)
        items, expected = [], 0
        for row in rows:
            if row >= len(standings):
                break
            if row > expected:
                items.append(self._kept(_SHARED, "gap", row - expected))
            items.append(self._row(row, row == own))
            expected = row + 1
        return Markup('<ol class="people standings">%s</ol>') % Markup("".join(items))

    def _row(self, row: int, own: bool) -> Markup:
        if (row, own) not in self._drawn:
            each = self._progress.standings[row]
            where = fate(self._progress, each)
            board = self._progress.leaderboard
            rank = board.ranks.get(each.number) if board else None
            mark = "–" if self._tournament.cancelled else rank
            self._drawn[row, own] = self._kept(_SHARED, "row", each, where, own, row + 1 == self._cut, mark)
        return self._drawn[row, own]


# For macros that take plain values, most of which stay the same from one second to the next.
_kept = lru_cache(maxsize=8192)(part)
