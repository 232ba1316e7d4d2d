"""All that the room needs to know of a game."""

from collections.abc import Mapping

from msgspec import Struct

from chiplead.core.round import Round
from chiplead.core.rules import Rules


class Game(Struct, frozen=True):
    """Its rules carry its name; its round brings its verbs, its events and their pace, and its view."""

    title: str
    seats: int
    rules: type[Rules]
    round: type[Round]
    presets: Mapping[str, Rules]

    @property
    def name(self) -> str:
        return self.rules.game
