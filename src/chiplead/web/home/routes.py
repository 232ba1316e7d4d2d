"""The home page, and the ways to a new table."""

from collections.abc import Mapping

from fastapi import APIRouter, Request
from starlette.responses import Response

from chiplead.core.errors import InvalidInput
from chiplead.core.game import Game
from chiplead.games import GAMES
from chiplead.room.errors import Unknown
from chiplead.room.room import Room
from chiplead.room.table import seating
from chiplead.room.table.change import TableChange
from chiplead.room.table.seating import TableSettings
from chiplead.room.tournaments.tournament import Tournament
from chiplead.text import msg
from chiplead.web.lobby.routes import lobby_at_home
from chiplead.web.transport.site import Visitor, room_of
from chiplead.web.ui import forms
from chiplead.web.ui.render import page

_TABLES_SHOWN = 12

router = APIRouter(include_in_schema=False)


def _game(name: str) -> Game:
    if name not in GAMES:
        raise Unknown(msg("this room has no such game"))
    return GAMES[name]


async def _still_in(room: Room, tournaments: list[Tournament], player: str | None) -> Tournament | None:
    """Only its tables know who has gone out in the present stage."""
    for each in tournaments:
        if each.under_way:
            progress = await (await room.tournaments.get(each.id)).progress_for_page(player)
            if each.entrant_of(player) in progress.still_in:
                return each
    return None


@router.get("/")
async def home(request: Request, player: Visitor) -> Response:
    room = room_of(request)
    tables = await room.tables.of_player(player, _TABLES_SHOWN) if player else []
    tournaments = await room.tournaments.of_player(player, _TABLES_SHOWN) if player else []
    return page(
        request,
        "home/home.html",
        player=player,
        name=await room.players.own_name(player),
        lobby=await lobby_at_home(request),
        leagues=await room.leagues.of_player(player) if player else [],
        tables=tables,
        tournaments=tournaments,
        playing_in=await _still_in(room, tournaments, player),
    )


async def _open(
    request: Request,
    guest: forms.Guest,
    settings: TableSettings,
    form: Mapping[str, str],
    *,
    sit: bool,
    bot: bool,
) -> Response:
    def arrange(change: TableChange) -> None:
        if sit:
            seating.sit(change, guest.person)
        if bot:
            seating.add_bot(change, guest.player)

    live = await room_of(request).tables.open(guest.player, settings, arrange, guest.id_for(form))
    return guest.go_to(f"/tables/{live.table.id}")


@router.post("/play/{game}")
async def play(request: Request, player: Visitor, game: str) -> Response:
    settings = TableSettings(rules=_game(game).rules())
    typed = await forms.fields(request)
    guest = await forms.Guest.named(request, player, typed)
    return await _open(request, guest, settings, typed, sit=True, bot=True)


def _form(request: Request, game: Game, typed: Mapping[str, str], error: str = "") -> Response:
    return page(
        request,
        "home/new_table.html",
        422 if error else 200,
        game=game,
        table_settings=TableSettings.described(),
        typed=typed,
        error=error,
    )


@router.get("/new/{game}")
async def new_table_form(request: Request, player: Visitor, game: str) -> Response:
    return _form(request, _game(game), {"name": await room_of(request).players.own_name(player)})


@router.post("/new/{game}")
async def new_table(request: Request, player: Visitor, game: str) -> Response:
    chosen, typed = _game(game), await forms.fields(request)
    try:
        rules = chosen.rules(**forms.typed_settings(chosen.rules, typed))
        settings = TableSettings(rules=rules, **forms.typed_settings(TableSettings, typed))
        guest = await forms.Guest.named(request, player, typed)
    except InvalidInput as error:
        return _form(
            request,
            chosen,
            typed,
            forms.error_text(error, chosen.rules.described() | TableSettings.described()),
        )
    return await _open(
        request, guest, settings, typed, sit=typed.get("sit") != "false", bot=typed.get("bot") == "true"
    )
