"""What keeps a tournament's pages live: a socket that sends the parts that change, or a plain GET for all."""

from collections.abc import Callable
from typing import Literal

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field
from starlette.responses import Response

from chiplead.core.json import to_json
from chiplead.room.room import Room
from chiplead.room.tournaments.progress import Progress
from chiplead.web.board import Board, Scene
from chiplead.web.site import Directed, Visitor, room_of

router = APIRouter(include_in_schema=False)


class Wanted(BaseModel):
    """The query of a feed's address."""

    page: Literal["player", "table", "host", "screen"] = "player"
    find: str = Field(default="", max_length=100)


def scene_for(room: Room, progress: Progress, player: str | None, wanted: Wanted) -> Scene:
    board, tournament = Board(progress), progress.tournament
    match wanted.page:
        case "player":
            return board.for_player(player)
        case "table":
            return board.at_table(player)
        case "screen":
            return board.for_projector()
        case "host":
            troubles = room.troubles.at([tournament.id, *tournament.current_tables])
            return board.for_host(player, troubles, wanted.find)


def changes() -> Callable[[Scene], bytes | None]:
    """Gives what is new in each scene of one page, as a message."""
    shown = Scene("", {})

    def message(scene: Scene) -> bytes | None:
        nonlocal shown
        if scene == shown:
            return None
        parts = {name: str(html) for name, html in scene.parts.items() if html != shown.parts.get(name)}
        shown = scene
        return to_json({"phase": scene.phase, "go": scene.go, "parts": parts})

    return message


@router.get("/tournaments/{tournament_id}/feed")
async def feed(request: Request, player: Visitor, director: Directed) -> Response:
    wanted = Wanted.model_validate(dict(request.query_params))
    scene = scene_for(room_of(request), await director.progress(), player, wanted)
    return Response(changes()(scene), media_type="application/json")
