"""Running the application on a socket."""

import socket
from collections.abc import Callable

import uvicorn

from chiplead.room.room import Room
from chiplead.web.app import create_app
from chiplead.web.site import Site


class Server(uvicorn.Server):
    def __init__(self, room: Room, site: Site, on_open: Callable[[], None]) -> None:
        config = uvicorn.Config(
            create_app(room, site),
            ws="websockets-sansio",
            # Compression costs each socket several times its other memory.
            ws_per_message_deflate=False,
            log_level="warning",
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        self._on_open = on_open

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_open()
