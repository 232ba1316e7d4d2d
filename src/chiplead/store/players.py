"""Players, and the devices that speak for them."""

from typing import Any

from sqlalchemy import bindparam, insert, select, update

from chiplead.store.reader import Reader
from chiplead.store.schema import devices, players
from chiplead.store.writer import Writer

_ADD_PLAYER, _ADD_DEVICE = insert(players), insert(devices)
_RENAME = update(players).where(players.c.id == bindparam("key"))


class PlayerStore:
    def __init__(self, reader: Reader, writer: Writer) -> None:
        self._reader, self._writer = reader, writer

    async def add(self, player_id: str, name: str, token_hash: str, *, program: bool) -> None:
        """Raises Conflict if the token is taken."""
        await self._writer.write(
            [
                (_ADD_PLAYER, {"id": player_id, "name": name, "program": program}),
                (_ADD_DEVICE, {"token_hash": token_hash, "player_id": player_id}),
            ]
        )

    async def rename(self, player_id: str, name: str) -> None:
        await self._writer.write([(_RENAME, {"key": player_id, "name": name})])

    async def with_token(self, token_hash: str) -> str | None:
        return await self._reader.text(select(devices.c.player_id).where(devices.c.token_hash == token_hash))

    async def get(self, player_id: str) -> Any:
        """Their `name`, and whether they are a `program`."""
        query = select(players.c.name, players.c.program).where(players.c.id == player_id)
        return (await self._reader.rows(query))[0]
