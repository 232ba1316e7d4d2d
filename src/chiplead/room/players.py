"""Who is who. There are no accounts: a player is a name and a secret token."""

import hashlib
import re
import secrets

from cachetools import LRUCache

from chiplead.room.house import House
from chiplead.room.names import clean_name, new_id
from chiplead.room.person import Person
from chiplead.store.errors import Conflict

_TOKENS_KEPT = 20_000
_TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")


def new_token() -> str:
    return secrets.token_urlsafe(32)


def is_token(text: str) -> bool:
    return bool(_TOKEN.fullmatch(text))


def hashed(token: str) -> str:
    """Tokens are long and random, so a fast hash is enough."""
    return hashlib.sha256(token.encode("utf-8", "replace")).hexdigest()


class Players:
    def __init__(self, house: House) -> None:
        self._store = house.store.players
        self._known: LRUCache[str, str] = LRUCache(_TOKENS_KEPT)  # players by their token's hash

    async def add(self, name: str, token: str, *, program: bool = False) -> str:
        """The id of the new player with this token. Adding them twice at once makes one."""
        player = new_id()
        try:
            await self._store.add(player, clean_name(name), hashed(token), program=program)
        except Conflict:
            player = await self._store.with_token(hashed(token)) or player
        self._known[hashed(token)] = player
        return player

    async def identify(self, token: str) -> str | None:
        key = hashed(token)
        player = self._known.get(key) or await self._store.with_token(key)
        if player:
            self._known[key] = player
        return player

    async def name(self, player: str | None) -> str:
        return (await self.person(player)).name if player else ""

    async def person(self, player: str) -> Person:
        row = await self._store.get(player)
        return Person(player, row.name, row.program)

    async def rename(self, player: str, name: str) -> None:
        await self._store.rename(player, clean_name(name))
