"""The ways to a new tournament: one click, or the host's form."""

import math
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

from fastapi import APIRouter, Request
from msgspec.structs import asdict
from starlette.responses import Response

from chiplead.blackjack.rules import BlackjackRules
from chiplead.core.errors import InvalidInput
from chiplead.games import BLACKJACK
from chiplead.room.club import rematch
from chiplead.room.tournaments import starting
from chiplead.room.tournaments.change import TournamentChange
from chiplead.room.tournaments.club_settings import CLUB_SETTINGS
from chiplead.room.tournaments.tournament import Rematch, Tournament
from chiplead.tournament.plan import plan
from chiplead.tournament.settings import PRESETS, TournamentSettings
from chiplead.web.api.tournaments import read_settings
from chiplead.web.pages import forms
from chiplead.web.pages.render import page
from chiplead.web.transport.refusals import sentence
from chiplead.web.transport.site import Visitor, room_of

_WEEK, _QUARTER = timedelta(weeks=1), 15 * 60

router = APIRouter(include_in_schema=False)


@router.post("/play/tournament")
async def play(request: Request, player: Visitor) -> Response:
    typed = await forms.fields(request)
    guest = await forms.Guest.named(request, player, typed.get("name", ""))

    def begin(change: TournamentChange) -> None:
        starting.join(change, guest.person)
        starting.start(change, guest.player)

    live = await room_of(request).tournaments.open(
        guest.player, TournamentSettings(coach=True), begin, guest.id_for(typed)
    )
    return guest.go_to(f"/tables/{live.tournament.tables[0]}")


def _settings(typed: Mapping[str, str]) -> dict[str, Any]:
    rules = BlackjackRules(**forms.typed_settings(BlackjackRules, typed))
    # The form's "name" is the host's own.
    return forms.typed_settings(TournamentSettings, typed) | {"name": typed.get("title", ""), "rules": rules}


def _club_settings(typed: Mapping[str, str]) -> dict[str, Any]:
    # A script adds the reader's offset to the time. Without it, the time must be refused and not dropped.
    typed = {**typed, "starts_at": typed.get("starts_at") or typed.get("local_time", "")}
    return {
        name: each.read(typed[name]) for name, each in CLUB_SETTINGS.items() if typed.get(name, "").strip()
    }


def _complaint(error: InvalidInput) -> str:
    described = BlackjackRules.described() | TournamentSettings.described() | CLUB_SETTINGS
    return forms.in_form_words(sentence(str(error)), described)


async def _form(request: Request, player: str | None, typed: Mapping[str, str], error: str = "") -> Response:
    described = {name: each for name, each in TournamentSettings.described().items() if name != "name"}
    presets = {name: {key: getattr(each, key) for key in described} for name, each in PRESETS.items()}
    return page(
        request,
        "tournament/new.html",
        422 if error else 200,
        game=BLACKJACK,
        title_setting=TournamentSettings.described()["name"],
        described=described,
        club=CLUB_SETTINGS,
        leagues=await room_of(request).store.leagues.run_by(player) if player else [],
        presets=presets,
        typed=typed,
        error=error,
    )


def _a_week_on(last: Tournament, player: str | None, now: float) -> dict[str, str]:
    """The form for a league's next night."""
    rematch.check_may_play_again(last, player)
    # One that the host started by hand began at no round time.
    was = last.club.starts_at or datetime.fromtimestamp(round(last.at / _QUARTER) * _QUARTER, UTC)
    weeks = max(1, math.ceil((now - was.timestamp()) / _WEEK.total_seconds()))
    values = last.settings.to_dict() | last.settings.rules.to_dict() | asdict(last.club)
    values |= {
        "title": last.settings.name,
        "play": last.entrant_of(player) is not None,
        "starts_at": (was + weeks * _WEEK).isoformat(),
        "last_time": was.isoformat(),
        "after": last.id,
    }
    return {name: forms.as_typed(value) for name, value in values.items()}


@router.get("/new/tournament")
async def new_tournament_form(
    request: Request, player: Visitor, league: str = "", after: str = ""
) -> Response:
    room, typed = room_of(request), {"league": league}
    if after:
        typed = _a_week_on((await room.tournaments.get(after)).tournament, player, room.house.clock.now())
    return await _form(request, player, typed | {"name": await room.players.name(player)})


@router.post("/new/tournament/plan")
async def preview_plan(request: Request) -> Response:
    try:
        settings = TournamentSettings.from_dict(_settings(await forms.fields(request)))
    except InvalidInput as error:
        return page(request, "parts/complaint.html", error=_complaint(error))
    return page(request, "tournament/plan.html", stages=plan(settings, settings.min_entrants), assumed=True)


@router.post("/new/tournament")
async def new_tournament(request: Request, player: Visitor) -> Response:
    room, typed = room_of(request), await forms.fields(request)
    last = await room.tournaments.get(typed["after"]) if typed.get("after") else None
    if last:
        rematch.check_may_play_again(last.tournament, player)

    def enter(change: TournamentChange) -> None:
        if typed.get("play") != "false":
            starting.join(change, guest.person)

    try:
        settings, club = read_settings(request, _settings(typed) | _club_settings(typed))
        guest = await forms.Guest.named(request, player, typed.get("name", ""))
        live = await room.tournaments.open(guest.player, settings, enter, guest.id_for(typed), club)
    except InvalidInput as error:
        return await _form(request, player, typed, _complaint(error))
    if last:
        offered = Rematch(live.tournament.id, guest.person.name, in_league=bool(club.league))
        await last.change(lambda change: rematch.offer(change, guest.player, offered))
    return guest.go_to(f"/tournaments/{live.tournament.id}/host")
