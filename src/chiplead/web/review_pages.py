"""A player's review of a tournament, a table at a time."""

from fastapi import APIRouter, Request
from starlette.responses import RedirectResponse, Response

from chiplead.records.position import parse_position
from chiplead.room.errors import NotAllowed, Unknown
from chiplead.room.table import Table
from chiplead.room.tournaments.director import Director
from chiplead.web.graph import Graph
from chiplead.web.position_form import query_of
from chiplead.web.render import page
from chiplead.web.site import Caller, Directed, room_of

router = APIRouter(prefix="/tournaments/{tournament_id}/review", include_in_schema=False)


async def _tables_played(request: Request, director: Director, player: str) -> list[tuple[Table, int]]:
    mine = (await director.progress()).standing_of(player)
    if not mine:
        raise NotAllowed("a review is of your own play, and you did not play in this tournament")
    if not mine.place:
        raise NotAllowed("your review opens once you are out, or the tournament is over")
    tables = [live.table for live in await room_of(request).tables(director.tournament.tables)]
    played = [
        (table, n) for table in tables for n, seat in table.seats.items() if seat.name == mine.entrant.name
    ]
    if not played:
        raise Unknown("you played at no table, so there is nothing to review")
    return played


@router.get("")
async def last_review(request: Request, player: Caller, director: Directed) -> Response:
    played = await _tables_played(request, director, player)
    return RedirectResponse(f"/tournaments/{director.tournament.id}/review/{len(played)}", 303)


@router.get("/{stage}")
async def review_page(request: Request, player: Caller, director: Directed, stage: int) -> Response:
    played = await _tables_played(request, director, player)
    if not 1 <= stage <= len(played):
        raise Unknown("you played no such stage")
    review = await room_of(request).reviews.of(*played[stage - 1])
    points = [(float(hand.number), hand.verdicts[0].best_chance) for hand in review.hands if hand.verdicts]
    end = review.hands[-1].number + 1 if review.hands else 1
    return page(
        request,
        "coach/review.html",
        frame="parts/fragment.html" if "fragment" in request.query_params else "tournament/frame.html",
        tournament=director.tournament,
        stages=[table.contest for table, _ in played],
        stage=stage,
        review=review,
        graph=Graph(
            [*points, (end, float(review.advanced))], review.hands[0].number if review.hands else 0, end
        ),
        position_of=parse_position,
        query_of=query_of,
    )
