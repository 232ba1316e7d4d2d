"""A player, as a table or a tournament takes them in."""

from msgspec import Struct


class Person(Struct, frozen=True):
    id: str
    name: str
    program: bool = False  # labelled as a bot, and left out of leagues; in all else a person
