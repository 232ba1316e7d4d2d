"""Someone looking at a table."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True, eq=False)
class Watcher:
    player: str | None
    tell: Callable[[bytes], None]  # takes JSON, and never waits
