"""A table's messages over plain HTTP, for pages whose WebSocket will not open."""

import asyncio
from collections import deque

from fastapi import APIRouter, Request
from starlette.responses import Response

from chiplead.room.live_table import LiveTable, Watcher
from chiplead.room.table.views import View
from chiplead.web.api.table_socket import counted_at, for_device
from chiplead.web.transport.asides import Interests, polled_asides
from chiplead.web.transport.languages import json_for
from chiplead.web.transport.site import AtTable, Visitor, is_dropped

# Less than a stopping server waits for requests under way, so that none is cut off.
_HOLD_SECONDS = 1.5
_LINGER_SECONDS = 10
_MESSAGES_KEPT = 16

router = APIRouter(include_in_schema=False)


class _Backlog:
    """Watches a table for one viewer between their requests, so that they miss no events."""

    def __init__(self, live: LiveTable, player: str | None) -> None:
        self._live, self._watcher = live, Watcher(player, self)
        self._messages: deque[View] = deque(maxlen=_MESSAGES_KEPT)
        self._told = asyncio.Event()
        self._retold = False  # a view came again with no change to the table, as when a clock starts afresh
        self._expiry: asyncio.TimerHandle | None = None
        live.watch(self._watcher)

    @classmethod
    def of(cls, live: LiveTable, player: str | None) -> "_Backlog":
        for watcher in live.watchers:
            if watcher.player == player and isinstance(watcher.tell, cls):
                return watcher.tell
        return cls(live, player)

    def __call__(self, view: View) -> None:
        self._retold = bool(self._messages) and self._messages[-1].sequence == view.sequence
        if not self._retold:
            self._messages.append(view)
        self._told.set()
        self._told = asyncio.Event()

    async def after(self, seen: int | None) -> list[View]:
        self._linger()
        if seen == self._live.table.sequence and not self._retold:
            try:
                await asyncio.wait_for(self._told.wait(), _HOLD_SECONDS)
            except TimeoutError:
                return []
        self._retold = False
        if seen is not None and any(view.sequence == seen for view in self._messages):
            missed = [view for view in self._messages if view.sequence > seen]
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
    with counted_at(live, player, request):
        found = await _Backlog.of(live, player).after(after)
    found = [for_device(view, dropped=is_dropped(request)) for view in found]
    asides = polled_asides(request, Interests(player, showing=live.table.id, reactions_at=live.table.id))
    return json_for(request, [*found, *asides])
