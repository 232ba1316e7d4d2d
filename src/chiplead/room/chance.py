"""Where the room's cards and lots come from."""

import secrets
from random import Random

from chiplead.core.cards import CardOrder
from chiplead.records.proof import SECRET_BYTES, Proof, ProvenCards


class Chance:
    """From the operating system. Tests give it a seeded generator, or stack its cards."""

    def __init__(self, lots: Random | None = None) -> None:
        self.lots = lots or secrets.SystemRandom()

    def secret(self) -> bytes:
        return self.lots.randbytes(SECRET_BYTES)

    def cards(self, proof: Proof, decks: int) -> CardOrder:
        return ProvenCards(proof, decks)
