"""Reading the database, off the event loop."""

import asyncio
from collections.abc import Sequence
from typing import Any

import msgspec
from sqlalchemy import Engine, Executable
from sqlalchemy.exc import SQLAlchemyError

from chiplead.store.failures import Failures

_JSON_COLUMNS = ("state", "record", "verdicts")


def _check_json(rows: Sequence[Any]) -> None:
    """SQLite notices no damage inside a text."""
    for row in rows:
        for column, value in zip(row._fields, row, strict=True):
            if column in _JSON_COLUMNS:
                msgspec.json.decode(value or "", type=msgspec.Raw)


class Reader:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self.failures = Failures("read")

    def fetch(self, query: Executable) -> Sequence[Any]:
        """This one blocks."""
        try:
            with self._engine.connect() as connection:
                rows = connection.execute(query).all()
            _check_json(rows)
        except (SQLAlchemyError, msgspec.DecodeError) as error:
            raise self.failures.note(error) from None
        self.failures.clear()
        return rows

    async def rows(self, query: Executable) -> Sequence[Any]:
        return await asyncio.to_thread(self.fetch, query)

    async def column(self, query: Executable) -> list[Any]:
        return [row[0] for row in await self.rows(query)]

    async def text(self, query: Executable) -> str | None:
        return next(iter(await self.column(query)), None)

    async def number(self, query: Executable) -> int:
        return int((await self.column(query))[0])
