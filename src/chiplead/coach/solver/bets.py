"""The chance to advance for every bet."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from chiplead.coach.solver import rollouts
from chiplead.coach.solver.betting import EXPERT
from chiplead.coach.solver.curve import FINE, Curve, around, evenly, thinned, trace
from chiplead.coach.solver.duel import Duel
from chiplead.coach.solver.field import Deals, Field, spread
from chiplead.coach.solver.one_hand.ends import final_chips, purses, tenths
from chiplead.coach.solver.table import Table
from chiplead.core.actions import Amounts
from chiplead.core.chips import Chips
from chiplead.odds.hands import Floats, Ints

# The work at full effort: in games solved, in hands solved, and in seats' hands played out.
_DUELS, _HANDS_SOLVED, _HANDS_PLAYED = 60, 300_000, 56_000_000
_FEW_DEALS = 384
# The error at an anchor, and from there to any other bet. Together they stay under 0.01.
_AIM, _APART, _MOST_ANCHORS = 0.008, 0.005, 32
_PLAIN, _RARE = np.array([-1, 0, 1]), np.array([-2, -1, -0.5, 0, 1, 1.5, 2])


_SPLIT = np.linspace(-4, 4, 9)


def bet_curve(table: Table, legal: Amounts) -> tuple[Curve, float]:
    """The curve, and its error."""
    if table.hands_left > 1:
        return _earlier_hand(table, legal)
    return _duel(table, legal) if table.duel else _last_hand(table, legal)


def _turning(table: Table, bets: Floats, mine: Floats, theirs: Floats) -> Floats:
    """The bets at which one of my multiples meets one of a rival's."""
    finals = table.stacks[table.rivals, None] + bets[table.rivals, None] * theirs
    return ((finals.ravel() - table.stacks[table.me])[:, None] / mine[mine != 0]).ravel()


def _likely(table: Table, legal: Amounts, mine: Floats, theirs: Floats) -> Floats:
    bets = table.bets_after(evenly(legal, 2))
    return around([_turning(table, each, mine, theirs) for each in bets], legal)


