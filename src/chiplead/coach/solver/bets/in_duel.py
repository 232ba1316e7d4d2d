"""The last bet at two seats, solved by backward induction."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from chiplead.coach.solver.bets.steps import RARE, SPLIT, likely_steps, turning
from chiplead.coach.solver.curve import FINE, Curve, around, evenly, thinned, trace
from chiplead.coach.solver.duel import Duel, Side
from chiplead.coach.solver.one_hand.ends import final_chips, purses
from chiplead.coach.solver.table import Table
from chiplead.core.actions import Amounts
from chiplead.core.chips import Chips
from chiplead.odds.hands import Floats

_DUELS = 60  # solved at full effort


def in_duel(table: Table, legal: Amounts) -> tuple[Curve, float]:
    duel, most = Duel(table.terms, rough=table.effort < 0.5), max(12, int(_DUELS * table.effort))
    first = likely_steps(table, legal, RARE, RARE)
    likely = likely_steps(table, legal, SPLIT, SPLIT)
    if table.terms.among_experts and not table.bets.any():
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
            lambda bet: _chance(table, duel, bet, table.after_my_bets(np.array([bet])).bets[0, 1 - table.me])
        )
        curve = trace(
            chances, legal, thinned(np.union1d(first, evenly(legal, 9)), 2 * most // 3), likely, most
        )
    return curve, curve.doubt(legal)


def _each(chance: Callable[[float], float]) -> Callable[[Floats], Floats]:
    return lambda bets: np.array([chance(bet) for bet in bets])


def _chance(table: Table, duel: Duel, mine: float, theirs: float) -> float:
    me, rival = Side.at(table, table.me, mine), Side.at(table, 1 - table.me, theirs)
    return 1 - duel.before_the_deal(rival, me) if table.me else duel.before_the_deal(me, rival)


class _Replies:
    """A perfect rival's best answers to my bet, by rough duels. Only the order of final stacks matters."""

    def __init__(self, table: Table) -> None:
        self._table, self._duel = table, Duel(table.terms, rough=True)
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
        steps = turning(replace(table, me=1), np.array([bet, 0]), multiples, multiples)
        replies = np.union1d(around(steps, self._legal), evenly(self._legal, 2))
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
