"""The ways to a new tournament: one click, or the host's form."""

from collections.abc import Mapping

from fastapi import APIRouter, Request
from starlette.responses import Response

from chiplead.blackjack.rules import BlackjackRules
from chiplead.core.errors import InvalidInput
from chiplead.games import BLACKJACK
from chiplead.room.tournaments import commands
from chiplead.room.tournaments.change import TournamentChange
from chiplead.tournament.plan import plan
from chiplead.tournament.settings import PRESETS, TournamentSettings
from chiplead.web.pages import forms
from chiplead.web.pages.render import page
from chiplead.web.transport.refusals import sentence
from chiplead.web.transport.site import Visitor, room_of

router = APIRouter(include_in_schema=False)


@router.post("/play/tournament")
async def play(request: Request, player: Visitor) -> Response:
    typed = await forms.fields(request)
    guest = await forms.Guest.named(request, player, typed.get("name", ""))

    def begin(change: TournamentChange) -> None:
        commands.join(change, guest.player, guest.name)
        commands.start(change, guest.player)

    live = await room_of(request).tournaments.open(
        guest.player, TournamentSettings(coach=True), begin, guest.id_for(typed)
    )
    return guest.go_to(f"/tables/{live.tournament.tables[0]}")


def _settings(typed: Mapping[str, str]) -> TournamentSettings:
    rules = BlackjackRules(**forms.typed_settings(BlackjackRules, typed))
    # The form's "name" is the host's own.
    values = forms.typed_settings(TournamentSettings, typed) | {"name": typed.get("title", "")}
    return TournamentSettings.from_dict(values | {"rules": rules})


def _complaint(error: InvalidInput) -> str:
    return forms.in_form_words(sentence(str(error)), BlackjackRules, TournamentSettings)


def _form(request: Request, typed: Mapping[str, str], error: str = "") -> Response:
    described = {name: each for name, each in TournamentSettings.described().items() if name != "name"}
    presets = {name: {key: getattr(each, key) for key in described} for name, each in PRESETS.items()}
    return page(
        request,
        "tournament/new.html",
        422 if error else 200,
        game=BLACKJACK,
        title_setting=TournamentSettings.described()["name"],
        described=described,
        presets=presets,
        typed=typed,
        error=error,
    )


@router.get("/new/tournament")
async def new_tournament_form(request: Request, player: Visitor) -> Response:
    return _form(request, {"name": await room_of(request).players.name(player)})


@router.post("/new/tournament/plan")
async def preview_plan(request: Request) -> Response:
    try:
        settings = _settings(await forms.fields(request))
    except InvalidInput as error:
        return page(request, "parts/complaint.html", error=_complaint(error))
    return page(request, "tournament/plan.html", stages=plan(settings, settings.min_entrants), assumed=True)


@router.post("/new/tournament")
async def new_tournament(request: Request, player: Visitor) -> Response:
    typed = await forms.fields(request)
    try:
        settings = _settings(typed)
        guest = await forms.Guest.named(request, player, typed.get("name", ""))
    except InvalidInput as error:
        return _form(request, typed, _complaint(error))

    def enter(change: TournamentChange) -> None:
        if typed.get("play") != "false":
            commands.join(change, guest.player, guest.name)

    live = await room_of(request).tournaments.open(guest.player, settings, enter, guest.id_for(typed))
    return guest.go_to(f"/tournaments/{live.tournament.id}/host")
