"""A table's WebSocket: the view, then events and the view at each change. It takes actions too."""

import asyncio
import contextlib

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from chiplead.core.json import dumps
from chiplead.room.errors import Unidentified
from chiplead.room.live_table import LiveTable
from chiplead.room.watcher import Watcher
from chiplead.web import shapes
from chiplead.web.refusals import REFUSED, refusal
from chiplead.web.site import room_of, visitor

# Pages cannot see protocol pings, so they send their own to notice a dead line.
_PING, _PONG = '{"ping":true}', '{"pong":true}'

router = APIRouter()


@router.websocket("/api/tables/{table_id}/socket")
async def table_socket(socket: WebSocket, table_id: str) -> None:
    await socket.accept()
    try:
        watcher = Watcher(await visitor(socket))
        live = await room_of(socket).table(table_id)
    except REFUSED as error:
        status, body = refusal(error)
        with contextlib.suppress(WebSocketDisconnect):
            await socket.send_text(dumps(body))
            await socket.close(4000 + status)
        return
    live.watch(watcher)
    sending = asyncio.create_task(_send(socket, watcher))
    try:
        while (message := await socket.receive())["type"] == "websocket.receive":
            await _hear(live, watcher, message.get("text") or message.get("bytes") or "")
    finally:
        live.watchers.discard(watcher)
        sending.cancel()


async def _send(socket: WebSocket, watcher: Watcher) -> None:
    # The reading side notices the closed socket too, and tidies up.
    with contextlib.suppress(WebSocketDisconnect, RuntimeError):
        while True:
            await socket.send_text(await watcher.next_message())


async def _hear(live: LiveTable, watcher: Watcher, text: str | bytes) -> None:
    if text == _PING:
        watcher.tell(_PONG)
        return
    try:
        if watcher.player is None:
            raise Unidentified("a watcher cannot act: take a seat first")
        answer = shapes.Answer.model_validate_json(text)
        if not await live.act(watcher.player, answer.decision, answer.action, answer.seed):
            watcher.tell(live.view(watcher.player))
    except REFUSED as error:
        watcher.tell(dumps(refusal(error)[1]))
