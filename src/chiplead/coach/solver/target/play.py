"""A play for a target. With no rivals to answer, there is time to follow every further split."""

from typing import Any

import numpy as np

from chiplead.blackjack.hands import points
from chiplead.coach.solver.one_hand import hands
from chiplead.coach.solver.plays.my_play import MyPlay
from chiplead.coach.solver.plays.outlook import METHODS, DealtTable, Rival
from chiplead.coach.solver.table import Table
from chiplead.coach.solver.target.prospects import Prospects
from chiplead.core.actions import Options
from chiplead.odds.hands import Floats
from chiplead.odds.states import FINISH, FINISHES, STATES, state_of

# A weighted sum by these tells rows of final stacks and spare chips apart.
_FINGERPRINT = np.sqrt([2, 3, 5, 7, 11, 13, 17, 19])
_TENS_OF_ONE_RANK = 1 / 4


class PlayForTarget(MyPlay):
    def __init__(self, table: Table, view: Any, options: Options, later: Prospects) -> None:
        dealt = DealtTable(table, view, METHODS[0], insuring="insure" in options)
        # Amounts are tried around a mark as they would be around a rival who has finished on it.
        dealt.rivals[1] = Rival(later.marks[:, None], np.ones(len(later.marks)))
        super().__init__(dealt, options, later)
        self._mark, self._card = later.marks[0], points(self._hand[0])
        if self._insuring and self.may_split:
            self._detail = 1  # each amount insured for has all the splits to follow

    @property
    def may_split(self) -> bool:
        """Now, or once insurance is settled; or it has, and hands are waiting."""
        paired = len(self._hand) == 2 and self._card == points(self._hand[1])
        return bool(self._waiting) or "split" in self._options or (self._insuring and paired)

    def _split_hands(self, finals: Floats, spare: Floats, waiting: int) -> Floats:
        rules, splitting = self._table.rules, waiting > self._waiting
        room = rules.max_hands - len(self._seat.hands) - splitting
        return self._play_on(finals, spare, waiting, room * (self._card > 1 or rules.resplit_aces))

    def _play_on(self, finals: Floats, spare: Floats, waiting: int, room: int) -> Floats:
        """[row], with `room` for so many more hands."""
        if not waiting:
            return np.where(spare < 0, -1, self._outlook(self._after_any_peek(finals)) @ self._dealt.dealer)
        rows = np.column_stack([finals, spare])
        _, distinct, index = np.unique(
            (rows - rows[0]) @ _FINGERPRINT, return_index=True, return_inverse=True
        )
        finals, spare, draws, card = finals[distinct], spare[distinct], self._table.draws, self._card
        added = self._doubles_of_split_hand(spare, waiting)[:, None]  # [amount, 1, row]
        after = finals + (self._bet + added)[..., None] * self._paid[:FINISHES, None]
        left = (spare - added).repeat(FINISHES, axis=1).ravel()
        ends = self._play_on(after.reshape(len(left), -1), left, waiting - 1, room).reshape(-1, len(spare))
        worth = draws.split_hands(ends, slice(card - 1, card))[0]
        if room and spare.max() >= self._bet:
            gain = self._play_on(finals, spare - self._bet, waiting + 1, room - 1) - self._pair_kept(ends)
            share = _TENS_OF_ONE_RANK if card == 10 and draws.rules.split_by == "rank" else 1
            worth += share * draws.chances[card - 1] * gain.clip(0)
        return worth[index]

    def _doubles_of_split_hand(self, spare: Floats, waiting: int) -> Floats:
        """[amount, row]: nothing, and the most that is allowed.

        The last but one may also add just enough to reach the mark if the others win and lose evenly.
        """
        step, amounts = self._table.terms.limits.step, [0, self._bet]
        if not self._table.rules.double_for_less:
            return np.outer(amounts, np.ones(len(spare)))
        if waiting == 2 and len(self._seat.hands) == 1:
            amounts.append(np.ceil((self._mark - self._base[0]) % self._bet / step) * step or step)
        return np.minimum.outer(amounts, (spare // step * step).clip(step))

    def _pair_kept(self, ends: Floats) -> Floats:
        draws, state = self._table.draws, state_of((self._card, self._card))
        if self._card == 1:  # a split ace takes one card
            return ends[FINISH[state]]
        may_double = draws.may_double & draws.rules.double_after_split
        return hands.best_values(ends, draws.chances, draws.one_card, may_double, np.eye(STATES)[[state]])[0]
