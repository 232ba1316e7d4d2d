"""The public route for a player's own record."""

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from chiplead.room.club.record import RESULTS_SHOWN
from chiplead.web.api import shapes
from chiplead.web.transport.site import Caller, room_of

router = APIRouter(prefix="/api", responses=shapes.REFUSALS)


class Result(BaseModel):
    tournament: str
    name: str
    place: int
    entrants: int
    points_lost: float | None = Field(
        description="Percentage points a table; null until known, or if there is none"
    )


class Me(BaseModel):
    name: str
    played: int
    won: int
    results: list[Result] = Field(description=f"The last {RESULTS_SHOWN} finished tournaments, newest first")


@router.get("/me")
async def me(request: Request, player: Caller) -> Me:
    """The caller's own record."""
    record = await room_of(request).record_of(player)
    results = [
        Result(
            tournament=entry.result.tournament_id,
            name=entry.result.name,
            place=entry.result.place,
            entrants=entry.result.entrants,
            points_lost=entry.loss.total if entry.loss else None,
        )
        for entry in record.entries
    ]
    return Me(name=record.name, played=record.played, won=record.won, results=results)
