"""Watch a table until the room pings: that is what keeps a quiet socket open through a proxy."""

import socket
import sys

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

PROXY_SECONDS = 60

address = parse_uri(sys.argv[1])
protocol, heard = ClientProtocol(address), set()
protocol.send_request(protocol.connect())
with socket.create_connection((address.host, address.port), PROXY_SECONDS) as line:
    line.sendall(b"".join(protocol.data_to_send()))
    while not heard >= {Opcode.TEXT, Opcode.PING}:
        data = line.recv(65_536)
        assert data, "the room closed the socket"
        protocol.receive_data(data)
        heard |= {event.opcode for event in protocol.events_received() if isinstance(event, Frame)}
