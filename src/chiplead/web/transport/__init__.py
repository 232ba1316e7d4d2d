"""The server, its sockets and guards, its addresses, and what every request needs."""
