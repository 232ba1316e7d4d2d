"""A table's WebSocket: the view, then events and the view at each change. It takes actions too."""

import asyncio
import contextlib
import re
from collections.abc import Iterator

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from chiplead.core.json import dumps, to_json
from chiplead.room import limits
from chiplead.room.errors import TooFast, Unidentified
from chiplead.room.live_table import LiveTable
from chiplead.room.room import Room
from chiplead.room.tournaments.progress import Progress
from chiplead.room.watcher import Watcher
from chiplead.web import shapes
from chiplead.web.guard import check_nesting
from chiplead.web.refusals import REFUSED, refusal
from chiplead.web.site import address_of, visitor
from chiplead.web.tournament_feed import Wanted, changes, scene_for

_PATH = re.compile(r"/api/tables/(?P<table>[^/]+)/socket|/tournaments/(?P<tournament>[^/]+)/feed")
# Pages cannot see protocol pings, so they send their own to notice a dead line.
_PING, _PONG = b'{"ping":true}', b'{"pong":true}'
_REFUSALS_BEFORE_CLOSING = 200


class Sockets:
    """They bypass the router, whose layers would stay in memory for as long as each is open."""

    def __init__(self, app: ASGIApp, room: Room) -> None:
        self._app, self._room = app, room

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket" or not (match := _PATH.fullmatch(scope["path"])):
            await self._app(scope, receive, send)
            return
        await receive()
        with contextlib.suppress(OSError, RuntimeError):  # the other end has gone
            await send({"type": "websocket.accept"})
            try:
                if match["table"]:
                    await self._attend(scope, receive, match["table"])
                else:
                    await self._feed(scope, receive, send, match["tournament"])
            except REFUSED as error:
                status, body = refusal(error)
                await send({"type": "websocket.send", "text": dumps(body)})
                await send({"type": "websocket.close", "code": 4000 + status})

    async def _attend(self, scope: Scope, receive: Receive, table_id: str) -> None:
        watcher, refused = Watcher(await visitor(HTTPConnection(scope)), scope["state"]["line"].tell), 0
        live = await self._room.table(table_id)
        with self._watching(live, watcher):
            while (message := await receive())["type"] == "websocket.receive":
                try:
                    self._room.buckets.take(limits.PLAYER_REQUESTS, watcher.player or address_of(scope))
                    await _hear(live, watcher, message.get("bytes") or (message.get("text") or "").encode())
                    refused = 0
                except REFUSED as error:
                    refused += 1
                    if refused > _REFUSALS_BEFORE_CLOSING:
                        raise TooFast("too many refused messages in a row") from None
                    watcher.tell(to_json(refusal(error)[1]))
                    await asyncio.sleep(0)  # more may be queued, and others must have their turn

    async def _feed(self, scope: Scope, receive: Receive, send: Send, tournament_id: str) -> None:
        connection = HTTPConnection(scope)
        player, wanted = await visitor(connection), Wanted.model_validate(dict(connection.query_params))
        director = await self._room.director(tournament_id)
        message_for, tell = changes(), scope["state"]["line"].tell

        def show(progress: Progress) -> None:
            if message := message_for(scene_for(self._room, progress, player, wanted)):
                tell(message)

        show(await director.progress())
        with (
            self._room.holdings.one_more(
                ("sockets", player or show), limits.SOCKETS_A_PLAYER, "sockets a player"
            ),
            director.audience.joined_by(show),
        ):
            while (await receive())["type"] == "websocket.receive":
                self._room.buckets.take(limits.PLAYER_REQUESTS, player or address_of(scope))
                tell(_PONG)

    @contextlib.contextmanager
    def _watching(self, live: LiveTable, watcher: Watcher) -> Iterator[None]:
        # Those with a seat are counted apart, so that watchers cannot keep them out.
        seated = live.table.seat_of(watcher.player) and watcher.player
        with (
            self._room.holdings.one_more(
                ("sockets", watcher.player or watcher), limits.SOCKETS_A_PLAYER, "sockets a player"
            ),
            self._room.holdings.one_more(
                (live.table.id, seated), limits.WATCHERS_A_TABLE, "watchers a table"
            ),
        ):
            live.watch(watcher)
            try:
                yield
            finally:
                live.watchers.discard(watcher)


async def _hear(live: LiveTable, watcher: Watcher, text: bytes) -> None:
    if text == _PING:
        watcher.tell(_PONG)
        return
    if watcher.player is None:
        raise Unidentified("a watcher cannot act: take a seat first")
    check_nesting(text)
    answer = shapes.Answer.model_validate_json(text)
    if not await live.act(watcher.player, answer.decision, answer.action, answer.seed):
        watcher.tell(live.view(watcher.player))
