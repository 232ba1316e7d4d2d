"""What keeps a tournament's pages live: a socket that sends the parts that change, or a plain GET for all."""

from functools import partial
from typing import Literal

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field
from starlette.requests import HTTPConnection
from starlette.responses import Response

from chiplead.room.tournaments.progress import Progress
from chiplead.text.language import Language
from chiplead.web.tournament.board import Board, Scene
from chiplead.web.transport.asides import (
    Interests,
    asks_for_asides,
    polled_asides,
    sending_asides,
    take_reaction,
)
from chiplead.web.transport.languages import json_for, language_of
from chiplead.web.transport.site import InTournament, Visitor, counted_as_socket, is_dropped, room_of, visitor
from chiplead.web.transport.sockets import Socket

PATH = "/tournaments/{id}/feed"

router = APIRouter(include_in_schema=False)


class FeedQuery(BaseModel):
    """The query of a feed's address."""

    page: Literal["player", "table", "host", "screen"] = "player"
    find: str = Field(default="", max_length=100)


def scene_for(
    request: HTTPConnection, progress: Progress, player: str | None, query: FeedQuery, language: Language
) -> Scene:
    board, tournament = Board(progress, language), progress.tournament
    match query.page:
        case "player":
            scene = board.for_player(player)
            if is_dropped(request):
                # A new phase loads the page again, which then says that the device was dropped.
                scene = scene._replace(phase=f"{scene.phase} dropped")
        case "table":
            scene = board.at_table(player)
        case "screen":
            scene = board.for_projector()
        case "host":
            faults = room_of(request).services.faults.at([tournament.id, *tournament.current_tables])
            scene = board.for_host(player, faults, query.find)
    return scene._replace(revision=tournament.revision)


def _interests(query: FeedQuery, tournament_id: str, player: str | None) -> Interests:
    match query.page:
        case "player":
            return Interests(player, showing=tournament_id)
        case "host":
            return Interests(player)
        case "screen":
            return Interests(reactions_at=tournament_id)
        case "table":
            return Interests()


class _Page:
    """What one open page has been sent."""

    def __init__(self) -> None:
        self._shown = Scene("", {})
        self._table: str | None = None

    def has_new_table(self, table: str | None) -> bool:
        """Whether its player has a table that they did not have when this was last asked."""
        earlier, self._table = self._table, table
        return table not in (None, earlier)

    def changes_in(self, scene: Scene) -> dict[str, object] | None:
        if scene == self._shown:
            return None
        parts = {name: str(html) for name, html in scene.parts.items() if html != self._shown.parts.get(name)}
        self._shown = scene
        return {
            "phase": scene.phase,
            "go": scene.go,
            "parts": parts,
            "field": scene.field,
            "revision": scene.revision,
        }


async def serve_socket(socket: Socket, tournament_id: str) -> None:
    request, page = socket.request, _Page()
    room, player = room_of(request), await visitor(request)
    query = FeedQuery.model_validate(dict(request.query_params))
    live = await room.tournaments.get(tournament_id)

    def news(progress: Progress) -> object:
        with live.audience.one_page():
            return page.changes_in(scene_for(request, progress, player, query, socket.language))
        return None

    def show(progress: Progress) -> bool:
        socket.send_later(lambda: news(progress))
        return page.has_new_table(progress.table_of(player))

    async def hear(text: bytes) -> None:
        await take_reaction(socket, text, partial(room.reactions.send_in_tournament, player, tournament_id))

    with counted_as_socket(request, player), live.audience.joined_by(show):
        show(await live.progress_for_page(player))
        with sending_asides(socket, _interests(query, tournament_id, player)):
            await socket.listen(player, hear if asks_for_asides(request) else None)


@router.get(PATH.format(id="{tournament_id}"))
async def feed(request: Request, player: Visitor, live: InTournament) -> Response:
    query = FeedQuery.model_validate(dict(request.query_params))
    scene = scene_for(request, await live.progress_for_page(player), player, query, language_of(request))
    news: object = _Page().changes_in(scene)
    if asks_for_asides(request):
        news = [news, *polled_asides(request, _interests(query, live.tournament.id, player))]
    return json_for(request, news)
