"""The club's pages: the lobby, leagues, and a player's record and devices."""
