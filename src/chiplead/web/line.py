"""One WebSocket connection. Reading is uvicorn's; writing is direct, and never waits for the other end."""

import struct
from functools import lru_cache
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import CloseCode, Frame

from chiplead.room import limits
from chiplead.room.errors import TooFast
from chiplead.web.gathering import Gathering

_TEXT_FRAME = 0x81


class Line(WebSocketsSansIOProtocol):
    """The application finds it in `scope["state"]["line"]`."""

    def __init__(self, gathering: Gathering, *, app_state: dict[str, Any], **others: Any) -> None:
        super().__init__(app_state=app_state | {"line": self}, **others)
        self._bytes = limits.Bucket(limits.SOCKET_BYTES)
        self._gathering, self._unread = gathering, b""
        self._spoke = self._stalled = False
        self._held: bytes | None = None

    def tell(self, text: bytes) -> None:
        """A reader that has stalled gets only the last message: each holds the whole view."""
        if self._stalled:
            self._held = text
        elif not (self.close_sent or self.transport.is_closing()):
            self.transport.write(_header(len(text)) + text)

    def pause_writing(self) -> None:
        self._stalled = True

    def resume_writing(self) -> None:
        held, self._held, self._stalled = self._held, None, False
        if held:
            self.tell(held)

    def handle_text(self, event: Frame) -> None:
        """The bucket bounds what can queue, which spares pausing the socket at each message."""
        self._spoke = True
        if event.fin and not self.close_sent:
            self.queue.put_nowait({"type": "websocket.receive", "bytes": bytes(event.data)})
        else:
            super().handle_text(event)

    def send_keepalive_ping(self) -> None:
        """Only a silent line needs asking whether it is there."""
        if self._spoke:
            self._spoke = False
            self.schedule_ping()
        else:
            super().send_keepalive_ping()

    def data_received(self, data: bytes) -> None:
        self._unread += data
        if self.handshake_complete and len(self._unread) < limits.LONGEST_MESSAGE:
            self._gathering.join(self._read)
        else:
            self._read()

    def eof_received(self) -> None:
        self._read()

    def _read(self) -> None:
        data, self._unread = self._unread, b""
        if not data or self.transport.is_closing():
            return
        # Reading a flood of tiny frames would hold up the room before the application saw the first.
        try:
            self._bytes.take(len(data))
        except TooFast:
            if self.handshake_complete and not self.close_sent:
                self.conn.fail(CloseCode.MESSAGE_TOO_BIG, "too much data")
                self.transport.write(b"".join(self.conn.data_to_send()))
                self.close_sent = True
            self.transport.close()
        else:
            super().data_received(data)


@lru_cache(maxsize=16_384)
def _header(size: int) -> bytes:
    if size < 126:
        return struct.pack("!BB", _TEXT_FRAME, size)
    return (
        struct.pack("!BBH", _TEXT_FRAME, 126, size)
        if size < 2**16
        else struct.pack("!BBQ", _TEXT_FRAME, 127, size)
    )
