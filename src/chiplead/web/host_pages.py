"""The host's page, and its controls."""

import secrets
from typing import Annotated

from fastapi import APIRouter, Form, Request
from starlette.responses import RedirectResponse, Response

from chiplead.room.tournaments import commands
from chiplead.web.render import page
from chiplead.web.site import Caller, Directed, Visitor, friends_url
from chiplead.web.tournament_pages import HOME, scene

router = APIRouter(prefix=HOME, include_in_schema=False)


@router.get("/host")
async def host_page(request: Request, player: Visitor, director: Directed) -> Response:
    commands.check_host(
        director.tournament, player, "open this page; a host on a new device needs their recovery link"
    )
    return page(request, "tournament/host.html", **await scene(request, director, player))


@router.post("/start")
async def start(player: Caller, director: Directed) -> Response:
    await director.change(lambda motion: commands.start(motion, player))
    table = (await director.progress()).table_of(player)
    return RedirectResponse(
        f"/tables/{table}" if table else f"/tournaments/{director.tournament.id}/host", 303
    )


@router.post("/pause", status_code=204)
async def pause(player: Caller, director: Directed) -> None:
    await director.change(lambda motion: commands.set_paused(motion, player, True))


@router.post("/resume", status_code=204)
async def resume(player: Caller, director: Directed) -> None:
    await director.change(lambda motion: commands.set_paused(motion, player, False))


@router.post("/remove", status_code=204)
async def remove(player: Caller, director: Directed, entrant: Annotated[str, Form()]) -> None:
    await director.change(lambda motion: commands.remove(motion, player, entrant))


@router.post("/links")
async def make_link(
    request: Request, player: Caller, director: Directed, entrant: Annotated[str | None, Form()] = None
) -> Response:
    """Only a hash of the link is kept, so this is the one time that it can be shown."""
    key = secrets.token_urlsafe(18)
    await director.change(lambda motion: commands.offer_link(motion, player, key, entrant))
    tournament = director.tournament
    address = friends_url(request)
    return page(
        request,
        "panels/link.html",
        address=address,
        link=f"{address or str(request.base_url).rstrip('/')}/tournaments/{tournament.id}/link/{key}",
        entrant=tournament.entrant_with(entrant),
        minutes=commands.SEAT_LINK_MINUTES,
    )
