"""Luck that a test can rely on: seeded, with the first cards of a round fixed where it matters."""

from random import Random

from msgspec.structs import replace

from chiplead.core.cards import NUMBERS, parse_cards
from chiplead.room.chance import Chance


class StackedCards:
    def __init__(self, first, rest):
        self.first, self.rest = first, rest

    def __getitem__(self, position):
        return self.first[position] if position < len(self.first) else self.rest[position - len(self.first)]


class StackedDeck(Chance):
    def __init__(self, seed=0):
        super().__init__(Random(seed))
        self._secrets = Random(f"secrets {seed}")
        self._stacked = []
        self._first_cards = {}  # by the round's secret, since a restart deals it again

    def stack(self, cards):
        """Fix the first cards of the next round. Each further call fixes one more round."""
        self._stacked.append(parse_cards(cards))

    def secret(self):
        return self._secrets.randbytes(32)

    def cards(self, proof, decks):
        if proof.secret not in self._first_cards:
            self._first_cards[proof.secret] = self._stacked.pop(0) if self._stacked else ()
        first, shoe = self._first_cards[proof.secret], bytearray(proof.shoe)
        for card in first:
            shoe[NUMBERS[card]] = max(0, shoe[NUMBERS[card]] - 1)
        return StackedCards(first, super().cards(replace(proof, shoe=bytes(shoe)), decks))
