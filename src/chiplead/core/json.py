"""JSON for views, events and records."""

import orjson

from chiplead.core.chips import to_number


def dumps(value: object) -> str:
    """Compact JSON. Dataclasses become objects, and chips become numbers."""
    return orjson.dumps(value, default=to_number).decode()
