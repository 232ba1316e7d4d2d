"""The bets at which my chance is likely to take a step: where one final stack passes another."""

import numpy as np

from chiplead.coach.solver.curve import around, evenly
from chiplead.coach.solver.table import Table
from chiplead.core.actions import Amounts
from chiplead.odds.hands import Floats

# Multiples of a bet that a seat can win.
PLAIN, RARE, SPLIT = np.array([-1, 0, 1]), np.array([-2, -1, -0.5, 0, 1, 1.5, 2]), np.linspace(-4, 4, 9)


def turning(table: Table, bets: Floats, mine: Floats, theirs: Floats) -> Floats:
    """The bets at which one of my multiples meets one of a rival's."""
    finals = table.stacks[table.rivals, None] + bets[table.rivals, None] * theirs
    return ((finals.ravel() - table.stacks[table.me])[:, None] / mine[mine != 0]).ravel()


def likely_steps(table: Table, legal: Amounts, mine: Floats, theirs: Floats) -> Floats:
    """Experts who have yet to bet are tried at both limits."""
    tables = table.after_my_bets(evenly(legal, 2))
    limits = (table.terms.limits.least, tables.most_bets)
    bets = np.vstack([np.where(tables.bets, tables.bets, limit) for limit in limits])
    return around([turning(table, each, mine, theirs) for each in bets], legal)
