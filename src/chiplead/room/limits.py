"""The room's limits, and the buckets that hold callers to them. The hosting page of the manual lists each."""

import time
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple

from cachetools import LRUCache

from chiplead.room.errors import TooFast
from chiplead.text import Message, msg


class Rate(NamedTuple):
    a_second: float
    at_once: float
    refusal: str


LONGEST_HEAD = 64 * 1024
LONGEST_BODY = 64 * 1024
LONGEST_MESSAGE = 4 * 1024
DEEPEST_JSON = 16
VISITS_A_DAY = 1000
TOURNAMENTS_UNDER_WAY = 50
LISTED_A_HOST = 60
DAYS_LISTED_OPEN = 7
DAYS_LISTED_UNDER_WAY = 1
LEAGUES_A_PLAYER = 50
TOURNAMENTS_A_LEAGUE = 500
DEVICES_A_PLAYER = 20
LINK_MINUTES = 10
SOCKETS_A_PLAYER = 64
STRANGER_SOCKETS = 10_000  # from one address, which may be a whole hall's
WATCHERS_A_TABLE = 1000
QUESTIONS_AT_ONCE = 6
REACTION_SECONDS = 3

PLAYER_REQUESTS = Rate(300, 2000, msg("too many requests; wait a moment and try again"))
ADDRESS_REQUESTS = Rate(3000, 30_000, msg("too many requests from this address; wait a moment and try again"))
STRANGER_REQUESTS = Rate(
    500, 12_000, msg("too many requests without a token from this address; wait a moment and try again")
)
SOCKET_BYTES = Rate(50_000, 50_000, msg("too many bytes; wait a moment and try again"))
WRONG_CODES = Rate(0.2, 60, msg("too many wrong join codes from this address; wait a moment and try again"))
NEW_LINKS = Rate(0.1, 30, msg("too many new links; wait a moment and try again"))
WRONG_LINKS = Rate(0.2, 30, msg("too many wrong links from this address; wait a moment and try again"))
WRONG_PASSWORDS = Rate(
    0.1, 20, msg("too many wrong passwords from this address; wait a moment and try again")
)
QUESTIONS = Rate(2, 120, msg("too many questions for the odds and the coach; wait a moment and try again"))

_CALLERS_KEPT = 50_000


class Bucket:
    __slots__ = ("_left", "_rate", "_since")

    def __init__(self, rate: Rate) -> None:
        self._rate, self._left, self._since = rate, rate.at_once, time.monotonic()

    def take(self, amount: float = 1) -> None:
        now = time.monotonic()
        self._left = min(self._rate.at_once, self._left + (now - self._since) * self._rate.a_second)
        self._since = now
        if self._left < amount:
            raise TooFast(self._rate.refusal)
        self._left -= amount


class Buckets:
    """One for each caller and rate. Those that have been quiet longest are forgotten."""

    def __init__(self) -> None:
        self._buckets: LRUCache[tuple[Rate, Hashable], Bucket] = LRUCache(_CALLERS_KEPT)

    def take(self, rate: Rate, caller: Hashable, amount: float = 1) -> None:
        if (rate, caller) not in self._buckets:
            self._buckets[rate, caller] = Bucket(rate)
        self._buckets[rate, caller].take(amount)


class Holdings:
    """How many of a thing each caller has at this moment."""

    def __init__(self) -> None:
        self._held: Counter[tuple[str, Hashable]] = Counter()

    def one_more_socket(self, player: str | None, address: str) -> AbstractContextManager[None]:
        if player:
            refusal = msg("the limit is {most} sockets a player")
            return self.one_more(("sockets", player), SOCKETS_A_PLAYER, refusal)
        refusal = msg("the limit is {most} sockets without a token from one address")
        return self.one_more(("strangers' sockets", address), STRANGER_SOCKETS, refusal)

    def players_with_sockets(self) -> list[str]:
        return [str(caller) for thing, caller in self._held if thing == "sockets"]

    @contextmanager
    def one_more(self, key: tuple[str, Hashable], most: int, refusal: Message) -> Iterator[None]:
        if self._held[key] >= most:
            raise TooFast(refusal.with_values(most=most))
        self._held[key] += 1
        try:
            yield
        finally:
            self._held[key] -= 1
            if not self._held[key]:
                del self._held[key]
