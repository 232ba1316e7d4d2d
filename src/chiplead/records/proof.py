"""Dealing from a secret that was committed to before the bets, and from the players' own seeds."""

import hashlib
import hmac
from bisect import bisect_right
from itertools import accumulate
from typing import Any

from msgspec import Struct

from chiplead.core.cards import DECK, NUMBERS, Card
from chiplead.core.round import Round

SECRET_BYTES = 32
SEED_BYTES = 16
NO_SEED = bytes(SEED_BYTES)


def full_shoe(decks: int) -> bytes:
    """A shoe is the count of each of the 52 cards."""
    return bytes([decks] * len(DECK))


def discards(shoe: bytes, decks: int) -> tuple[Card, ...]:
    return tuple(card for card, left in zip(DECK, shoe, strict=True) for _ in range(decks - left))


def commitment(secret: bytes, shoe: bytes) -> str:
    return hashlib.sha256(secret + shoe).hexdigest()


def next_shoe(shoe: bytes, round: Round) -> bytes:
    """The shoe that the round after this finished one starts from."""
    left = sum(shoe) - round.dealt
    if left <= 0 or round.rules.shuffle_due(left):
        return full_shoe(round.rules.decks)
    counts = bytearray(shoe)
    for card in round.cards_dealt:
        counts[NUMBERS[card]] -= 1
    return bytes(counts)


class Proof(Struct, frozen=True):
    secret: bytes
    seeds: tuple[bytes, ...]
    shoe: bytes

    def to_dict(self) -> dict[str, Any]:
        return {
            "commitment": commitment(self.secret, self.shoe),
            "secret": self.secret.hex(),
            "seeds": [seed.hex() for seed in self.seeds],
            "shoe": list(self.shoe),
        }


class ProvenCards:
    """The cards that a proof fixes, each worked out when it is first asked for."""

    def __init__(self, proof: Proof, decks: int) -> None:
        self._keyed = hmac.new(hmac.digest(proof.secret, b"".join(proof.seeds), "sha256"), None, "sha256")
        self._left = list(proof.shoe)
        self._discards = [decks - count for count in proof.shoe]
        self._tries = 0
        self._drawn: list[Card] = []

    def __getitem__(self, position: int) -> Card:
        while position >= len(self._drawn):
            self._drawn.append(self._draw())
        return self._drawn[position]

    def _draw(self) -> Card:
        if not any(self._left):
            self._left, self._discards = self._discards, self._left
        ends = list(accumulate(self._left))
        if not ends[-1]:
            raise IndexError("every card is on the table")
        number = bisect_right(ends, self._place_among(ends[-1]))
        self._left[number] -= 1
        return DECK[number]

    def _place_among(self, cards: int) -> int:
        while True:
            code = self._keyed.copy()
            code.update(self._tries.to_bytes(4, "big"))
            self._tries += 1
            x = int.from_bytes(code.digest()[:4], "big")
            # The top few values would favour the first cards.
            if x < 2**32 - 2**32 % cards:
                return x % cards
