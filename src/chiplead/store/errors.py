"""The ways in which storing can fail."""

from chiplead.core.errors import InvalidInput


class StorageDown(Exception):
    """The database cannot be read or written just now."""


class Conflict(Exception):
    """Someone else stored that step first."""


class UnusableDatabase(InvalidInput):
    """This database cannot hold the room. The message says why."""
