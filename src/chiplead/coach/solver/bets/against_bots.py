"""The last bet against two or more bots: deals are sampled, and each is solved."""

import numpy as np

from chiplead.coach.solver.bets.steps import PLAIN, RARE, likely_steps
from chiplead.coach.solver.curve import Curve, evenly, thinned, trace
from chiplead.coach.solver.field import Deals, Field
from chiplead.coach.solver.table import Table
from chiplead.core.actions import Amounts
from chiplead.odds.hands import Floats, Ints

_DEALS_SOLVED = 100_000  # at full effort
_FEW_DEALS = 384
# The error at an anchor, and from there to any other bet. Together they stay under 0.01.
_AIM, _APART, _MOST_ANCHORS = 0.008, 0.005, 32


def against_bots(table: Table, legal: Amounts) -> tuple[Curve, float]:
    """A few deals find the curve's shape, and many its height at some anchors."""
    rng = table.rng()
    few = Deals(table.draws, max(128, int(_FEW_DEALS * table.effort)), len(table.stacks), rng)
    work = _DEALS_SOLVED * table.effort
    solved: dict[float, Floats] = {}

    def sketch(bets: Floats) -> Floats:
        solved.update((bet, _solve_deals(table, few, bet)) for bet in bets)
        return np.array([solved[bet].mean() for bet in bets])

    most = max(16, min(160, int(work / len(few.ups))))
    first = np.union1d(likely_steps(table, legal, PLAIN, PLAIN), evenly(legal, most // 10))
    curve = trace(
        sketch, legal, thinned(first, most // 3), likely_steps(table, legal, RARE, RARE), most, most
    )
    each = [solved[bet] for bet in curve.amounts]
    errors, doubt = np.array([_error_of(chances, few.ups) for chances in each]), curve.doubt(legal)
    if table.effort >= 1 and errors.max() > _AIM:
        anchors, apart = _anchors(np.array(each), int(curve.chances.argmax()))
        batches, shifts = np.ceil((errors / _AIM) ** 2).astype(int).clip(1), np.zeros(len(each))
        more = [
            Deals(table.draws, len(few.ups), len(table.stacks), rng)
            for _ in range(batches[anchors].max() - 1)
        ]
        for at in np.unique(anchors):
            means = [
                _solve_deals(table, deals, curve.amounts[at]).mean() for deals in more[: batches[at] - 1]
            ]
            shifts[at] = np.mean([curve.chances[at], *means]) - curve.chances[at]
        curve = Curve(curve.amounts, curve.chances + shifts[anchors])
        errors = np.hypot((errors / np.sqrt(batches))[anchors], apart)
    return curve, float(np.hypot(errors.max(), doubt))


def _error_of(chances: Floats, strata: Ints) -> float:
    """Of their mean, at 95%, when each stratum was drawn in its right proportion."""
    counts = np.bincount(strata)
    means = np.bincount(strata, chances) / counts.clip(1)
    freedom = max(1, len(chances) - np.count_nonzero(counts))
    return float(1.96 * np.sqrt(((chances - means[strata]) ** 2).sum() / freedom / len(chances)))


def _anchors(each: Floats, first: int) -> tuple[Ints, Floats]:
    """For each bet the anchor that is most like it, and the error of their difference."""
    anchors, apart, newest = np.zeros(len(each), np.int64), np.full(len(each), np.inf), first
    for _ in range(_MOST_ANCHORS):
        errors = 1.96 * (each - each[newest]).std(axis=1) / np.sqrt(each.shape[1])
        anchors[errors < apart] = newest
        apart = np.minimum(apart, errors)
        if apart[newest := int(apart.argmax())] < _APART:
            break
    return anchors, apart


def _solve_deals(table: Table, deals: Deals, bet: float) -> Floats:
    order, lanes = np.roll(np.arange(len(table.stacks)), -table.me), np.arange(len(deals.ups))
    stacks, bets = (
        np.tile(row[order], (len(lanes), 1))
        for row in (table.stacks, table.after_my_bets(np.array([bet])).bets[0])
    )
    field = Field(table.draws, deals, lanes, stacks, bets, table.terms.places)
    field.play_basic(order < table.me)
    return field.my_best(splits=table.effort >= 0.5)
