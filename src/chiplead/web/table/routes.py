"""A table's pages, its panels, and the controls that are not part of a round."""

from typing import Annotated

from fastapi import APIRouter, Form, Path, Request
from msgspec import Struct
from msgspec.structs import replace
from starlette.responses import RedirectResponse, Response

from chiplead.core.chips import Chips
from chiplead.core.json import dumps
from chiplead.room.company.reactions import sender_name
from chiplead.room.errors import Unknown
from chiplead.room.live_table import LiveTable
from chiplead.room.table import flow, seating
from chiplead.room.tournaments.tournament import Tournament
from chiplead.text import msg
from chiplead.web.transport.site import AtTable, Caller, Visitor, friends_url, room_of
from chiplead.web.ui import forms
from chiplead.web.ui.render import page

router = APIRouter(prefix="/tables/{table_id}", include_in_schema=False)


async def _tournament_of(request: Request, live: LiveTable) -> Tournament | None:
    tournament_id = live.table.format.tournament
    return (await room_of(request).tournaments.get(tournament_id)).tournament if tournament_id else None


class Entry(Struct, frozen=True, omit_defaults=True):
    """The viewer's part in a table's tournament, as entry.js reads it."""

    solo: bool = False
    only_table: bool = False
    attempts: bool = False  # whether this table is one of several tries
    best: Chips | None = None  # of their earlier attempts
    wild_card: bool = False  # whether one brought them here
    casino: bool = False  # whether they train under casino conditions


def _entry(tournament: Tournament | None, table_id: str, player: str | None, number: int | None) -> Entry:
    if not (tournament and tournament.bracket):
        return Entry()
    bracket = tournament.bracket
    only_table = len(tournament.entrants) <= tournament.settings.seats
    entry = Entry(tournament.is_solo(player), only_table, casino=tournament.casino)
    if number is None or table_id not in tournament.current_tables:
        return entry
    counts_best = bool(bracket.attempt) and not bracket.playoff
    best = bracket.best.get(number) if counts_best else None
    return replace(entry, attempts=counts_best, best=best, wild_card=number in bracket.wild_cards)


@router.get("")
async def table_page(request: Request, player: Visitor, live: AtTable) -> Response:
    room, table = room_of(request), live.table
    tournament = await _tournament_of(request, live)
    number = tournament.entrant_of(player) if tournament else None
    entry = _entry(tournament, table.id, player, number)
    return page(
        request,
        "table/table.html",
        table_id=table.id,
        game=table.game.name,
        rules=table.rules,
        title=tournament.title if tournament and tournament.settings.name else table.game.title,
        name="" if tournament else await room.players.own_name(player),  # for taking a seat
        hints=table.format.allows_hints,
        tournament=table.format.tournament,
        entry=entry,
        entry_json=dumps(entry),
        entered=number is not None,
        may_react=bool(sender_name(player, table, tournament)),
        # Someone who plays alone against bots has nothing to host.
        hosting=bool(tournament and player in tournament.hosts and not entry.solo),
    )


@router.get("/rounds/{number}")
async def one_record(
    request: Request, live: AtTable, number: Annotated[int, Path(ge=1, le=2**62)]
) -> Response:
    records = await room_of(request).store.records_before(live.table.id, number + 1, 1)
    if number not in records:
        raise Unknown(msg("that round has not finished"))
    return Response(records[number], media_type="application/json")


@router.get("/invite")
async def invite_panel(request: Request, live: AtTable) -> Response:
    address = friends_url(request)
    return page(request, "table/invite.html", link=address and f"{address}/tables/{live.table.id}")


@router.get("/people")
async def people_panel(request: Request, player: Visitor, live: AtTable) -> Response:
    return page(request, "table/people.html", table=live.table, player=player)


@router.post("/sit")
async def sit(request: Request, player: Visitor, live: AtTable) -> Response:
    guest = await forms.Guest.named(request, player, await forms.fields(request))
    await live.change(lambda change: seating.sit(change, guest.person))
    return guest.go_to(f"/tables/{live.table.id}")


@router.post("/leave")
async def leave(player: Caller, live: AtTable) -> Response:
    await live.change(lambda change: seating.leave(change, player))
    return RedirectResponse("/", 303)


@router.post("/clear", status_code=204)
async def clear(player: Caller, live: AtTable) -> None:
    await live.change(lambda change: seating.clear(change, player))


@router.post("/back", status_code=204)
async def back(player: Caller, live: AtTable) -> None:
    await live.change(lambda change: seating.come_back(change, player))


@router.post("/away", status_code=204)
async def mark_away(request: Request, player: Caller, live: AtTable, seat: Annotated[int, Form()]) -> None:
    tournament = await _tournament_of(request, live)
    belongs = bool(tournament and tournament.includes(player))
    await live.change(lambda change: flow.mark_away(change, player, seat, in_tournament=belongs))


@router.post("/refill", status_code=204)
async def refill(player: Caller, live: AtTable) -> None:
    await live.change(lambda change: seating.refill(change, player))


@router.post("/bots", status_code=204)
async def add_bot(player: Caller, live: AtTable) -> None:
    await live.change(lambda change: seating.add_bot(change, player))


@router.post("/remove", status_code=204)
async def remove(
    player: Caller, live: AtTable, seat: Annotated[int, Form()], name: Annotated[str, Form()]
) -> None:
    await live.change(lambda change: seating.remove(change, player, seat, name))
