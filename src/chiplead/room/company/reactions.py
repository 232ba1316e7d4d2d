"""Pictures that people send to their table and to the projector. None is stored, or changes a table."""

import asyncio
import contextlib
import secrets
from collections import deque
from collections.abc import Callable

import msgspec
from cachetools import TTLCache
from msgspec import Struct

from chiplead.core.errors import InvalidInput, quote
from chiplead.room import limits
from chiplead.room.errors import NotAllowed, TooFast
from chiplead.room.listeners import Listeners
from chiplead.room.services import Services
from chiplead.room.table.table import Table
from chiplead.room.tournaments.registry import Tournaments
from chiplead.room.tournaments.tournament import Tournament
from chiplead.text import msg, msg_in, plural

# What a screen reader calls each picture.
PICTURES = {
    "bravo": msg_in("a reaction", "Thumbs up"),
    "laugh": msg_in("a reaction", "Laughter"),
    "wow": msg_in("a reaction", "Amazement"),
    "groan": msg_in("a reaction", "A groan"),
    "nerves": msg_in("a reaction", "Nerves"),
    "cool": msg_in("a reaction", "Sunglasses"),
    "luck": msg_in("a reaction", "A lucky clover"),
    "heart": msg_in("a reaction", "A heart"),
}

# Pages that poll ask more often than this, and are given at most so many.
_SECONDS_KEPT, _MOST_KEPT = 5, 16
_KEYS_KEPT = 50_000


class Reaction(Struct, frozen=True):
    id: str  # a page that polls hears of one more than once
    name: str
    picture: str


class _Sent(Struct, frozen=True):
    reaction: Reaction
    player: str
    audiences: list[str]  # the id of a table, and that of a tournament for its projector


def sender_name(player: str | None, table: Table | None, tournament: Tournament | None) -> str | None:
    """The name beside which a player's reactions show. None if they may send none."""
    if tournament and (number := tournament.entrant_of(player)) is not None:
        entrant = tournament.entrants[number]
        barred = entrant.labelled_bot or (entrant.removed and not entrant.resigned)
        return None if barred else entrant.name
    if table and not tournament and (number := table.seat_of(player)):
        return None if table.seats[number].labelled_bot else table.seats[number].name
    return None


def _own_table(tournament: Tournament, player: str | None) -> str | None:
    """Where an entrant sat in this stage, or else its only table."""
    number, tables = tournament.entrant_of(player), tournament.current_tables
    drawn = tournament.bracket.tables if tournament.bracket else ()
    own = (table for table, entrants in zip(tables, drawn, strict=True) if number in entrants)
    return tables[0] if len(tables) == 1 else next(own, None)


class Reactions:
    def __init__(self, services: Services, tournaments: Tournaments) -> None:
        self._store, self._clock, self._tournaments = services.store, services.clock, tournaments
        self._listeners = Listeners[Reaction]()
        self._resting: TTLCache[str, None] = TTLCache(_KEYS_KEPT, limits.REACTION_SECONDS, self._clock.read)
        self._lately: TTLCache[str, deque[tuple[float, Reaction]]] = TTLCache(
            _KEYS_KEPT, _SECONDS_KEPT, self._clock.read
        )

    def hear_other_servers(self) -> None:
        loop = asyncio.get_running_loop()
        self._store.notices.on_message(lambda text: loop.call_soon_threadsafe(self._hear, text))

    async def send_at_table(self, player: str | None, table: Table, picture: str) -> Reaction:
        tournament_id = table.format.tournament
        tournament = (await self._tournaments.get(tournament_id)).tournament if tournament_id else None
        return self._send(player, sender_name(player, table, tournament), picture, table.id, tournament_id)

    async def send_in_tournament(self, player: str | None, tournament_id: str, picture: str) -> Reaction:
        """From the tournament's own page."""
        tournament = (await self._tournaments.get(tournament_id)).tournament
        name, table_id = sender_name(player, None, tournament), _own_table(tournament, player)
        return self._send(player, name, picture, table_id, tournament_id)

    def heard_by(
        self, audience: str, tell: Callable[[Reaction], None]
    ) -> contextlib.AbstractContextManager[None]:
        return self._listeners.joined_by(audience, tell)

    def lately(self, audience: str) -> list[Reaction]:
        since = self._clock.read() - _SECONDS_KEPT
        return [reaction for at, reaction in self._lately.get(audience, ()) if at > since]

    def _send(self, player: str | None, name: str | None, picture: str, *audiences: str | None) -> Reaction:
        if picture not in PICTURES:
            raise InvalidInput(msg("there is no reaction called {given}", given=quote(picture)))
        if player is None or name is None:
            raise NotAllowed(msg("only people at the table, or in its tournament, can send reactions"))
        if player in self._resting:
            raise TooFast(
                plural(
                    "the limit is one reaction every {n} second",
                    "the limit is one reaction every {n} seconds",
                    limits.REACTION_SECONDS,
                )
            )
        sent = _Sent(
            Reaction(secrets.token_hex(6), name, picture), player, [each for each in audiences if each]
        )
        self._show(sent)
        self._store.notices.pass_on(msgspec.json.encode(sent).decode())
        return sent.reaction

    def _hear(self, text: str) -> None:
        self._show(msgspec.json.decode(text, type=_Sent))

    def _show(self, sent: _Sent) -> None:
        self._resting[sent.player] = None
        for audience in sent.audiences:
            kept = self._lately.get(audience) or deque(maxlen=_MOST_KEPT)
            kept.append((self._clock.read(), sent.reaction))
            self._lately[audience] = kept  # its time starts afresh
            self._listeners.tell(audience, sent.reaction)
