"""The room's way to the exact odds."""

import contextlib
from collections import OrderedDict

from chiplead.blackjack.rules import BlackjackRules
from chiplead.bots.chart import Chart
from chiplead.core.rules import Rules
from chiplead.room import jobs
from chiplead.room.errors import TooFast
from chiplead.room.workers import Urgency, Worker

_STRATEGIES_KEPT = 256


class Engines:
    def __init__(self) -> None:
        self.odds = Worker(jobs.warm_up_odds)
        self._strategies: OrderedDict[BlackjackRules, jobs.Strategy] = OrderedDict()
        self._preparing: set[BlackjackRules] = set()

    def warm_up(self) -> None:
        self.odds.start()

    def close(self) -> None:
        self.odds.close()

    async def strategy(self, rules: BlackjackRules, urgency: Urgency = Urgency.ON_PAGE) -> jobs.Strategy:
        rules = rules.of_play
        if rules not in self._strategies:
            self._strategies[rules] = await self.odds.run(urgency, jobs.strategy, rules)
            if len(self._strategies) > _STRATEGIES_KEPT:
                self._strategies.popitem(last=False)
        self._strategies.move_to_end(rules)
        return self._strategies[rules]

    def chart(self, rules: Rules) -> Chart | None:
        """The chart for these rules, if it is at hand."""
        found = self._strategies.get(rules.of_play) if isinstance(rules, BlackjackRules) else None
        return found.chart if found else None

    def lacks_chart(self, rules: Rules) -> bool:
        if not isinstance(rules, BlackjackRules):
            return False
        return rules.of_play != _PACKAGED and not self.chart(rules) and rules.of_play not in self._preparing

    async def prepare_chart(self, rules: Rules) -> None:
        if isinstance(rules, BlackjackRules) and self.lacks_chart(rules):
            self._preparing.add(rules.of_play)
            try:
                with contextlib.suppress(TooFast):  # the next change asks again
                    await self.strategy(rules, Urgency.IN_BACKGROUND)
            finally:
                self._preparing.discard(rules.of_play)


_PACKAGED = BlackjackRules()
