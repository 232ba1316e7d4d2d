"""JSON for views, events and records."""

from functools import lru_cache, partial

import orjson

from chiplead.core.chips import to_number

# Dataclasses become objects, and chips become numbers. The same few amounts come up again and again.
to_json = partial(orjson.dumps, default=lru_cache(maxsize=4096)(to_number))


def dumps(value: object) -> str:
    return to_json(value).decode()
