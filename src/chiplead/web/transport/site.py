"""What the host said about this room, and what every request needs from it."""

import contextlib
import ipaddress
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import Annotated
from urllib.parse import urlsplit

from cachetools.func import ttl_cache
from fastapi import Depends
from fastapi.security import HTTPBearer
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import Scope

from chiplead.room import limits
from chiplead.room.errors import Unidentified
from chiplead.room.live_table import LiveTable
from chiplead.room.players import new_token
from chiplead.room.room import Room
from chiplead.room.tournaments.live_tournament import LiveTournament
from chiplead.text import msg
from chiplead.web.transport import addresses, network

ADDRESS_COOKIE = "chiplead_address"
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


@dataclass(frozen=True)
class Site:
    public_url: str | None = None
    lan_url: str | None = None
    contact: str | None = None
    host: str | None = None  # what it listens on
    port: int = 0
    lobby: bool = True
    password: bytes | None = field(default=None, repr=False)

    @ttl_cache(ttl=5)  # a laptop changes networks
    def networks(self) -> dict[str, network.Address]:
        """The URLs of a room that listens on every address, the likeliest for a phone first."""
        if self.host not in addresses.EVERYWHERE:
            return {}
        return {addresses.url(address.ip, self.port): address for address in network.connected()}


def is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback


def room_of(request: HTTPConnection) -> Room:
    room: Room = request.app.state.room
    return room


def site_of(request: HTTPConnection) -> Site:
    site: Site = request.app.state.site
    return site


def friends_url(request: HTTPConnection) -> str | None:
    """The room's address for other people, if it has one."""
    site = site_of(request)
    if not (site.public_url or _at_the_rooms_computer(request)):
        return str(request.base_url).rstrip("/")
    choices = address_choices(request)
    chosen = [url for url in choices if urlsplit(url).netloc == request.cookies.get(ADDRESS_COOKIE)]
    return site.public_url or next(iter(chosen or choices), site.lan_url)


def link_to(request: HTTPConnection, path: str) -> str:
    """For other people if the room has an address for them, and else for this browser."""
    return (friends_url(request) or str(request.base_url).rstrip("/")) + path


def within_room(url: str) -> str:
    """The path and query of an address, in a form that cannot lead to another site."""
    with contextlib.suppress(ValueError):
        parts = urlsplit(url)
        return "/" + parts.path.lstrip("/\\") + (f"?{parts.query}" if parts.query else "")
    return "/"


def address_choices(request: HTTPConnection) -> dict[str, network.Address]:
    """A browser elsewhere has no choice to make: it has found an address that works."""
    site = site_of(request)
    return site.networks() if _at_the_rooms_computer(request) and not site.public_url else {}


def _at_the_rooms_computer(request: HTTPConnection) -> bool:
    host = request.url.hostname or "localhost"
    return is_loopback(host) or host in addresses.EVERYWHERE


def cookie_name(room: Room) -> str:
    # Cookies ignore ports, so two rooms on one machine need two names.
    return f"chiplead_{room.store.room_id}"


def _newcomer_cookie(room: Room) -> str:
    return f"{cookie_name(room)}_new"


def set_cookie(request: HTTPConnection, response: Response, name: str, value: str) -> None:
    secure = (
        request.url.scheme == "https"
        or request.headers.get("origin", "").startswith("https:")
        or site_of(request).public_url == f"https://{request.url.netloc}"
    )
    response.set_cookie(name, value, max_age=_COOKIE_SECONDS, httponly=True, samesite="lax", secure=secure)


def set_token(request: HTTPConnection, response: Response, token: str) -> None:
    room = room_of(request)
    if newcomer_token(request):
        response.delete_cookie(_newcomer_cookie(room))
    set_cookie(request, response, cookie_name(room), token)


def newcomer_token(request: HTTPConnection) -> str:
    """What this browser was given to become a player with, or empty."""
    return request.cookies.get(_newcomer_cookie(room_of(request)), "")


def token_of(request: HTTPConnection) -> str:
    """What the caller shows, which may be nobody's, or empty."""
    if (bearer := _bearer(request)) is not None:
        return bearer
    # The answer to a first form can be lost, and the newcomer's token is then the player's only one.
    return request.cookies.get(cookie_name(room_of(request))) or newcomer_token(request)


