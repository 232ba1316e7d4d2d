"""The expert's own secret bet: on which hand, and for how much."""

import numpy as np

from chiplead.coach.solver.secret.facing import best_open_bet
from chiplead.coach.solver.secret.guesses import mix_for
from chiplead.coach.solver.table import Table

# With a chance nearer than this to none or to all, there is nothing to hide.
_IN_DOUBT = 0.02


def is_deciding(table: Table) -> bool:
    """The last hand, or a knockout that threatens me while a rival has yet to bet; if it is in doubt."""
    if not (table.last_hand or (table.terms.knockout_now and _is_threatened(table))):
        return False
    _, chance = best_open_bet(table)
    return _IN_DOUBT < chance < 1 - _IN_DOUBT


def _is_threatened(table: Table) -> bool:
    """As the shortest stack, or as the next, which one win by the shortest would pass."""
    shortest, next_shortest = np.argsort(table.stacks, kind="stable")[:2]
    reach = table.stacks[shortest] + table.copies(1).most_bets[0, shortest]
    is_short = table.me in (shortest, next_shortest) and table.stacks[table.me] <= reach
    return bool(is_short and table.me < len(table.stacks) - 1)


def secret_amount(table: Table, luck: int | None) -> float:
    """With no `luck` given, the operating system supplies it."""
    return float(mix_for(table).at(np.random.default_rng(luck).random(1))[0])
