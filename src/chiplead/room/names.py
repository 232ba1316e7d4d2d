"""What people and tables are called."""

import hashlib
import re
import secrets
from collections.abc import Container, Iterable
from itertools import count

from chiplead.core.errors import InvalidInput
from chiplead.core.names import LONGEST_UNTIDY, as_read, steers, tidy_name
from chiplead.text import msg, plural

DEFAULT_NAME = "Guest"
LONGEST_NAME = 64
LONGEST_NUMBERED_NAME = LONGEST_NAME + len(" (10000)")

_ID = re.compile(r"[0-9a-f]{24}")


def new_id() -> str:
    return secrets.token_hex(12)


def id_from(*parts: object) -> str:
    """The same parts give the same id. It is as hard to guess as they are."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:24]


def is_id(text: str) -> bool:
    return bool(_ID.fullmatch(text))


def clean_name(name: str, longest: int = LONGEST_NAME) -> str:
    name = name.strip()
    if len(name) <= LONGEST_UNTIDY:
        name = tidy_name(name)
    if not name:
        raise InvalidInput(msg("a name cannot be empty"))
    if len(name) > longest:
        raise InvalidInput(
            plural("a name may be {n} character at most", "a name may be {n} characters at most", longest)
        )
    if any(map(steers, name)):
        raise InvalidInput(msg("a name cannot hold control characters"))
    return name


def set_apart(name: str, others: Iterable[str]) -> str:
    """The name, numbered if someone else has it."""
    return _first_free(name, set(map(as_read, others)))


def set_all_apart(names: Iterable[str]) -> list[str]:
    taken: dict[str, str] = {}
    for name in names:
        free = _first_free(name, taken)
        taken[as_read(free)] = free
    return list(taken.values())


def _first_free(name: str, taken: Container[str]) -> str:
    names = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(each for each in names if as_read(each) not in taken)
