"""A table's WebSocket: the view, then events and the view at each change. It takes actions too."""

import contextlib
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from starlette.requests import HTTPConnection

from chiplead.room import limits
from chiplead.room.errors import Unidentified
from chiplead.room.live_table import LiveTable, Watcher
from chiplead.room.table.views import View
from chiplead.text import msg
from chiplead.web.api import shapes
from chiplead.web.transport.asides import Interests, sending_asides, take_reaction
from chiplead.web.transport.guard import check_nesting
from chiplead.web.transport.site import counted_as_socket, is_dropped, room_of, visitor
from chiplead.web.transport.sockets import Socket

PATH = "/api/tables/{id}/socket"


async def serve_socket(socket: Socket, table_id: str) -> None:
    room = room_of(socket.request)
    player = await visitor(socket.request)
    dropped = is_dropped(socket.request)
    live = await room.tables.get(table_id)

    async def hear(text: bytes) -> None:
        if await take_reaction(socket, text, partial(room.reactions.send_at_table, player, live.table)):
            return
        if player is None:
            raise Unidentified(msg("a watcher cannot act: take a seat first"))
        check_nesting(text)
        answer = shapes.Answer.model_validate_json(text)
        if not await live.act(player, answer.decision, answer.action, answer.seed):
            socket.tell(live.view(player))

    def tell(view: View) -> None:
        socket.tell(for_device(view, dropped=dropped))

    with counted_at(live, player, socket.request):
        watcher = Watcher(player, tell)
        live.watch(watcher)
        try:
            with sending_asides(socket, Interests(player, showing=table_id, reactions_at=table_id)):
                await socket.listen(player, hear)
        finally:
            live.watchers.discard(watcher)


def for_device(view: View, *, dropped: bool) -> View:
    """The table takes a dropped device for any watcher, and cannot tell it why."""
    return replace(view, unseated="dropped") if dropped else view


@contextlib.contextmanager
def counted_at(live: LiveTable, player: str | None, request: HTTPConnection) -> Iterator[None]:
    # Those with a seat are counted apart, so that watchers cannot keep them out.
    seated = player if live.table.seat_of(player) else None
    with (
        counted_as_socket(request, player),
        room_of(request).holdings.one_more(
            (live.table.id, seated), limits.WATCHERS_A_TABLE, msg("the limit is {most} watchers a table")
        ),
    ):
        yield
