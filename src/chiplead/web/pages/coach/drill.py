"""The drill: a last hand to decide, and what the choice was worth."""

import secrets
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Path, Request
from starlette.responses import RedirectResponse, Response

from chiplead.core.errors import ChipleadError
from chiplead.records.position import parse_position
from chiplead.web.pages.coach.access import COACH_ALLOWED
from chiplead.web.pages.coach.figures import Figures
from chiplead.web.pages.coach.line import Line
from chiplead.web.pages.coach.links import editor_url
from chiplead.web.pages.render import page
from chiplead.web.transport.refusals import sentence
from chiplead.web.transport.site import RATIONED, room_of

router = APIRouter(prefix="/drill", include_in_schema=False, dependencies=COACH_ALLOWED)

_DRILLS = 10**9
Drill = Annotated[int, Path(ge=0, lt=_DRILLS)]


@router.get("")
async def new_drill() -> Response:
    return RedirectResponse(f"/drill/{secrets.randbelow(_DRILLS)}", 303)


@router.get("/{number}")
async def drill_page(request: Request, number: Drill, verb: str = "", amount: str = "") -> Response:
    answer = urlencode({"verb": verb, "amount": amount})
    return page(request, "coach/drill.html", number=number, answer=answer)


@router.get("/{number}/hand", dependencies=RATIONED)
async def drill_part(request: Request, number: Drill, verb: str = "", amount: str = "") -> Response:
    engines = room_of(request).engines
    data = await engines.drill(number)
    position = parse_position(data)
    line = Line.to(position)
    question = {"number": number, "line": line, "amount": amount}
    if not verb:
        return page(request, "coach/question.html", **question, error="")
    try:
        chosen = line.then(f"{verb} {amount}" if line.options.get(verb) else verb).last_action
    except ChipleadError as refusal:
        return page(request, "coach/question.html", **question, error=sentence(str(refusal)))
    figures = Figures(await engines.advice(position, "expert"), position.names[position.seat], chosen)
    editor = editor_url(data, chosen=str(chosen))
    return page(request, "coach/verdict.html", line=line, figures=figures, editor=editor)
