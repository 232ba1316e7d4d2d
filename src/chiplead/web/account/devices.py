"""A player's name and devices, and the links that add a device.

A link's key follows its "#", which browsers send to nobody: so it is in no log and no Referer.
The page posts it to learn whose it is, and only a tap on the next page acts.
"""

import re
from collections.abc import Mapping
from typing import Literal
from urllib.parse import unquote

from fastapi import APIRouter, Request
from starlette.responses import RedirectResponse, Response

from chiplead.core.errors import InvalidInput
from chiplead.room import limits
from chiplead.room.club.devices import Devices
from chiplead.room.errors import TooFast, TooLate, Unknown
from chiplead.room.names import LONGEST_NAME, id_from
from chiplead.room.players import find_link, hashed, is_token
from chiplead.store.links import Link
from chiplead.store.players import Device
from chiplead.text import msg
from chiplead.web.transport.refusals import refusal
from chiplead.web.transport.site import (
    Caller,
    Visitor,
    address_of,
    friends_url,
    link_to,
    room_of,
    set_token,
    token_of,
)
from chiplead.web.ui import forms
from chiplead.web.ui.render import page
from chiplead.web.ui.user_agent import device_of

HOME, LINK, RECORD = "/me/devices", "/me/link", "/me"

router = APIRouter(include_in_schema=False)


def _devices(request: Request) -> Devices:
    room = room_of(request)
    return Devices(room.services, room.players)


def _idempotency_key(form: Mapping[str, str]) -> str:
    if not is_token(key := form.get("idempotency_key", "")):
        raise InvalidInput(msg("the form was not complete; open its page again"))
    return key


def _why(error: Exception | None) -> tuple[int, str]:
    if error is None:
        return 200, ""
    status, refused = refusal(error)
    return status, refused.message


async def _by_id(request: Request, player: str) -> dict[str, Device]:
    return {id_from(each.token_hash): each for each in await room_of(request).store.players.devices(player)}


async def _home(
    request: Request, player: str, *, done: str = "", error: Exception | None = None, typed: str | None = None
) -> Response:
    room, (status, message) = room_of(request), _why(error)
    return page(
        request,
        "account/devices.html",
        status,
        name=await room.players.own_name(player) if typed is None else typed,
        longest=LONGEST_NAME,
        devices=await _by_id(request, player),
        this_device=id_from(hashed(token_of(request))),
        recovery=await room.store.links.has_recovery_link(player),
        done=done,
        error=message,
        came_from=HOME,
    )


def _paste_form(request: Request, error: Exception | None = None, typed: str = "") -> Response:
    status, message = _why(error)
    return page(request, "account/paste_link.html", status, error=message, typed=typed)


@router.get(HOME)
async def devices_page(request: Request, player: Visitor, done: str = "") -> Response:
    return await _home(request, player, done=done) if player else _paste_form(request)


@router.post("/me/name")
async def rename(request: Request, player: Caller) -> Response:
    typed = (await forms.fields(request)).get("name", "")
    try:
        await room_of(request).players.rename(player, typed)
    except InvalidInput as error:
        return await _home(request, player, error=error, typed=typed)
    return RedirectResponse(f"{HOME}?done=renamed", 303)


@router.post("/me/links/{kind}")
async def make_link(request: Request, player: Caller, kind: Literal["device", "recovery"]) -> Response:
    idempotency_key, for_recovery = _idempotency_key(await forms.fields(request)), kind == "recovery"
    try:
        room_of(request).buckets.take(limits.NEW_LINKS, player)
        key = await _devices(request).offer(
            player, token_of(request), idempotency_key, for_recovery=for_recovery
        )
    except (TooFast, TooLate) as error:
        return await _home(request, player, error=error)
    return page(
        request,
        "account/new_link.html",
        link=link_to(request, f"{LINK}#{key}"),
        for_recovery=for_recovery,
        address=friends_url(request),
        minutes=limits.LINK_MINUTES,
        post_again={"idempotency_key": idempotency_key},
    )


@router.get(HOME + "/{device_id}/drop")
async def ask_to_drop(request: Request, player: Visitor, device_id: str) -> Response:
    if not player or not (device := (await _by_id(request, player)).get(device_id)):
        return RedirectResponse(HOME, 303)
    recovery = await room_of(request).store.links.has_recovery_link(player)
    return page(request, "account/drop_device.html", device=device, recovery=recovery)


@router.post(HOME + "/{device_id}/drop")
async def drop(request: Request, player: Caller, device_id: str) -> Response:
    if device := (await _by_id(request, player)).get(device_id):
        await _devices(request).drop(player, token_of(request), device)
    return RedirectResponse(f"{HOME}?done=dropped", 303)


def _key_in(pasted: str) -> str:
    """Its host may be an old one, and a message may have broken its line or closed it with a full stop."""
    after_mark = "".join(unquote(pasted).split()).rpartition("#")[2]
    if not (key := re.match(r"[A-Za-z0-9_-]{43}", after_mark)):
        raise InvalidInput(msg("that is not a whole link: it should end in # and 43 more characters"))
    return key[0]


async def _ask_to_follow(request: Request, player: str | None, key: str, link: Link) -> Response:
    room = room_of(request)
    leaving = None
    if player and player != link.player_id:
        leaving = {
            "name": await room.players.own_name(player) or msg("Guest"),
            "under_way": len(await room.store.tournaments_under_way(player)),
            "leagues": len(await room.store.leagues.run_by(player)),
            "other_devices": len(await room.store.players.devices(player)) - 1,
            "recovery": await room.store.links.has_recovery_link(player),
        }
    return page(
        request,
        "account/follow_link.html",
        key=key,
        post_again={"link": key},
        name=await room.players.own_name(link.player_id) or msg("Guest"),
        already=player == link.player_id,
        leaving=leaving,
        asked_of=id_from(player),
        pushes_one_out=link.for_recovery and await _devices(request).over_the_limit(link.player_id),
    )


async def _look_or_follow(request: Request, player: str | None, form: Mapping[str, str]) -> Response:
    devices, key = _devices(request), _key_in(form.get("link", ""))
    tapped = "asked_of" in form
    # A browser that has become someone else since it was asked has not been told what it will lose.
    unwarned = player is not None and form.get("asked_of") != id_from(player)
    if unwarned or not tapped:
        link = await find_link(room_of(request).services, key, player)
        if tapped and link.player_id == player:
            return RedirectResponse(RECORD, 303)
        return await _ask_to_follow(request, player, key, link)
    token = await devices.follow(
        key, _idempotency_key(form), device_of(request), player and token_of(request)
    )
    response = RedirectResponse(RECORD, 303)
    set_token(request, response, token)
    return response


@router.get(LINK)
async def link_page(request: Request, _: Visitor) -> Response:
    return _paste_form(request)


@router.post(LINK)
async def open_link(request: Request, player: Visitor) -> Response:
    form = await forms.fields(request)
    buckets, address = room_of(request).buckets, address_of(request.scope)
    try:
        # Once the wrong ones are used up a right one is refused too, or the refusal would tell them apart.
        buckets.take(limits.WRONG_LINKS, address)
        response = await _look_or_follow(request, player, form)
    except (InvalidInput, Unknown, TooFast) as error:
        return _paste_form(request, error, form.get("link", ""))
    buckets.take(limits.WRONG_LINKS, address, -1)
    return response
