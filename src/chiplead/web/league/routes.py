"""A league's page, its organiser's forms, its table for a spreadsheet, and the form that starts one."""

from collections.abc import Awaitable, Iterator, Sequence
from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Depends, Request
from starlette.responses import RedirectResponse, Response

from chiplead.core.errors import InvalidInput
from chiplead.room.club.seasons import Season, seasons_of
from chiplead.room.names import LONGEST_NAME
from chiplead.store.club.leagues import Score
from chiplead.text import sentence
from chiplead.web.league.view import LeagueView, chosen_season
from chiplead.web.transport.site import Caller, Visitor, friends_url, link_to, room_of
from chiplead.web.ui import forms
from chiplead.web.ui.render import page
from chiplead.web.ui.spreadsheet import spreadsheet

HOME = "/leagues/{league_id}"
Typed = Annotated[dict[str, str], Depends(forms.fields)]

router = APIRouter(include_in_schema=False)


def _form(request: Request, typed: dict[str, str], error: str = "") -> Response:
    status = 422 if error else 200
    return page(request, "league/new_league.html", status, typed=typed, error=error, longest=LONGEST_NAME)


@router.get("/new/league")
async def new_league_form(request: Request, player: Visitor) -> Response:
    return _form(request, {"name": await room_of(request).players.own_name(player)})


@router.post("/new/league")
async def new_league(request: Request, player: Visitor) -> Response:
    typed = await forms.fields(request)
    try:
        guest = await forms.Guest.named(request, player, typed)
        league = await room_of(request).leagues.open(
            guest.player, typed.get("title", ""), guest.id_for(typed)
        )
    except InvalidInput as error:
        return _form(request, typed, sentence(error.message))
    return guest.go_to(f"/leagues/{league.id}")


@router.get(HOME)
async def league_page(
    request: Request, player: Visitor, league_id: str, season: int | None = None, nights: str = ""
) -> Response:
    return await _league_page(request, player, league_id, season, nights)


async def _league_page(
    request: Request,
    player: str | None,
    league_id: str,
    season: int | None = None,
    nights: str = "",
    error: str = "",
) -> Response:
    view, address = await LeagueView.read(request, league_id, player), friends_url(request)
    return page(
        request,
        "league/league.html",
        422 if error else 200,
        error=error,
        came_from=f"/leagues/{league_id}" if error else None,
        query={name: value for name, value in (("season", season), ("nights", nights)) if value},
        link=address and f"{address}/leagues/{league_id}",
        calendar=link_to(request, f"/leagues/{league_id}/calendar.ics"),
        **await view.values(room_of(request), season, nights == "all"),
    )


@router.get(f"{HOME}/live")
async def live_part(
    request: Request,
    player: Visitor,
    league_id: str,
    season: int | None = None,
    nights: str = "",
    seen: str = "",
) -> Response:
    view = await LeagueView.read(request, league_id, player)
    if view.version == seen:
        return Response(status_code=204)
    return page(request, "league/live.html", **await view.values(room_of(request), season, nights == "all"))


async def _after(
    change: Awaitable[None], request: Request, player: str, league_id: str, season: int | None = None
) -> Response:
    """Back to the league's page, with the refusal if there is one."""
    try:
        await change
    except InvalidInput as error:
        return await _league_page(request, player, league_id, error=sentence(error.message))
    return RedirectResponse(f"/leagues/{league_id}{f'?season={season}' if season else ''}", 303)


@router.post(f"{HOME}/rename")
async def rename(request: Request, player: Caller, league_id: str, typed: Typed) -> Response:
    change = room_of(request).leagues.rename(league_id, player, typed.get("title", ""))
    return await _after(change, request, player, league_id)


@router.post(f"{HOME}/strike")
async def strike(
    request: Request, player: Caller, league_id: str, typed: Typed, season: int | None = None
) -> Response:
    struck = typed.get("struck") != "false"
    change = room_of(request).leagues.strike(league_id, player, typed.get("night", ""), struck=struck)
    return await _after(change, request, player, league_id, season)


@router.post(f"{HOME}/end-season")
async def end_season(request: Request, player: Caller, league_id: str, season: int) -> Response:
    change = room_of(request).leagues.end_season(league_id, player, season)
    return await _after(change, request, player, league_id)


@router.post(f"{HOME}/move")
async def merge(request: Request, player: Caller, league_id: str, typed: Typed) -> Response:
    change = room_of(request).leagues.merge(league_id, player, typed.get("old", ""), typed.get("new", ""))
    return await _after(change, request, player, league_id)


@router.post(f"{HOME}/move-back")
async def unmerge(request: Request, player: Caller, league_id: str, typed: Typed) -> Response:
    change = room_of(request).leagues.unmerge(league_id, player, typed.get("old", ""))
    return await _after(change, request, player, league_id)


def _rows(season: Season, scores: Sequence[Score]) -> Iterator[list[object]]:
    nights = season.counted
    points = {(each.player_id, each.tournament_id): each.points for each in scores}
    headings = [
        f"{night.name} ({datetime.fromtimestamp(night.at, UTC):%Y-%m-%d %H:%M} UTC)" for night in nights
    ]
    yield ["place", "name", "points", "played", "won", *headings]
    for each in season.standings:
        by_night = [points.get((each.player_id, night.id)) for night in nights]
        yield [each.place, each.name, each.points, each.played, each.won, *by_night]


@router.get(f"{HOME}/table.csv")
async def league_csv(request: Request, _: Visitor, league_id: str, season: int | None = None) -> Response:
    room = room_of(request)
    sheet = await room.store.leagues.sheet(await room.leagues.get(league_id))
    chosen = chosen_season(seasons_of(sheet), season)
    return spreadsheet("league.csv", _rows(chosen, await room.store.leagues.scores(sheet, chosen.counted)))
