"""The pages that follow a tournament. They hear of it at most once a second, and only if it has changed."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Iterator
from typing import TypeAlias

from chiplead.room.tournaments.progress import Progress
from chiplead.store.errors import StorageDown

_SECONDS = 1
# Tables get a turn after so many pages have been told.
_PAGES_AT_A_STRETCH = 5
# Phones are sent to their tables at this rate, or a hall's would hold up the first to arrive.
PHONES_A_SECOND = 60

# It says whether the page will now go to a table.
Tell: TypeAlias = Callable[[Progress], bool]


class Audience:
    def __init__(self, look: Callable[[], Awaitable[Progress]]) -> None:
        self._look = look
        self._pages: dict[Tell, None] = {}
        self._news = asyncio.Event()
        self._telling: asyncio.Task[None] | None = None

    def __bool__(self) -> bool:
        return bool(self._pages)

    @contextlib.contextmanager
    def joined_by(self, tell: Tell) -> Iterator[None]:
        self._pages[tell] = None
        if not self._telling or self._telling.done():
            self._telling = asyncio.create_task(self._keep_telling())
        try:
            yield
        finally:
            del self._pages[tell]
            if not self._pages and self._telling:
                self._telling.cancel()
                self._telling = None

    def hurry(self) -> None:
        """Look as soon as a second has passed since the last news."""
        self._news.set()

    async def _keep_telling(self) -> None:
        told = None
        while True:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._news.wait(), _SECONDS)
            self._news.clear()
            with contextlib.suppress(StorageDown):
                if (progress := await self._look()) is not told:
                    told = progress
                    await self._tell_all(progress)
                    await asyncio.sleep(_SECONDS)
                    self.hurry()

    async def _tell_all(self, progress: Progress) -> None:
        for count, tell in enumerate(list(self._pages), 1):
            if tell(progress):
                await asyncio.sleep(1 / PHONES_A_SECOND)
            elif count % _PAGES_AT_A_STRETCH == 0:
                await asyncio.sleep(0.001)