def _bearer(request: HTTPConnection) -> str | None:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    # Any other scheme is meant for a proxy in front of the room.
    return token.strip() if scheme.lower() == "bearer" else None


def is_from_player(request: HTTPConnection) -> bool:
    """Where the route has not looked the caller up, a player's cookie is taken at its word."""
    return bool(getattr(request.state, "player", cookie_name(room_of(request)) in request.cookies))


def keep_cookie(request: HTTPConnection, response: Response) -> None:
    """With each page a player's cookie starts its time afresh, and anyone else gets a newcomer's token.

    That token comes with the form, so two taps on it are one person's. It has a cookie of its own,
    because a request without a cookie may still come from a player whose browser left it out.
    """
    if _bearer(request) is not None:
        return
    token, newcomer = token_of(request), _newcomer_cookie(room_of(request))
    # An answer to a script could arrive late, and undo a cookie that was set meanwhile.
    whole_page = "text/html" in request.headers.get("accept", "")
    if not token:
        set_cookie(request, response, newcomer, new_token())
    elif whole_page and hasattr(request.state, "player"):
        if request.state.player:
            set_token(request, response, token)
        else:
            set_cookie(request, response, newcomer, new_token())


def address_of(scope: Scope) -> str:
    """An IPv6 caller has a whole network of addresses, which counts as one."""
    host: str = scope["client"][0] if scope.get("client") else ""
    if ":" in host and "." not in host:
        with contextlib.suppress(ValueError):
            return str(ipaddress.ip_network(f"{host.partition('%')[0]}/64", strict=False))
    return host


async def visitor(request: HTTPConnection) -> str | None:
    """The calling player's id, or None for a watcher. Each call counts against their rate."""
    room, token = room_of(request), token_of(request)
    player = request.state.player = await room.players.identify(token) if token else None
    if player:
        room.buckets.take(limits.PLAYER_REQUESTS, player)
        room.attendance.hear(player)
        return player
    room.buckets.take(limits.STRANGER_REQUESTS, address_of(request.scope))
    if _bearer(request) is not None:
        raise Unidentified(msg("this room does not know that token"))
    own_token = request.cookies.get(cookie_name(room))
    request.state.dropped = bool(own_token and await room.players.was_dropped(own_token))
    return None


def is_dropped(request: HTTPConnection) -> bool:
    """Whether `visitor` has found that this browser was a player's, until another device dropped it."""
    return getattr(request.state, "dropped", False)


async def _caller(
    request: HTTPConnection, _: Annotated[object, Depends(HTTPBearer(auto_error=False))]
) -> str:
    if player := await visitor(request):
        return player
    raise Unidentified(msg("say who you are first: this needs a player's token"))


async def _table(request: HTTPConnection, table_id: str) -> LiveTable:
    return await room_of(request).tables.get(table_id)


async def _tournament(request: HTTPConnection, tournament_id: str) -> LiveTournament:
    return await room_of(request).tournaments.get(tournament_id)


Visitor = Annotated[str | None, Depends(visitor)]


async def _ration_questions(request: HTTPConnection, player: Visitor) -> AsyncIterator[None]:
    room, caller = room_of(request), player or address_of(request.scope)
    room.buckets.take(limits.QUESTIONS, caller)
    with room.holdings.one_more(
        ("questions", caller),
        limits.QUESTIONS_AT_ONCE,
        msg("the limit is {most} questions waiting for an answer"),
    ):
        yield


# For the routes that set the odds or the coach to work.
RATIONED = [Depends(_ration_questions)]
Caller = Annotated[str, Depends(_caller)]
AtTable = Annotated[LiveTable, Depends(_table)]
InTournament = Annotated[LiveTournament, Depends(_tournament)]


def counted_as_socket(request: HTTPConnection, player: str | None) -> contextlib.AbstractContextManager[None]:
    """For as long as a socket, or a poll that stands in for one, is open."""
    return room_of(request).holdings.one_more_socket(player, address_of(request.scope))
