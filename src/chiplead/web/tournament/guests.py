"""A tournament's pages for players, watchers and the projector."""

from urllib.parse import urlencode

from fastapi import APIRouter, Request
from starlette.responses import RedirectResponse, Response

from chiplead.core.errors import quote
from chiplead.room import limits
from chiplead.room.club.rematch import play_again, play_people_again
from chiplead.room.players import find_link
from chiplead.room.room import Room
from chiplead.room.table import seating
from chiplead.room.tournaments import commands, links, starting
from chiplead.room.tournaments.live_tournament import LiveTournament
from chiplead.room.tournaments.tournament import Tournament
from chiplead.store.club.leagues import League
from chiplead.text import msg
from chiplead.web.tournament.board import Board
from chiplead.web.tournament.feed import FeedQuery, scene_for
from chiplead.web.tournament.note import drawn_note
from chiplead.web.transport.languages import language_of
from chiplead.web.transport.site import (
    Caller,
    InTournament,
    Visitor,
    address_of,
    friends_url,
    room_of,
    site_of,
)
from chiplead.web.ui import forms
from chiplead.web.ui.render import page
from chiplead.web.ui.user_agent import device_of

HOME = "/tournaments/{tournament_id}"

router = APIRouter(include_in_schema=False)


async def _league_for(room: Room, tournament: Tournament, player: str | None) -> League | None:
    """Its link leads to all its tournaments, so a stranger from the lobby gets it only by playing."""
    league = tournament.club.league
    belongs = player in tournament.hosts or (tournament.finished and tournament.includes(player))
    return await room.leagues.get(league) if league and (belongs or not tournament.club.listed) else None


async def live_page(
    request: Request, live: LiveTournament, player: str | None, query: FeedQuery, **values: object
) -> Response:
    progress = await live.progress_for_page(player)
    tournament, address = progress.tournament, friends_url(request)
    home = f"/tournaments/{tournament.id}"
    return page(
        request,
        f"tournament/{query.page}.html",
        tournament=tournament,
        home=home,
        league=await _league_for(room_of(request), tournament, player),
        mine=progress.standing_of(player),
        turned_away=tournament.has_turned_away(player),
        scene=scene_for(request, progress, player, query, language_of(request)),
        feed=f"{home}/feed?{urlencode(query.model_dump())}",
        address=address,
        link=address and f"{address}/join/{tournament.code}",
        **values,
    )


@router.get("/join")
async def code_form(request: Request, code: str = "") -> Response:
    return (
        await join_by_code(request, code)
        if code.strip()
        else page(request, "tournament/join/code.html", error="")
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
    return page(
        request,
        "tournament/join/code.html",
        404,
        error=msg("No tournament here has the code {given}.", given=quote(code)),
    )


@router.get(HOME)
async def tournament_page(request: Request, player: Visitor, live: InTournament) -> Response:
    if table := (await live.progress_for_page(player)).table_of(player):
        return RedirectResponse(f"/tables/{table}", 303)
    name, tournament = await room_of(request).players.own_name(player), live.tournament
    solo = tournament.is_solo(player)
    hosting, query = player in tournament.hosts and not solo, FeedQuery(page="player")
    return await live_page(request, live, player, query, name=name, hosting=hosting, solo=solo)


@router.get(f"{HOME}/screen")
async def projector_page(request: Request, live: InTournament) -> Response:
    # The whole hall is looking at it, so it is the one page that calls nobody away.
    return await live_page(request, live, None, FeedQuery(page="screen"), hears_calls=False)


@router.get(f"{HOME}/standings")
async def standings_panel(request: Request, player: Visitor, live: InTournament) -> Response:
    progress = await live.progress_for_page(player)
    near, mine = Board(progress, language_of(request)).standings_near(player), progress.standing_of(player)
    note = drawn_note(language_of(request), progress.tournament.note_for(player))
    return page(request, "tournament/standings.html", progress=progress, standings=near, mine=mine, note=note)


@router.get(f"{HOME}/everyone")
async def whole_list(request: Request, player: Visitor, live: InTournament) -> Response:
    progress = await live.progress_for_page(player)
    standings = Board(progress, language_of(request)).whole_list(player)
    return page(request, "tournament/everyone.html", progress=progress, standings=standings)


@router.post(f"{HOME}/join")
async def join(request: Request, player: Visitor, live: InTournament) -> Response:
    guest = await forms.Guest.named(request, player, await forms.fields(request))
    await live.change(lambda change: starting.join_once(change, guest.person))
    return guest.go_to(f"/tournaments/{live.tournament.id}")


@router.post(f"{HOME}/again")
async def again(request: Request, player: Caller, live: InTournament) -> Response:
    room = room_of(request)
    person = await room.players.person(player)
    if live.tournament.public and site_of(request).lobby:
        new = (await play_people_again(room.tournaments, room.lobby, live, person)).tournament
    else:
        new = (await play_again(room.tournaments, live, person)).tournament
    to_host = player in new.hosts and new.registering and new.entrant_of(player) is None
    return RedirectResponse(f"/tournaments/{new.id}{'/host' if to_host else ''}", 303)


@router.post(f"{HOME}/resign")
async def resign(player: Caller, live: InTournament) -> Response:
    await live.change(lambda change: commands.resign(change, player))
    return RedirectResponse(f"/tournaments/{live.tournament.id}", 303)


@router.post(f"{HOME}/back", status_code=204)
async def come_back(request: Request, player: Caller, live: InTournament) -> None:
    await live.change(lambda change: commands.come_back(change, player))
    for table in (await live.progress()).tables:
        if table.seat_of(player):
            await (await room_of(request).tables.get(table.id)).change(
                lambda change: seating.come_back(change, player)
            )


@router.get(f"{HOME}/link/{{key}}")
async def link_page(request: Request, player: Visitor, live: InTournament, key: str) -> Response:
    """A page and not the deed itself, because messengers open links to preview them."""
    room, tournament = room_of(request), live.tournament
    link = await find_link(room.services, key, player, tournament.id)
    if link.used_by:
        return RedirectResponse(f"/tournaments/{tournament.id}", 303)
    entrant = tournament.entrant_with(link.entrant_id)
    name = await room.players.own_name(player)
    return page(request, "tournament/join/link.html", tournament=tournament, entrant=entrant, name=name)


@router.post(f"{HOME}/link/{{key}}")
async def follow_link(request: Request, player: Visitor, live: InTournament, key: str) -> Response:
    guest = await forms.Guest.named(request, player, await forms.fields(request))
    services, device = room_of(request).services, device_of(request)
    link = await find_link(services, key, guest.player, live.tournament.id)
    await live.change(lambda change: links.follow(services, change, guest.person, key, device))
    return guest.go_to(f"/tournaments/{live.tournament.id}{'/host' if link.entrant_id is None else ''}")
