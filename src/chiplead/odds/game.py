"""The whole game: every first deal, with its chance and the value of each action."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement

from chiplead.blackjack.hands import best_total
from chiplead.blackjack.options import opening_plays
from chiplead.blackjack.rules import BlackjackRules
from chiplead.bots.chart import LETTERS, ROWS, UP_CARDS, Chart, value_name
from chiplead.bots.chart_file import packaged_chart
from chiplead.core.cards import Card
from chiplead.odds.decision import TooFewCards, most_hands
from chiplead.odds.hands import EMPTY, VALUES, hand_of
from chiplead.odds.shoe import TEN_RANKS, Shoe
from chiplead.odds.up_card import UpCard

_LETTER = {verb: letter for letter, verb in LETTERS.items()}


@dataclass(frozen=True, slots=True)
class Deal:
    up: int
    cards: tuple[int, int]
    chance: float
    values: dict[str, float]  # counting only the deals that a peek lets go on
    peeked: float  # what the others add
    insurance: float

    @property
    def total(self) -> tuple[int, bool]:
        return best_total(sum(self.cards), 1 in self.cards)

    def charted(self, chart: Chart) -> str:
        return chart.move(*self.total, self.cards[0], self.up, self.values)


def deals(rules: BlackjackRules, unseen: Shoe, chart: Chart | None = None) -> Iterator[Deal]:
    if len(unseen) < 4:
        raise TooFewCards(len(unseen))
    full = unseen.by_value()
    orders = math.perm(len(unseen), 3)
    for up in VALUES:
        if not full[up - 1]:
            continue
        shoe = full.copy()
        shoe[up - 1] -= 1
        against, counts, ups = UpCard(rules, shoe, up, EMPTY, chart), shoe.tolist(), int(full[up - 1])
        for cards in combinations_with_replacement(VALUES, 2):
            hand = hand_of(*cards)
            first, second = (counts[value - 1] for value in cards)
            kinds: dict[int | None, float]
            if cards[0] != cards[1]:
                kinds = {None: 2 * first * second}
            elif cards[0] == 10 and rules.split_by == "rank":
                kinds = _pairs_of_tens(unseen, up)
            else:
                kinds = {first - 2: first * (first - 1)}
            for pairing, ways in kinds.items():
                if ways <= 0:
                    continue
                legal = _legal(rules, cards)
                values = against.plays(hand, legal)
                if "split" in legal and pairing is not None:
                    values["split"] = against.split(cards[0], pairing, most_hands(rules, cards[0]))
                if any(map(math.isnan, values.values())):
                    raise TooFewCards(len(unseen))
                peeked = (1 - against.played_chance(hand)) * against.against_blackjack(hand)
                insurance = against.insurance(hand) if up == 1 and rules.insurance else 0.0
                yield Deal(up, cards, ups * ways / orders, values, peeked, insurance)


@lru_cache(maxsize=1024)
def _legal(rules: BlackjackRules, cards: tuple[int, int]) -> frozenset[str]:
    return frozenset(opening_plays(rules, [Card(value_name(value)) for value in cards]))


def _pairs_of_tens(unseen: Shoe, up: int) -> dict[int | None, float]:
    """The ways to hold two cards worth 10, by how many more of their rank are left; None for no pair."""
    tens = [unseen.ranks[rank] for rank in TEN_RANKS]
    kinds: dict[int | None, float] = defaultdict(float)
    for count in tens if sum(tens) else ():
        is_up_card = count / sum(tens) if up == 10 else 0
        for left, chance in ((count, 1 - is_up_card), (count - 1, is_up_card)):
            kinds[left - 2] += chance * left * (left - 1)
    held = max(0, sum(tens) - (up == 10))
    kinds[None] = held * (held - 1) - sum(kinds.values())
    return kinds


def best_return(rules: BlackjackRules, unseen: Shoe) -> float:
    return math.fsum(
        deal.chance * (max(deal.values.values()) + deal.peeked + max(0, deal.insurance))
        for deal in deals(rules, unseen)
    )


def chart_return(rules: BlackjackRules, unseen: Shoe, chart: Chart) -> float:
    chart = chart.under(rules)
    return math.fsum(
        deal.chance * (deal.values[deal.charted(chart)] + deal.peeked) for deal in deals(rules, unseen, chart)
    )


@lru_cache(maxsize=64)
def chart_for(rules: BlackjackRules) -> Chart:
    """For a full shoe. That of the default rules is packaged, and needs no compiler."""
    return (
        packaged_chart() if rules == BlackjackRules() else derive_chart(rules, Shoe.without(rules.decks, ()))
    )


def derive_chart(rules: BlackjackRules, unseen: Shoe) -> Chart:
    """Each cell ranks the actions by their average over the two-card hands that belong to it."""
    cells: dict[tuple[str, int], Counter[str]] = defaultdict(Counter)
    for deal in deals(rules, unseen):
        (total, soft), paired = deal.total, deal.cards[0] == deal.cards[1]
        rows = [] if paired and total != 20 else [f"{'soft' if soft else 'hard'} {total}"]
        if paired and ("split" in deal.values or rules.max_hands == 1):
            rows.append(f"pair {value_name(deal.cards[0])}")
        for row in rows:
            for verb, value in deal.values.items():
                if verb != "split" or row.startswith("pair"):
                    cells[row, deal.up][verb] += deal.chance * value  # type: ignore[assignment]
    return Chart({row: tuple(_cell(cells[row, up]) for up in UP_CARDS) for row in ROWS})


def _cell(values: Counter[str]) -> str:
    letters = ""
    for verb, _ in values.most_common():
        letters += _LETTER[verb]
        # A pair that cannot be split is played by its total.
        if verb in ("stand", "hit") or letters == "p":
            break
    return (letters or "s").capitalize()
