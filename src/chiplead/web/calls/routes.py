"""Calls to the table for a page that has no other connection to the room: a socket, or a plain GET."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from chiplead.web.transport.asides import Interests, polled_asides, sending_asides
from chiplead.web.transport.languages import json_for
from chiplead.web.transport.site import Visitor, counted_as_socket, visitor
from chiplead.web.transport.sockets import Socket

PATH = "/calls"

# A page's connection counts as working from its first message that is not an aside.
_GREETING = {"listening": True}

router = APIRouter(include_in_schema=False)


async def serve_socket(socket: Socket) -> None:
    player = await visitor(socket.request)
    socket.tell(_GREETING)
    with counted_as_socket(socket.request, player), sending_asides(socket, Interests(player)):
        await socket.listen(player)


@router.get(PATH)
async def calls(request: Request, player: Visitor) -> Response:
    messages = [_GREETING, *polled_asides(request, Interests(player))]
    return json_for(request, messages)
