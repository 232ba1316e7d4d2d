"""Who is who. There are no accounts: a player is a name, and a secret token on each device.

A link lets another device or player in. Of tokens and of links' keys, only hashes are kept.
"""

import base64
import hashlib
import hmac
import re
import secrets

from cachetools import LRUCache

from chiplead.room import limits
from chiplead.room.dropped import Dropped
from chiplead.room.errors import Unidentified, Unknown
from chiplead.room.names import DEFAULT_NAME, clean_name, new_id
from chiplead.room.services import Services
from chiplead.room.table.person import Person
from chiplead.store.errors import Conflict
from chiplead.store.links import Link
from chiplead.store.players import NOBODY, Device
from chiplead.text import msg

_TOKENS_KEPT = 20_000
_TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")

SPENT = msg("that link has been used, replaced or has expired, or is for another room")


def new_token() -> str:
    return secrets.token_urlsafe(32)


def token_from(secret: str, idempotency_key: str) -> str:
    """Two taps on one form make the same token, which nobody can work out without both parts."""
    digest = hmac.digest(secret.encode(), idempotency_key.encode(), "sha256")
    return base64.urlsafe_b64encode(digest).decode().rstrip("=")


def is_token(text: str) -> bool:
    return bool(_TOKEN.fullmatch(text))


def hashed(token: str) -> str:
    """Tokens are long and random, so a fast hash is enough."""
    return hashlib.sha256(token.encode("utf-8", "replace")).hexdigest()


class Players:
    def __init__(self, services: Services) -> None:
        self._store, self._clock = services.store.players, services.clock
        self._known: LRUCache[str, str] = LRUCache(_TOKENS_KEPT)  # players by their token's hash
        self.dropped = Dropped(services, forget=lambda device: self._known.pop(device, None))

    async def add(self, name: str, token: str, *, program: bool = False, kind: str = "program") -> str:
        """The id of the new player with this token. Adding them twice at once makes one."""
        player, device = new_id(), Device(hashed(token), kind, self._clock.now())
        try:
            await self._store.add(player, clean_name(name), device, program=program)
        except Conflict:
            if not (earlier := await self.identify(token)):
                raise Unidentified(msg("this device has been dropped; try again")) from None
            return earlier
        return player

    async def identify(self, token: str) -> str | None:
        await self.dropped.catch_up()
        device = hashed(token)
        if player := self._known.get(device):
            return player
        player, lasting = await self._store.holder_of(device)
        if not player or device in self.dropped:  # which it may have been during the read
            return None
        if lasting:  # Anyone else may be pruned at any moment.
            self._known[device] = player
        return player

    async def was_dropped(self, token: str) -> bool:
        return await self._store.with_token(hashed(token)) == NOBODY

    async def own_name(self, player: str | None) -> str:
        """Empty if they have given none, so that a form asks for one in its own language."""
        name = (await self.person(player)).name if player else ""
        return "" if name == DEFAULT_NAME else name

    async def person(self, player: str) -> Person:
        if not (row := await self._store.get(player)):
            raise Unidentified(msg("this room no longer knows that player"))
        return Person(player, row.name, row.program)

    async def rename(self, player: str, name: str) -> None:
        await self._store.rename(player, clean_name(name))


def new_link(
    player: str,
    token: str,
    idempotency_key: str,
    now: float,
    *,
    for_recovery: bool,
    tournament_id: str | None = None,
    entrant_id: str | None = None,
) -> tuple[str, Link]:
    """With its key, which the same device's token and the same idempotency key always make again."""
    key = token_from(token, f"{for_recovery} {tournament_id} {entrant_id} {idempotency_key}")
    expires = None if for_recovery else now + 60 * limits.LINK_MINUTES
    return key, Link(hashed(key), player, expires, None, tournament_id, entrant_id)


async def find_link(
    services: Services, key: str, player: str | None, tournament_id: str | None = None
) -> Link:
    """A link is found only where it belongs, and once it is used, only by the player who used it."""
    link = await services.store.links.get(hashed(key), services.clock.now())
    if link is None or link.tournament_id != tournament_id or link.used_by not in (None, player):
        raise Unknown(
            msg(
                "that link has been used, replaced or has expired, or is for another room; ask the host for "
                "a new one"
            )
            if tournament_id
            else SPENT
        )
    return link
