"""What people and tables are called."""

import hashlib
import re
import secrets
import unicodedata
from collections.abc import Container, Iterable
from itertools import count

from chiplead.core.errors import InvalidInput

LONGEST_NAME = 64

# These would reverse the text that follows a name.
_DIRECTION_MARKS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])
_ID = re.compile(r"[0-9a-f]{24}")


def new_id() -> str:
    return secrets.token_hex(12)


def id_from(*parts: object) -> str:
    """The same parts give the same id. It is as hard to guess as they are."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:24]


def is_id(text: str) -> bool:
    return bool(_ID.fullmatch(text))


def clean_name(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).translate(_DIRECTION_MARKS).split())
    kinds = {unicodedata.category(char) for char in name}
    if kinds <= {"Cf", "Zs"}:
        raise InvalidInput("a name cannot be empty")
    if len(name) > LONGEST_NAME:
        raise InvalidInput(f"a name may be {LONGEST_NAME} characters at most")
    if kinds & {"Cc", "Cs"}:
        raise InvalidInput("a name cannot hold control characters")
    return name


def set_apart(name: str, others: Iterable[str]) -> str:
    """The name, numbered if someone else has it."""
    return _first_free(name, {other.casefold() for other in others})


def set_all_apart(names: Iterable[str]) -> list[str]:
    taken: dict[str, str] = {}
    for name in names:
        free = _first_free(name, taken)
        taken[free.casefold()] = free
    return list(taken.values())


def _first_free(name: str, taken: Container[str]) -> str:
    names = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(each for each in names if each.casefold() not in taken)
