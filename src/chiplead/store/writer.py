"""The one connection that writes. Whatever arrives during a commit shares the next one."""

import asyncio
import logging
import time
from collections import defaultdict, deque
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeAlias

from sqlalchemy import Engine, Executable
from sqlalchemy.exc import IntegrityError

from chiplead.store.errors import Conflict, StorageDown

# Statements that are stored together or not at all. Their order must not matter.
Batch: TypeAlias = list[tuple[Executable, dict[str, Any]]]

_DEADLOCK = "40P01"
_CROWD, _GATHER_SECONDS = 24, 0.025

logger = logging.getLogger(__name__)


def _place(batch: Batch) -> str:
    return str(batch[0][1].get("place_id", ""))


class Writer:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._thread = ThreadPoolExecutor(1, "writer")
        self._queue: list[tuple[Batch, asyncio.Future[None]]] = []
        self._latest: deque[tuple[float, str]] = deque(maxlen=_CROWD)
        self._draining: asyncio.Task[None] | None = None

    async def write(self, batch: Batch) -> None:
        """Return once the batch is on disk."""
        stored = asyncio.get_running_loop().create_future()
        self._queue.append((batch, stored))
        self._latest.append((time.monotonic(), _place(batch)))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        await stored

    def close(self) -> None:
        self._thread.shutdown()

    def _crowded(self) -> bool:
        """Whether many tables are writing. A commit costs more than an action, so then they share fewer."""
        recent = {place for at, place in self._latest if at > time.monotonic() - 10 * _GATHER_SECONDS}
        return len(recent) > _CROWD // 2

    async def _drain(self) -> None:
        while self._queue:
            if self._crowded():
                await asyncio.sleep(_GATHER_SECONDS)
            group, self._queue = self._queue, []
            batches = [batch for batch, _ in group]
            errors = await asyncio.get_running_loop().run_in_executor(self._thread, self._commit, batches)
            for (_, stored), error in zip(group, errors, strict=True):
                if stored.cancelled():
                    continue
                if error:
                    stored.set_exception(error)
                else:
                    stored.set_result(None)

    def _commit(self, batches: list[Batch]) -> list[Exception | None]:
        rows = defaultdict(list)
        # Servers that take their locks in one order cannot deadlock.
        for batch in sorted(batches, key=_place):
            for statement, values in batch:
                rows[statement].append(values)
        try:
            with self._engine.begin() as connection:
                for statement, many in rows.items():
                    connection.execute(statement, many)
        except Exception as error:
            cause = getattr(error, "orig", None)
            if isinstance(error, IntegrityError) or getattr(cause, "sqlstate", None) == _DEADLOCK:
                # One loser must not take the rest of its group with it.
                return [Conflict()] if len(batches) == 1 else [self._commit([batch])[0] for batch in batches]
            # PostgreSQL's later lines may quote a row, and rows hold secrets.
            logger.error(
                "The database refused a write: %s", str(cause or type(error).__name__).partition("\n")[0]
            )
            return [StorageDown() for _ in batches]
        return [None] * len(batches)
