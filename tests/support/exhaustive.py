"""Every way that a round can go on a tiny shoe, played by the real rules."""

from collections import Counter, defaultdict
from dataclasses import replace

from chiplead.core.cards import RANKS, parse_cards


class _NeedsCard(Exception):
    pass


class Drawn(tuple):
    def __getitem__(self, position):
        if position >= len(self):
            raise _NeedsCard
        return super().__getitem__(position)


def all_but(shoe, decks=1):
    """The rest of the decks, as text."""
    left = Counter(parse_cards(shoe))
    return " ".join(rank for rank in RANKS for _ in range(4 * decks - left[rank]))


def branches(round, seat, action, shoe, chance=1.0):
    """Each round that the action can lead to, with its chance. `shoe` counts the cards before the deal."""
    try:
        yield chance, round.apply(seat, action)[0]
    except _NeedsCard:
        left = shoe - Counter(round.cards)
        for card, count in left.items():
            longer = replace(round, cards=Drawn((*round.cards, card)))
            yield from branches(longer, seat, action, shoe, chance * count / left.total())


def value_of(action, worlds, shoe, choices, score):
    """`worlds` are rounds that look the same to the player. Later the best of `choices(round)` is taken."""
    total, alike = 0.0, defaultdict(list)
    for chance, round in worlds:
        for weight, after in branches(round, round.waiting[0], action, shoe, chance):
            if after.finished:
                total += weight * score(after)
            else:
                alike[after.view()].append((weight, after))
    for group in alike.values():
        total += max(value_of(next_one, group, shoe, choices, score) for next_one in choices(group[0][1]))
    return total
