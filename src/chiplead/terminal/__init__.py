"""The games in a terminal, with no server."""
