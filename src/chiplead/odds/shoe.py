"""The cards that are still unseen."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from chiplead.blackjack.hands import points
from chiplead.core.cards import RANKS, Card, check_fits
from chiplead.core.errors import InvalidInput
from chiplead.odds.hands import VALUES, Ints

TEN_RANKS = (10, 11, 12, 13)


@dataclass(frozen=True)
class Shoe:
    ranks: Counter[int]

    @classmethod
    def without(cls, decks: int, cards: Iterable[Card]) -> Self:
        """Once the tens are all gone, a further bare "10" stands for a picture, as card counters write it."""
        gone = Counter(cards)
        tens = gone.pop(Card("10"), 0)
        check_fits(gone.elements(), decks)
        ranks = Counter(dict.fromkeys(range(2, len(RANKS) + 2), 4 * decks))
        ranks.subtract(card.rank for card in gone.elements())
        if (missing := tens - sum(ranks[rank] for rank in TEN_RANKS)) > 0:
            shoe = "one deck holds" if decks == 1 else f"{decks} decks hold"
            raise InvalidInput(
                f"cards worth 10 appear {16 * decks + missing} times, but {shoe} only {16 * decks}"
            )
        for _ in range(tens):
            ranks[10 if ranks[10] else max(TEN_RANKS, key=ranks.__getitem__)] -= 1
        return cls(ranks)

    def __len__(self) -> int:
        return self.ranks.total()

    def by_value(self, *, with_cards: Sequence[Card] = ()) -> Ints:
        counts = [0] * len(VALUES)
        for rank, count in self.ranks.items():
            counts[points(Card(RANKS[rank - 2])) - 1] += count
        for card in with_cards:
            counts[points(card) - 1] += 1
        return np.array(counts, np.int64)
