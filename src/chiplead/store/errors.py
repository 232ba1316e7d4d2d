"""The ways in which storing can fail."""

from chiplead.core.errors import InvalidInput

UNREACHABLE = "the room cannot reach its database just now"


class StorageDown(Exception):
    """The database cannot be read or written just now."""

    def __init__(self, cause: str = UNREACHABLE) -> None:
        super().__init__(cause)


class Conflict(Exception):
    """Someone else stored that step first."""


class UnusableDatabase(InvalidInput):
    """This database cannot hold the room. The message says why."""