def _duel(table: Table, legal: Amounts) -> tuple[Curve, float]:
    duel, most = Duel(table, rough=table.effort < 0.5), max(12, int(_DUELS * table.effort))
    first = _likely(table, legal, _RARE, _RARE)
    likely = _likely(table, legal, _SPLIT, _SPLIT)
    if table.model == EXPERT and not table.bets.any():
        replies = _Replies(table)
        rough = trace(_each(replies.rough_chance), legal, evenly(legal, most), likely, 4 * most)
        steps = np.flatnonzero(np.abs(np.diff(rough.chances)) > FINE / 2)
        first = rough.amounts[np.union1d(steps, steps + 1)]
        curve = trace(
            _each(lambda bet: min(_chance(table, duel, bet, reply) for reply in replies.best(bet))),
            legal,
            first,
            likely[:0],
            max(most // 2, len(first)),
        )
    else:
        chances = _each(
            lambda bet: _chance(table, duel, bet, table.bets_after(np.array([bet]))[0, 1 - table.me])
        )
        curve = trace(
            chances, legal, thinned(np.union1d(first, evenly(legal, 9)), 2 * most // 3), likely, most
        )
    return curve, curve.doubt(legal)


def _each(chance: Callable[[float], float]) -> Callable[[Floats], Floats]:
    return lambda bets: np.array([chance(bet) for bet in bets])


def _chance(table: Table, duel: Duel, mine: float, theirs: float) -> float:
    me, rival = duel.side(table.me, mine), duel.side(1 - table.me, theirs)
    return 1 - duel.before_the_deal(rival, me) if table.me else duel.before_the_deal(me, rival)


class _Replies:
    """A perfect rival's best answers to my bet, by rough duels. Only the order of final stacks matters."""

    def __init__(self, table: Table) -> None:
        self._table, self._duel = table, Duel(table, rough=True)
        legal = table.rules.bets(Chips(table.stacks[1]) / 10)
        assert legal
        self._legal = legal
        self._solved: dict[bytes, float] = {}

    def rough_chance(self, bet: float) -> float:
        return float(self._answers(bet).chances.min())

    def best(self, bet: float) -> set[float]:
        """The ends of the best class, and the best of the next if it is close."""
        answers = self._answers(bet)
        behind = answers.chances - answers.chances.min()
        best, close = answers.amounts[behind < 1e-9], answers.amounts[(behind >= 1e-9) & (behind < 2 * FINE)]
        return {best[0], best[-1], *close[-1:]}

    def _answers(self, bet: float) -> Curve:
        table, paid = self._table, self._table.draws.payouts
        multiples = paid.multiples[: paid.unsplit]
        turning = _turning(replace(table, me=1), np.array([bet, 0]), multiples, multiples)
        replies = np.union1d(around(turning, self._legal), evenly(self._legal, 2))
        bets = np.column_stack([np.full(len(replies), bet), replies])
        finals = final_chips(multiples, np.tile(table.stacks, (len(bets), 1)), bets)
        if table.rules.surrender == "none":
            finals = finals[..., multiples != -0.5]
        order = np.sign(finals[:, 0, :, None] - finals[:, 1, None]).reshape(len(bets), -1)
        classes = np.hstack([order, purses(table.rules, table.stacks - bets, bets) > 0]).astype(np.int8)
        keys = [row.tobytes() for row in classes]
        for key, reply in zip(keys, replies, strict=True):
            if key not in self._solved:
                self._solved[key] = _chance(table, self._duel, bet, reply)
        return Curve(replies, np.array([self._solved[key] for key in keys]))


def _last_hand(table: Table, legal: Amounts) -> tuple[Curve, float]:
    """A few deals find the curve's shape, and many its height at some anchors."""
    rng = table.rng()
    few = Deals(table.draws, max(128, int(_FEW_DEALS * table.effort)), len(table.stacks), rng)
    work = _HANDS_SOLVED * table.effort / (2 + (len(table.stacks) if table.model == EXPERT else 1))
    solved: dict[float, Floats] = {}

    def sketch(bets: Floats) -> Floats:
        solved.update((bet, _solve_deals(table, few, bet)) for bet in bets)
        return np.array([solved[bet].mean() for bet in bets])

    most = max(16, min(160, int(work / len(few.ups))))
    first = np.union1d(_likely(table, legal, _PLAIN, _PLAIN), evenly(legal, most // 10))
    curve = trace(sketch, legal, thinned(first, most // 3), _likely(table, legal, _RARE, _RARE), most, most)
    each = [solved[bet] for bet in curve.amounts]
    errors, doubt = np.array([rollouts.error_of(chances, few.ups) for chances in each]), curve.doubt(legal)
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
        np.tile(row[order], (len(lanes), 1)) for row in (table.stacks, table.bets_after(np.array([bet]))[0])
    )
    field = Field(table.draws, deals, lanes, stacks, bets, table.places)
    if table.model == EXPERT:
        field.play_experts(
            np.flatnonzero(order < table.me).tolist(), np.flatnonzero(order > table.me).tolist()
        )
    else:
        field.play_basic(order < table.me)
    return field.my_best(splits=table.effort >= 0.5)


def _earlier_hand(table: Table, legal: Amounts) -> tuple[Curve, float]:
    """This hand is played by basic strategy, whatever the bet."""
    draws, errors, seats = table.draws, [0.0], len(table.stacks)
    most = 8 if table.effort < 0.5 else 48 if table.hands_left < 4 else 24
    samples = rollouts.samples_for(table, most, _HANDS_PLAYED)

    def chances(mine: Floats) -> Floats:
        rng, bets = table.rng(), table.bets_after(mine)
        cases = rollouts.dealer_cases(draws, spread(rng, samples))
        luck = rng.integers(rollouts.LUCKS, size=(samples, 1, seats))
        purse = purses(table.rules, table.stacks - bets, bets)
        results = rollouts.results_by_luck(draws)[purse, cases[:, None, None], luck]
        finals = final_chips(draws.payouts.multiples, np.tile(table.stacks, (len(bets), 1)), bets)
        each = rollouts.play_out(table, finals[np.arange(len(bets))[:, None], np.arange(seats), results], rng)
        errors.extend(rollouts.error_of(column, cases) for column in each.T)
        return each.mean(axis=0)

    lead = _turning(table, table.bets_after(evenly(legal, 2))[0], _PLAIN[-1:], _PLAIN[-1:])
    passing = around(np.sort(lead)[::-1][table.places - 1], legal)[-1:]
    first = np.unique([*evenly(legal, 2 * most // 3), *passing, table.usual_bet, 2 * tenths(legal.min)])
    first = first[first <= tenths(legal.max)]
    return trace(chances, legal, first, _likely(table, legal, _PLAIN, _PLAIN), most), max(errors)
