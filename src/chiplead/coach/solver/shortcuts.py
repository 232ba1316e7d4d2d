"""What the figures for each kind of decision rest on: in words, and as the error that it brings."""

from typing import NamedTuple

from chiplead.coach.solver.table import Table

_RIVALS = {
    "basic": "Rivals bet the minimum and play basic strategy.",
    "steady": "Rivals bet like the steady bot and play basic strategy.",
    "expert": "Rivals are experts.",
}
_PROPORTIONS = "for cards drawn in the shoe's present proportions."

# The figures below are those of `python -m training.errors`, combined as `docs/solver.md` says.
NETS_ALONE = 0.027  # for a bet that there was no time to play out


class Shortcut(NamedTuple):
    words: str
    error: float = 0  # of a chance
    noise: float = 0  # of the difference between two choices


def rivals_in_words(table: Table) -> str:
    return _RIVALS[table.terms.opponents]


def shortcut(table: Table, *, betting: bool, exact: bool) -> Shortcut:
    terms, seats = table.terms, len(table.stacks)
    rivals = rivals_in_words(table)
    if exact:
        return Shortcut("Exact: the rivals have played, and every card is counted.")
    if not table.last_hand:
        error, noise = _before_the_last_hand(table)
        # A play moves my stack by about its bet, so it meets only that much of the nets' unevenness.
        at_stake = 1 if betting else table.bets[table.me] / table.copies(1).most_bets.max()
        words = f"{rivals} Estimated: later hands are judged by nets that learnt from play against them."
        return Shortcut(words, error, noise * at_stake)
    if seats == 2 and terms.among_experts:
        return Shortcut(f"The rival plays perfectly. Solved {_PROPORTIONS}")
    if seats == 2 or not betting:
        return Shortcut(f"{rivals} Solved {_PROPORTIONS}")
    if not terms.among_experts:
        return Shortcut(f"{rivals} Sampled deals, each solved {_PROPORTIONS}")
    if seats > 3:
        return Shortcut(
            f"{rivals} Estimated: the hand is judged by a net that learnt from their play.", 0.077, 0.087
        )
    if terms.rules.max_hands > 1 or terms.rules.insurance:
        return Shortcut(f"{rivals} Solved without splits or insurance, {_PROPORTIONS}", 0.022, 0.028)
    return Shortcut(f"{rivals} Solved {_PROPORTIONS}")


def _before_the_last_hand(table: Table) -> tuple[float, float]:
    terms = table.terms
    if not terms.among_experts:
        return 0.025, 0.025 if terms.near_a_cut else 0.019
    if len(table.stacks) == 2:
        return 0.008, 0.007
    if terms.hands_left == 2 or terms.knockout_now:
        return 0.032, 0.032
    return (0.027, 0.022) if terms.hands_left == 3 else (0.022, 0.009)
