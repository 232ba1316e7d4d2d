"""Chiplead: a play-money card room for Blackjack and Red Dog."""

from importlib import import_module

TYPE_CHECKING = False  # typing is slow to load
if TYPE_CHECKING:
    from chiplead.blackjack.rules import BlackjackRules
    from chiplead.core.errors import ChipleadError, IllegalAction, InvalidInput
    from chiplead.core.round import Round
    from chiplead.red_dog.rules import RedDogRules
    from chiplead.rounds import new_round

__all__ = [
    "BlackjackRules",
    "ChipleadError",
    "IllegalAction",
    "InvalidInput",
    "RedDogRules",
    "Round",
    "new_round",
]

_HOMES = {
    "BlackjackRules": "blackjack.rules",
    "ChipleadError": "core.errors",
    "IllegalAction": "core.errors",
    "InvalidInput": "core.errors",
    "RedDogRules": "red_dog.rules",
    "Round": "core.round",
    "new_round": "rounds",
}


def __getattr__(name: str) -> object:
    """The names load when they are first used, so that the command takes charge of Ctrl-C before them."""
    if name not in _HOMES:
        raise AttributeError(f"module 'chiplead' has no attribute {name!r}")
    return getattr(import_module(f"chiplead.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
