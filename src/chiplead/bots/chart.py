"""A strategy chart: what to do with each hand against each up card."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass

from chiplead.blackjack.hands import count, points
from chiplead.blackjack.rules import BlackjackRules
from chiplead.core.cards import Card

UP_CARDS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 1)
LETTERS = {"s": "stand", "h": "hit", "d": "double", "p": "split", "u": "surrender"}


def value_name(value: int) -> str:
    return "A" if value == 1 else str(value)


ROWS = (
    *(f"hard {total}" for total in range(5, 22)),
    *(f"soft {total}" for total in range(13, 22)),
    *(f"pair {value_name(value)}" for value in UP_CARDS),
)


@dataclass(frozen=True)
class Chart:
    """Rows like "hard 16", "soft 18" and "pair A", each with a cell for the up cards 2 to 10 and A.

    A cell's letters are tried in order: "Dh" doubles where that is allowed, and else hits.
    But "Ph" splits only where one may double afterwards; `under` settles that.
    """

    rows: Mapping[str, tuple[str, ...]]

    def __hash__(self) -> int:
        return hash(tuple(self.rows.items()))

    def under(self, rules: BlackjackRules) -> "Chart":
        if rules.double_after_split:
            return self
        return Chart({name: tuple(map(_without_split, cells)) for name, cells in self.rows.items()})

    def play(self, cards: Sequence[Card], up_card: Card, legal: Container[str]) -> str:
        return self.move(*count(cards), points(cards[0]), points(up_card), legal)

    def move(self, total: int, soft: bool, pair: int | None, up: int, legal: Container[str]) -> str:
        """The same by numbers. `pair` is the value of the cards, and counts only where a split is legal."""
        rows = [f"pair {value_name(pair)}"] if pair and "split" in legal else []
        rows.append(f"{'soft' if soft else 'hard'} {total}")
        column = UP_CARDS.index(up)
        letters = "".join(self.rows[row][column] for row in rows if row in self.rows)
        # Only a pair of twos or aces that cannot be split has no row, and no card can bust it.
        verbs = [LETTERS[letter] for letter in (letters or "h").lower()]
        return next((verb for verb in verbs if verb in legal), "stand")


def _without_split(cell: str) -> str:
    """A plain "P" splits under any rules."""
    return cell[1:].capitalize() if len(cell) > 1 and cell[0] in "Pp" else cell
