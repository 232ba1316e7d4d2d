"""Someone looking at a table."""

import asyncio
from collections import deque

# A reader this far behind loses its oldest messages. Each holds the whole view, so it can catch up from any.
_BACKLOG = 32


class Watcher:
    def __init__(self, player: str | None) -> None:
        self.player = player
        self._messages: deque[str] = deque(maxlen=_BACKLOG)
        self._arrived = asyncio.Event()

    def tell(self, message: str) -> None:
        self._messages.append(message)
        self._arrived.set()

    async def next_message(self) -> str:
        while not self._messages:
            self._arrived.clear()
            await self._arrived.wait()
        return self._messages.popleft()
