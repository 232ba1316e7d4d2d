"""The host's page, and its controls."""

import secrets
from typing import Annotated

from fastapi import APIRouter, Form, Request
from starlette.responses import RedirectResponse, Response

from chiplead.room.tournaments import commands, links
from chiplead.web.render import page
from chiplead.web.site import Caller, Directed, Visitor, friends_url
from chiplead.web.tournament_feed import Wanted
from chiplead.web.tournament_pages import HOME, live_page

router = APIRouter(prefix=HOME, include_in_schema=False)


@router.get("/host")
async def host_page(request: Request, player: Visitor, director: Directed, find: str = "") -> Response:
    commands.check_host(
        director.tournament, player, "open this page; a host on a new device needs their recovery link"
    )
    return await live_page(request, director, player, Wanted(page="host", find=find))


@router.post("/start")
async def start(player: Caller, director: Directed) -> Response:
    def start_once(motion: commands.Motion) -> None:
        commands.check_host(motion.tournament, player, "start the tournament")
        if not motion.tournament.bracket:
            commands.start(motion, player)

    await director.change(start_once)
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


@router.post("/undo", status_code=204)
async def undo_removal(player: Caller, director: Directed, entrant: Annotated[str, Form()]) -> None:
    await director.change(lambda motion: commands.undo_removal(motion, player, entrant))


@router.post("/reseat", status_code=204)
async def reseat(player: Caller, director: Directed, entrant: Annotated[str, Form()]) -> None:
    await director.change(lambda motion: commands.reseat(motion, player, entrant))


@router.post("/play-out", status_code=204)
async def play_out(player: Caller, director: Directed) -> None:
    await director.change(lambda motion: commands.play_out(motion, player))


@router.post("/end", status_code=204)
async def end(player: Caller, director: Directed) -> None:
    await director.change(lambda motion: commands.end(motion, player))


@router.post("/drop", status_code=204)
async def drop_host(player: Caller, director: Directed, device: Annotated[str, Form()]) -> None:
    await director.change(lambda motion: commands.drop_host(motion, player, device))


@router.post("/links")
async def make_link(
    request: Request, player: Caller, director: Directed, entrant: Annotated[str | None, Form()] = None
) -> Response:
    """Only a hash of the link is kept, so this is the one time that it can be shown."""
    key = secrets.token_urlsafe(18)
    await director.change(lambda motion: links.offer(motion, player, key, entrant))
    tournament = director.tournament
    address = friends_url(request)
    return page(
        request,
        "panels/link.html",
        address=address,
        link=f"{address or str(request.base_url).rstrip('/')}/tournaments/{tournament.id}/link/{key}",
        entrant=tournament.entrant_with(entrant),
        minutes=links.SEAT_LINK_MINUTES,
    )
