"""The public routes for tournaments."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Request

from chiplead.room.tournaments import commands
from chiplead.room.tournaments.director import Director
from chiplead.tournament.settings import TournamentSettings
from chiplead.web import shapes
from chiplead.web.site import Caller, Directed, Visitor, room_of

router = APIRouter(prefix="/api/tournaments", responses=shapes.REFUSALS)


async def _summary(director: Director, player: str | None) -> shapes.Tournament:
    progress = await director.progress()
    return shapes.Tournament(
        status=progress.status,
        cancelled=progress.tournament.cancelled,
        tables=progress.tournament.tables,
        your_table=progress.table_of(player),
        standings=[
            shapes.Standing(
                player=each.entrant.id, name=each.entrant.name, place=each.place, bot=bool(each.entrant.bot)
            )
            for each in progress.standings
        ],
    )


@router.post("")
async def open_tournament(
    request: Request,
    player: Caller,
    settings: Annotated[dict[str, Any] | None, Body(examples=[{"min_entrants": 12, "hands": 10}])] = None,
) -> shapes.Created:
    """Open a tournament, with the caller as its host. The host plays only by joining."""
    director = await room_of(request).open_tournament(player, TournamentSettings.from_dict(settings))
    return shapes.Created(id=director.tournament.id)


@router.get("/{tournament_id}")
async def view_tournament(player: Visitor, director: Directed) -> shapes.Tournament:
    """Its status, tables and standings."""
    return await _summary(director, player)


@router.post("/{tournament_id}/entrants")
async def join(request: Request, player: Caller, director: Directed) -> shapes.Tournament:
    """Join, before it starts. Joining again does nothing."""
    name = await room_of(request).players.name(player)
    await director.change(lambda motion: commands.join(motion, player, name))
    return await _summary(director, player)


@router.post("/{tournament_id}/start")
async def start(player: Caller, director: Directed) -> shapes.Tournament:
    """Fill the field with bots, and draw the seats. For the host only."""
    await director.change(lambda motion: commands.start(motion, player))
    return await _summary(director, player)
