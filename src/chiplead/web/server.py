"""Running the application on a socket."""

import asyncio
import contextlib
import gc
import logging
import os
import signal
import socket
import sys
from collections.abc import Callable
from functools import partial
from types import FrameType

import uvicorn

from chiplead.room import limits
from chiplead.room.room import Room
from chiplead.web.app import create_app
from chiplead.web.gathering import Gathering
from chiplead.web.line import Line
from chiplead.web.site import Site

_OPEN_FILES = 65_536
_TICKS_BETWEEN_LOOKS, _GROWTH = 30, 1.5


class Server(uvicorn.Server):
    def __init__(self, room: Room, site: Site, on_open: Callable[[], None]) -> None:
        config = uvicorn.Config(
            create_app(room, site),
            # On Windows, asyncio's own loops stop listening after one failed accept, or hold too few sockets.
            loop="winloop:new_event_loop" if sys.platform == "win32" else "auto",
            ws=partial(Line, Gathering()),  # type: ignore[arg-type]
            # Twice this is still within the 60 s that nginx lets a socket be quiet.
            ws_ping_interval=25,
            ws_max_size=limits.LONGEST_MESSAGE,
            # Compression costs each socket several times its other memory.
            ws_per_message_deflate=False,
            # Without a proxy, a caller could claim any address.
            proxy_headers=bool(site.public_url),
            log_level="warning",
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        logging.getLogger("uvicorn.error").addFilter(_is_not_a_cancellation)
        self._on_open = on_open
        self._blocks_in_use = sys.getallocatedblocks()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_open()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        if self.should_exit and sig == signal.SIGINT:
            os._exit(130)  # a second Ctrl-C; all that was answered is stored
        super().handle_exit(sig, frame)

    async def on_tick(self, counter: int) -> bool:
        """Only a full collection frees closed sockets, and it stops every table: so it waits for growth."""
        if counter % _TICKS_BETWEEN_LOOKS == 0 and sys.getallocatedblocks() > _GROWTH * self._blocks_in_use:
            gc.collect()
            self._blocks_in_use = sys.getallocatedblocks()
        return await super().on_tick(counter)


def _is_not_a_cancellation(record: logging.LogRecord) -> bool:
    """Closing the room cancels the requests that still wait, which is no fault."""
    return not (record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError))


def make_room_for_a_crowd() -> None:
    """For a process that is the room's alone."""
    gc.freeze()
    gc.set_threshold(700, 0, 10**9)  # the Server decides on full collections
    # The writer gives up the interpreter at every row, and would wait 5 ms each time to get it back.
    sys.setswitchinterval(0.0005)
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(OSError, ValueError):
            wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
