"""A tournament's pages for players, watchers and the projector."""

from typing import Any

from fastapi import APIRouter, Request
from starlette.responses import RedirectResponse, Response

from chiplead.core.errors import quote
from chiplead.room import limits, seating
from chiplead.room.tournaments import commands
from chiplead.room.tournaments.director import Director
from chiplead.tournament.plan import plan
from chiplead.web import forms
from chiplead.web.api import records_response, saved_as
from chiplead.web.render import page
from chiplead.web.results import results_csv
from chiplead.web.site import Caller, Directed, Visitor, address_of, friends_url, room_of

HOME = "/tournaments/{tournament_id}"

router = APIRouter(include_in_schema=False)


async def scene(request: Request, director: Director, player: str | None) -> dict[str, Any]:
    """What every page of a tournament is made from."""
    progress = await director.progress()
    tournament, address = progress.tournament, friends_url(request)
    return {
        "tournament": tournament,
        "progress": progress,
        "home": f"/tournaments/{tournament.id}",
        "mine": progress.standing_of(player),
        "your_table": progress.table_of(player),
        "hosting": player in tournament.hosts,
        "solo": tournament.is_solo(player),
        "address": address,
        "link": address and f"{address}/join/{tournament.code}",
        "stages": [] if tournament.bracket else plan(tournament.settings, tournament.people),
        "assumed": False,
        # A page that is open asks again for its live part alone.
        "frame": "parts/fragment.html" if "fragment" in request.query_params else "tournament/frame.html",
    }


@router.get("/join")
async def code_form(request: Request, code: str = "") -> Response:
    return (
        await join_by_code(request, code) if code.strip() else page(request, "tournament/code.html", error="")
    )


@router.get("/join/{code}")
async def join_by_code(request: Request, code: str) -> Response:
    letters = "".join(filter(str.isalnum, code[:40])).upper()
    room, address = room_of(request), address_of(request.scope)
    found = await room.store.tournament_with_code(letters)
    # Once the wrong ones are used up a right one is refused too, or the refusal would tell them apart.
    room.buckets.take(limits.WRONG_CODES, address)
    if found:
        room.buckets.take(limits.WRONG_CODES, address, -1)
        return RedirectResponse(f"/tournaments/{found}", 303)
    return page(request, "tournament/code.html", 404, error=f"No tournament here has the code {quote(code)}.")


@router.get(HOME)
async def tournament_page(request: Request, player: Visitor, director: Directed) -> Response:
    values = await scene(request, director, player)
    if values["your_table"] and "fragment" not in request.query_params:
        return RedirectResponse(f"/tables/{values['your_table']}", 303)
    return page(request, "tournament/player.html", name=await room_of(request).players.name(player), **values)


@router.get(f"{HOME}/screen")
async def projector_page(request: Request, director: Directed) -> Response:
    return page(request, "tournament/screen.html", **await scene(request, director, None))


@router.get(f"{HOME}/standings")
async def standings_panel(request: Request, player: Visitor, director: Directed) -> Response:
    return page(request, "panels/standings.html", **await scene(request, director, player))


@router.get(f"{HOME}/whereabouts")
async def whereabouts(player: Visitor, director: Directed) -> dict[str, str | None]:
    return {"table": (await director.progress()).table_of(player)}


@router.get(f"{HOME}/results.csv")
async def results(director: Directed) -> Response:
    headers = saved_as(f"results-{director.tournament.code}.csv")
    return Response(results_csv(await director.progress()), media_type="text/csv", headers=headers)


@router.get(f"{HOME}/records")
async def records(request: Request, director: Directed) -> Response:
    tournament = director.tournament
    return records_response(room_of(request).store, tournament.tables, f"tournament-{tournament.code}")


@router.post(f"{HOME}/join")
async def join(request: Request, player: Visitor, director: Directed) -> Response:
    guest = await forms.Guest.named(request, player, (await forms.fields(request)).get("name", ""))
    await director.change(lambda motion: commands.join(motion, guest.player, guest.name))
    return guest.go_to(f"/tournaments/{director.tournament.id}")


@router.post(f"{HOME}/back", status_code=204)
async def come_back(request: Request, player: Caller, director: Directed) -> None:
    await director.change(lambda motion: commands.come_back(motion, player))
    for table in (await director.progress()).tables:
        if table.seat_of(player):
            await (await room_of(request).table(table.id)).change(
                lambda change: seating.come_back(change, player)
            )


@router.get(f"{HOME}/link/{{key}}")
async def link_page(request: Request, player: Visitor, director: Directed, key: str) -> Response:
    """A page and not the deed itself, because messengers open links to preview them."""
    room, tournament = room_of(request), director.tournament
    link = commands.find_link(tournament, key, room.now())
    entrant = tournament.entrant_with(link.entrant)
    name = await room.players.name(player)
    return page(request, "tournament/link.html", tournament=tournament, entrant=entrant, name=name)


@router.post(f"{HOME}/link/{{key}}")
async def follow_link(request: Request, player: Visitor, director: Directed, key: str) -> Response:
    link = commands.find_link(director.tournament, key, room_of(request).now())
    guest = await forms.Guest.named(request, player, (await forms.fields(request)).get("name", ""))
    await director.change(lambda motion: commands.follow_link(motion, guest.player, guest.name, key))
    return guest.go_to(f"/tournaments/{director.tournament.id}{'/host' if link.entrant is None else ''}")
