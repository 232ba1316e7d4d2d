"""Who is who. There are no accounts: a player is a name and a secret token."""

import hashlib
import re
import secrets

from cachetools import LRUCache

from chiplead.room.names import clean_name, new_id
from chiplead.store.errors import Conflict
from chiplead.store.store import Store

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
    def __init__(self, store: Store) -> None:
        self._store = store
        self._known: LRUCache[str, str] = LRUCache(_TOKENS_KEPT)  # players by their token's hash

    async def add(self, name: str, token: str) -> str:
        """The id of the new player with this token. Adding them twice at once makes one."""
        player = new_id()
        try:
            await self._store.add_player(player, clean_name(name), hashed(token))
        except Conflict:
            player = await self._store.player_id(hashed(token)) or player
        self._known[hashed(token)] = player
        return player

    async def identify(self, token: str) -> str | None:
        key = hashed(token)
        player = self._known.get(key) or await self._store.player_id(key)
        if player:
            self._known[key] = player
        return player

    async def name(self, player: str | None) -> str:
        return (player and await self._store.player_name(player)) or ""

    async def rename(self, player: str, name: str) -> None:
        await self._store.rename_player(player, clean_name(name))
