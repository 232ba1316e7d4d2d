"""JSON for views, events and records."""

from functools import lru_cache
from typing import Any

from msgspec.json import Encoder
from msgspec.json import decode as loads

from chiplead.core.chips import to_number

__all__ = ["dumps", "loads", "to_json"]


@lru_cache(maxsize=4096, typed=True)
def _plain(value: Any) -> str | float:
    """A card as text, or one of NumPy's numbers as Python's."""
    return str(value) if isinstance(value, str) else to_number(value)


# Structs and dataclasses become objects, and chips numbers. The same few amounts come up again and again.
to_json = Encoder(enc_hook=_plain, decimal_format=lru_cache(maxsize=4096)(to_number)).encode


def dumps(value: object) -> str:
    return to_json(value).decode()
