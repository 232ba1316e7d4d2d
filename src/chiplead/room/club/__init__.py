"""The club: the lobby, leagues, playing again, and a player's record."""
