"""Devices that were dropped lately, here or on another server, and the sockets that must close for it."""

import asyncio
import contextlib
from collections.abc import Callable, Iterable, Iterator

from cachetools import LRUCache

from chiplead.room.clock import Timer
from chiplead.room.listeners import Listeners
from chiplead.room.services import Services
from chiplead.text import msg

_SECONDS_BETWEEN_LOOKS = 2
# A drop is dated by its own server's clock, and before it is stored.
_SECONDS_OF_OVERLAP = 300
_MOST_KEPT = 20_000


class Dropped:
    """A device is known here by its token's hash."""

    def __init__(self, services: Services, forget: Callable[[str], object]) -> None:
        self._services, self._forget = services, forget
        self._lately: LRUCache[str, None] = LRUCache(_MOST_KEPT)
        self._watchers = Listeners[None]()
        self._tried_at = self._known_until = services.clock.read()
        self._looking = asyncio.Lock()
        self._next_look: Timer | None = None

    def __contains__(self, device: str) -> bool:
        return device in self._lately

    def note(self, devices: Iterable[str]) -> None:
        for device in devices:
            if device not in self:
                self._lately[device] = None
                self._forget(device)
                self._watchers.tell(device, None)

    async def catch_up(self) -> None:
        """With other servers: one read now and then, which serves every caller."""
        services = self._services
        if not (services.store.shared and self._look_is_due()):
            return
        async with self._looking:
            if not self._look_is_due():
                return
            now = services.clock.now()
            with services.retried(
                msg("The room cannot learn which devices were dropped. The house keeps trying.")
            ):
                since = min(now, self._known_until) - _SECONDS_OF_OVERLAP
                self.note(await services.store.players.dropped_since(since))
                self._known_until = now
            self._tried_at = services.clock.now()

    @contextlib.contextmanager
    def watching(self, device: str, on_drop: Callable[[], None]) -> Iterator[None]:
        if device in self:
            on_drop()
        if self._services.store.shared and not self._next_look:
            self._keep_looking()
        try:
            with self._watchers.joined_by(device, lambda _: on_drop()):
                yield
        finally:
            if self._next_look and not self._watchers.keys():
                self._next_look.cancel()
                self._next_look = None

    def _look_is_due(self) -> bool:
        return not 0 <= self._services.clock.now() - self._tried_at < _SECONDS_BETWEEN_LOOKS

    def _keep_looking(self) -> None:
        """Polls for dropped devices while sockets are open, since those send no requests."""
        if not self._looking.locked():
            self._services.spawn(self.catch_up())
        self._next_look = self._services.clock.later(_SECONDS_BETWEEN_LOOKS / 2, self._keep_looking)
