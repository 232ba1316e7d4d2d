"""Changed copies of frozen data, which every action makes several of."""

from typing import TypeVar

T = TypeVar("T")


def replace(data: T, **changes: object) -> T:
    """As `dataclasses.replace` but five times as fast, for plain classes with no slots and no checks."""
    changed = object.__new__(type(data))
    vars(changed).update(vars(data), **changes)
    return changed
