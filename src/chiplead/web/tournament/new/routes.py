"""The ways to a new tournament: one click, or the host's form, which also changes one."""

import contextlib
from collections.abc import Mapping
from functools import partial

from fastapi import APIRouter, Request
from starlette.responses import RedirectResponse, Response

from chiplead.core.errors import InvalidInput
from chiplead.games import BLACKJACK
from chiplead.room.club import rematch
from chiplead.room.errors import Unknown
from chiplead.room.names import id_from
from chiplead.room.room import Room
from chiplead.room.tournaments import commands, starting
from chiplead.room.tournaments.change import TournamentChange
from chiplead.room.tournaments.club_settings import CLUB_SETTINGS, ClubSettings
from chiplead.room.tournaments.live_tournament import LiveTournament
from chiplead.room.tournaments.registry import check_may_edit
from chiplead.room.tournaments.tournament import Rematch, Tournament
from chiplead.tournament.plan import check_size, plan
from chiplead.tournament.settings import CASUAL, LONG_GAME, QUICK_GAME, TournamentSettings
from chiplead.web.api.tournaments import apply_settings, read_settings
from chiplead.web.tournament.new import settings_form
from chiplead.web.transport.site import Caller, InTournament, Visitor, room_of
from chiplead.web.ui import forms
from chiplead.web.ui.render import page

router = APIRouter(include_in_schema=False)


@router.post("/play/tournament")
async def play_quick_game(request: Request, player: Visitor) -> Response:
    return await _play(request, player, QUICK_GAME)


@router.post("/play/tournament/long")
async def play_long_game(request: Request, player: Visitor) -> Response:
    return await _play(request, player, LONG_GAME)


async def _play(request: Request, player: str | None, settings: TournamentSettings) -> Response:
    typed = await forms.fields(request)
    guest = await forms.Guest.named(request, player, typed)
    begin = partial(starting.start_alone, person=guest.person)
    live = await room_of(request).tournaments.open(guest.player, settings, begin, guest.id_for(typed))
    return guest.go_to(f"/tables/{live.tournament.tables[0]}")


async def _form(
    request: Request,
    player: str | None,
    typed: Mapping[str, str],
    error: str = "",
    editing: Tournament | None = None,
) -> Response:
    room = room_of(request)
    leagues = await room.store.leagues.run_by(player) if player else []
    # A host by a recovery link does not run the league, and must be able to leave the night in it.
    if editing and editing.club.league and editing.club.league not in {each.id for each in leagues}:
        leagues.append(await room.leagues.get(editing.club.league))
    return page(
        request,
        "tournament/new/new.html",
        422 if error else 200,
        game=BLACKJACK,
        title_setting=TournamentSettings.described()["name"],
        described=settings_form.FIELDS,
        final=settings_form.FINAL_FIELDS,
        club=CLUB_SETTINGS,
        expected=settings_form.EXPECTED,
        leagues=leagues,
        editing=editing,
        presets=settings_form.presets(),
        typed=typed,
        error=error,
    )


@router.get("/new/tournament")
async def new_tournament_form(
    request: Request, player: Visitor, league: str = "", after: str = ""
) -> Response:
    room, typed = room_of(request), {"league": league, "bots": CASUAL}
    if league:
        typed["title"] = (await room.leagues.get(league)).name
    if after:
        typed = settings_form.next_night_fields(
            (await room.tournaments.get(after)).tournament, player, room.services.clock.now()
        )
    return await _form(request, player, typed | {"name": await room.players.own_name(player)})


@router.post("/new/tournament/plan")
async def preview_plan(request: Request, player: Visitor) -> Response:
    typed = await forms.fields(request)
    _, created = await _find_draft(room_of(request), player or "", typed.get("draft", ""))
    preview = partial(page, request, "tournament/new/preview.html", created=created)
    try:
        settings = TournamentSettings.from_dict(settings_form.game_settings(typed))
        check_size(settings)
        people = settings_form.people_expected(typed)
    except InvalidInput as error:
        return preview(error=settings_form.error_text(error))
    stages = plan(settings, people or settings.min_entrants)
    return preview(error="", stages=stages, assumed=not people)


async def _find_draft(room: Room, player: str, draft: str) -> tuple[str, LiveTournament | None]:
    """The id of this form's tournament, with the tournament if it is open. Any that began are skipped."""
    tournament_id = id_from(player, "draft", draft)
    with contextlib.suppress(Unknown):
        while not (live := await room.tournaments.get(tournament_id)).tournament.registering:
            tournament_id = id_from(tournament_id, draft)
        return tournament_id, live
    return tournament_id, None


async def _open_or_change(
    room: Room, guest: forms.Guest, typed: Mapping[str, str], settings: TournamentSettings, club: ClubSettings
) -> LiveTournament:
    """Back and then Create changes the tournament that the form has opened, for as long as that can be."""

    def enter(change: TournamentChange) -> None:
        if typed.get("play") != "false":
            starting.join_once(change, guest.person)
        elif change.tournament.registering:
            commands.resign(change, guest.player)

    new_id, earlier = await _find_draft(room, guest.player, typed.get("draft") or guest.id_for(typed))
    if earlier:
        await room.tournaments.change_settings(earlier, guest.player, lambda _: (settings, club))
        await earlier.change(enter)
        return earlier
    return await room.tournaments.open(guest.player, settings, enter, new_id, club)


@router.post("/new/tournament")
async def new_tournament(request: Request, player: Visitor) -> Response:
    room, typed = room_of(request), await forms.fields(request)
    last = await room.tournaments.get(typed["after"]) if typed.get("after") else None
    if last:
        rematch.check_may_play_again(last.tournament, player)
    try:
        settings, club = read_settings(
            request, settings_form.game_settings(typed) | settings_form.club_settings(typed)
        )
        guest = await forms.Guest.named(request, player, typed)
        live = await _open_or_change(room, guest, typed, settings, club)
    except InvalidInput as error:
        return await _form(request, player, typed, settings_form.error_text(error))
    if last:
        # Only its organiser can enter a night in the same league, so nobody else can replace its next.
        in_league = bool(club.league) and club.league == last.tournament.club.league
        offered = Rematch(live.tournament.id, guest.person.name, in_league)
        await last.change(lambda change: rematch.offer(change, guest.player, offered))
    return guest.go_to(f"/tournaments/{live.tournament.id}/host")


@router.get("/tournaments/{tournament_id}/settings")
async def change_form(request: Request, player: Visitor, live: InTournament) -> Response:
    tournament = live.tournament
    if not tournament.registering and player in tournament.hosts:  # as after Back
        return RedirectResponse(f"/tournaments/{tournament.id}/host", 303)
    check_may_edit(tournament, player)
    return await _form(request, player, settings_form.fields_of(tournament), editing=tournament)


@router.post("/tournaments/{tournament_id}/settings")
async def change_settings(request: Request, player: Caller, live: InTournament) -> Response:
    typed = await forms.fields(request)
    check_may_edit(live.tournament, player)
    try:
        await apply_settings(request, live, player, settings_form.changes(typed))
    except InvalidInput as error:
        return await _form(request, player, typed, settings_form.error_text(error), live.tournament)
    return RedirectResponse(f"/tournaments/{live.tournament.id}/host", 303)
