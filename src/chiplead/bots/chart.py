"""A strategy chart: what to do with each hand against each up card."""

import csv
import io
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from chiplead.blackjack.hands import count, points
from chiplead.core.cards import Card

UP_CARDS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 1)
LETTERS = {"s": "stand", "h": "hit", "d": "double", "p": "split", "u": "surrender"}


def value_name(value: int) -> str:
    return "A" if value == 1 else str(value)


@dataclass(frozen=True)
class Chart:
    """Rows like "hard 16", "soft 18" and "pair A", each with a cell for every one of UP_CARDS.

    A cell's letters are tried in order: "Dh" doubles where that is allowed, and else hits.
    """

    rows: Mapping[str, tuple[str, ...]]

    def play(self, cards: Sequence[Card], up_card: Card, legal: Container[str]) -> str:
        total, soft = count(cards)
        rows = [f"pair {value_name(points(cards[0]))}"] if "split" in legal else []
        rows.append(f"{'soft' if soft else 'hard'} {total}")
        column = UP_CARDS.index(points(up_card))
        letters = "".join(self.rows[row][column] for row in rows if row in self.rows)
        # Only a pair of twos or aces that cannot be split has no row, and no card can bust it.
        verbs = [LETTERS[letter] for letter in (letters or "h").lower()]
        return next((verb for verb in verbs if verb in legal), "stand")


@cache
def packaged_chart() -> Chart:
    """Basic strategy for the default rules."""
    text = files(__package__).joinpath("basic_strategy.csv").read_text("utf-8")
    _, *rows = csv.reader(io.StringIO(text))
    return Chart({name: tuple(cells) for name, *cells in rows})
