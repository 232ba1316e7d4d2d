"""Chiplead: a play-money card room for Blackjack and Red Dog."""

from chiplead.blackjack.rules import BlackjackRules
from chiplead.core.errors import ChipleadError, IllegalAction, InvalidInput
from chiplead.red_dog.rules import RedDogRules

__all__ = ["BlackjackRules", "ChipleadError", "IllegalAction", "InvalidInput", "RedDogRules"]
