"""The coach's pages: any position, and the drill."""

import secrets
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Path, Request
from starlette.responses import RedirectResponse, Response

from chiplead.blackjack.rules import SEATS, BlackjackRules
from chiplead.coach.advice import OPPONENTS, Advice, check_opponents
from chiplead.core.actions import Action
from chiplead.core.errors import ChipleadError
from chiplead.records.position import Position, parse_position, write_position
from chiplead.room.errors import NotAllowed, TooFast
from chiplead.web.pages import forms
from chiplead.web.pages.coach import position_form
from chiplead.web.pages.coach.graph import Graph
from chiplead.web.pages.coach.links import editor_url
from chiplead.web.pages.render import page
from chiplead.web.transport.refusals import sentence
from chiplead.web.transport.site import RATIONED, Visitor, friends_url, room_of

_DRILLS = 10**9


async def _open_to(request: Request, player: Visitor) -> None:
    if player and (tournament := await room_of(request).tournaments.uncoached(player)):
        raise NotAllowed(
            f"you are playing in “{tournament.title}”, which allows no coach; come back afterwards"
        )


router = APIRouter(include_in_schema=False, dependencies=[Depends(_open_to)])


@router.get("/coach")
async def position_page(request: Request) -> Response:
    typed, position, error = dict(request.query_params), None, ""
    room_of(request).engines.coach.start()
    try:
        position = position_form.read_position(typed) if typed else None
        check_opponents(typed.get("opponents", "expert"))
    except ChipleadError as refusal:
        position, error = None, forms.in_form_words(sentence(str(refusal)), BlackjackRules)
    query = position and position_form.query_of(write_position(position), typed.get("opponents", "expert"))
    return page(
        request,
        "coach/position.html",
        422 if error else 200,
        typed=typed or position_form.EXAMPLE,
        position=position,
        error=error,
        query=query,
        link=f"{friends_url(request) or str(request.base_url).rstrip('/')}/coach?{query}",
        seats=SEATS,
        more_seats=any(typed.get(f"chips{number}") for number in range(3, SEATS + 1)),
        opponents=OPPONENTS,
        described=BlackjackRules.described(),
    )


@router.get("/coach/advice", dependencies=RATIONED)
async def advice_part(request: Request, opponents: str = "expert") -> Response:
    try:
        position = position_form.read_position(request.query_params)
        advice = await room_of(request).engines.advice(position, opponents)
    except ChipleadError as refusal:
        return page(request, "parts/complaint.html", error=sentence(str(refusal)))
    return page(request, "coach/advice.html", **_shown(advice))


def _shown(advice: Advice) -> dict[str, Any]:
    """The advice, with a graph where the best choice has a run of amounts."""
    verb = advice.choices[0].verb
    graph = len(advice.curves[verb]) > 1 and Graph.fitted(
        [(float(amount), chance) for amount, chance in advice.curves[verb]]
    )
    return {"advice": advice, "graph": graph, "graphed": verb}


@router.get("/drill")
async def new_drill() -> Response:
    return RedirectResponse(f"/drill/{secrets.randbelow(_DRILLS)}", 303)


Drill = Annotated[int, Path(ge=0, lt=_DRILLS)]


@router.get("/drill/{number}")
async def drill_page(request: Request, number: Drill, verb: str = "", amount: str = "") -> Response:
    answer = urlencode({"verb": verb, "amount": amount})
    return page(request, "coach/drill.html", number=number, answer=answer)


@router.get("/drill/{number}/hand", dependencies=RATIONED)
async def drill_part(request: Request, number: Drill, verb: str = "", amount: str = "") -> Response:
    engines = room_of(request).engines
    data = await engines.drill(number)
    position: Position = parse_position(data)
    options = position.round.legal(position.seat)
    values = {"number": number, "position": position, "options": options, "amount": amount, "error": ""}
    if verb:
        try:
            action = Action.parse(f"{verb} {amount}" if options.get(verb) else verb)
            advice = await engines.advice(position, "expert")
            values |= {
                "chance": advice.chance(action),
                "action": action,
                "editor": editor_url(data, chosen=str(action)),
            }
            return page(request, "coach/verdict.html", **values, **_shown(advice))
        except TooFast:
            raise
        except ChipleadError as refusal:
            values["error"] = sentence(str(refusal))
    return page(request, "coach/question.html", **values)
