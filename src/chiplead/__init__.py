"""Chiplead: a play-money card room for Blackjack and Red Dog."""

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
