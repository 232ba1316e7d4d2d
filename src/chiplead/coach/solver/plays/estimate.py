"""What my final stack is worth to each seat: the others play, and the nets judge the hands to come."""

import numpy as np

from chiplead.coach.solver.field import pick, spread
from chiplead.coach.solver.foresight.closer_look import judge_for
from chiplead.coach.solver.foresight.judge import Judge
from chiplead.coach.solver.plays.outlook import DealtTable
from chiplead.odds.hands import Floats

# Of the rivals who play basic strategy, for each of the dealer's endings.
_SAMPLES, _SAMPLES_WITHOUT_NETS = 24, 200
_SMALLER_DOUBLES = 1


class Estimate:
    """Where it can matter, one expert behind me answers how I end: the one whose stack is nearest to mine."""

    def __init__(self, dealt: DealtTable, judge: Judge | None = None) -> None:
        self._dealt, self._table = dealt, dealt.table
        table, behind = dealt.table, dealt.behind_me
        self._chief = None
        if behind and table.terms.among_experts and (table.terms.near_a_cut or len(table.stacks) == 2):
            self._chief = min(behind, key=lambda seat: abs(table.stacks[seat] - table.stacks[table.me]))
        self._others, self._judge = self._sampled(), judge or judge_for(table.copies(1))

    def outlook(self, finals: Floats) -> Floats:
        """From my final stacks to my chances, both by [end, dealer's ending]."""
        return self.for_all(finals)[..., self._table.me]

    def for_all(self, finals: Floats) -> Floats:
        """[my end, dealer's ending, seat]"""
        dealt, me, chief = self._dealt, self._table.me, self._chief
        endings = np.flatnonzero(dealt.dealer).tolist()
        found = np.zeros((*finals.shape, len(self._table.stacks)))
        if chief is None:
            for ending in endings:
                found[:, ending] = self._chances(ending, {me: finals[:, ending]})
            return found
        choices = dealt.choices(chief, finals, _SMALLER_DOUBLES)
        # [ending, the chief's end, my end, seat]
        chances = np.array(
            [self._chances(at, {chief: choices.finals[:, at], me: finals[:, at]}) for at in endings]
        )
        ends = choices.best(np.tensordot(dealt.dealer[endings], chances[..., chief], 1))
        found[:, endings] = np.einsum("cm,dcms->mds", ends, chances)
        return found

    def _sampled(self) -> Floats:
        """[ending, sample, seat]: the others' final stacks, each seat's spread evenly from worst to best."""
        dealt, rng = self._dealt, self._table.rng()
        rivals = {seat: rival for seat, rival in dealt.rivals.items() if seat != self._chief}
        samples = 1
        if any(rival.start is not None for rival in rivals.values()):
            usual = _SAMPLES_WITHOUT_NETS if self._table.last_hand else _SAMPLES
            samples = max(4, int(usual * self._table.effort / (1 if self._chief is None else 2)))
        stacks = np.zeros((len(dealt.dealer), samples, len(self._table.stacks)))
        for seat, rival in rivals.items():
            for ending, finals in enumerate(rival.finals.T):
                order = np.argsort(finals)
                stacks[ending, :, seat] = finals[order[pick(rival.chances[order], spread(rng, samples))]]
        return stacks

    def _chances(self, ending: int, finals: dict[int, Floats]) -> Floats:
        """[an end of each of these seats, seat]. Ends with the same stack are judged once."""
        distinct, index = zip(
            *(np.unique(each, return_inverse=True) for each in finals.values()), strict=True
        )
        stacks = np.tile(self._others[ending], (*map(len, distinct), 1, 1))
        for seat, chips in zip(finals, np.ix_(*distinct), strict=True):
            stacks[..., seat] = chips[..., None].clip(0)
        rows = stacks.reshape(-1, stacks.shape[-1])
        chances = self._judge.after_hand(self._table.terms, rows, np.full(len(rows), self._table.me))
        return chances.reshape(stacks.shape).mean(axis=-2)[np.ix_(*index)]
