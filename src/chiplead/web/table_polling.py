"""A table's messages over plain HTTP, for pages whose WebSocket will not open."""

import asyncio
from collections import deque

from fastapi import APIRouter, Request
from starlette.responses import Response

from chiplead.room import limits
from chiplead.room.live_table import LiveTable
from chiplead.room.watcher import Watcher
from chiplead.web.site import AtTable, Visitor, room_of

# Less than a stopping server waits for requests under way, so that none is cut off.
_HOLD_SECONDS = 1.5
_LINGER_SECONDS = 10
_MESSAGES_KEPT = 16

router = APIRouter(include_in_schema=False)


class _Backlog:
    """Watches a table for one viewer between their requests, so that they miss no events."""

    def __init__(self, live: LiveTable, player: str | None) -> None:
        self._live, self._watcher = live, Watcher(player, self)
        self._messages: deque[tuple[int, bytes]] = deque(maxlen=_MESSAGES_KEPT)
        self._news = asyncio.Event()
        self._retold = False  # a view came again with no change to the table, as when a clock starts afresh
        self._expiry: asyncio.TimerHandle | None = None
        live.watch(self._watcher)

    @classmethod
    def of(cls, live: LiveTable, player: str | None) -> "_Backlog":
        for watcher in live.watchers:
            if watcher.player == player and isinstance(watcher.tell, cls):
                return watcher.tell
        return cls(live, player)

    def __call__(self, message: bytes) -> None:
        sequence = self._live.table.sequence
        self._retold = bool(self._messages) and self._messages[-1][0] == sequence
        if not self._retold:
            self._messages.append((sequence, message))
        self._news.set()
        self._news = asyncio.Event()

    async def after(self, seen: int | None) -> list[bytes]:
        self._linger()
        if seen == self._live.table.sequence and not self._retold:
            try:
                await asyncio.wait_for(self._news.wait(), _HOLD_SECONDS)
            except TimeoutError:
                return []
        self._retold = False
        if seen is not None and any(sequence == seen for sequence, _ in self._messages):
            missed = [message for sequence, message in self._messages if sequence > seen]
            if missed:
                return missed
        # Events make sense only on top of all before them.
        return [self._live.view(self._watcher.player)]

    def _linger(self) -> None:
        if self._expiry:
            self._expiry.cancel()
        loop = asyncio.get_running_loop()
        self._expiry = loop.call_later(_LINGER_SECONDS, self._live.watchers.discard, self._watcher)


@router.get("/tables/{table_id}/messages")
async def messages(request: Request, player: Visitor, live: AtTable, after: int | None = None) -> Response:
    """What the socket has sent since the view with this sequence. It waits a moment if there is nothing."""
    holdings = room_of(request).holdings
    seated = live.table.seat_of(player) and player
    with (
        holdings.one_more(("sockets", player or object()), limits.SOCKETS_A_PLAYER, "sockets a player"),
        holdings.one_more((live.table.id, seated), limits.WATCHERS_A_TABLE, "watchers a table"),
    ):
        found = await _Backlog.of(live, player).after(after)
    return Response(b"[" + b",".join(found) + b"]", media_type="application/json")
