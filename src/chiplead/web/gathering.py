"""In a crowd, sockets are heard together: work done back to back is faster, and shares one commit."""

import asyncio
import time
from collections.abc import Callable

_SECONDS = 0.04
# So many sockets that speak within this time make a crowd.
_CROWD, _WITHIN_SECONDS = 24, 0.25


class Gathering:
    def __init__(self) -> None:
        self._waiting: dict[Callable[[], None], None] = {}
        self._speakers: set[int] = set()
        self._counting_until = 0.0
        self._crowded_until = 0.0

    def join(self, hear: Callable[[], None]) -> None:
        """Call `hear` now, or in a crowd with the next batch. One socket alone never makes a crowd."""
        if not self._waiting:
            self._count(hear)
            if time.monotonic() > self._crowded_until:
                hear()
                return
            asyncio.get_running_loop().call_later(_SECONDS, self._hear_all)
        self._waiting[hear] = None

    def _count(self, *speakers: Callable[[], None]) -> None:
        now = time.monotonic()
        if now > self._counting_until:
            self._speakers, self._counting_until = set(), now + _WITHIN_SECONDS
        self._speakers.update(map(hash, speakers))
        if len(self._speakers) >= _CROWD:
            self._crowded_until = self._counting_until + _WITHIN_SECONDS

    def _hear_all(self) -> None:
        waiting, self._waiting = self._waiting, {}
        self._count(*waiting)
        loop = asyncio.get_running_loop()
        for hear in waiting:
            loop.call_soon(hear)  # so that one's failure is not the others'
