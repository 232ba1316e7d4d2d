"""What a strategy, a count or a bankroll really does, over as many rounds as you like."""

from collections import deque
from collections.abc import Mapping
from concurrent.futures import Executor
from typing import Any

from chiplead.bots.chart import Chart
from chiplead.core.rules import Rules
from chiplead.simulation.result import Result
from chiplead.simulation.running import plan_for, results_so_far

__all__ = ["Result", "simulate"]


def simulate(
    rules: Rules,
    rounds: int = 10**7,
    seed: int | None = None,
    workers: int | None = None,
    *,
    executor: Executor | None = None,
    chart: Chart | None = None,
    counting: Mapping[str, Any] | None = None,
    double_from: int | None = None,
) -> Result:
    """Flat bets and basic strategy, unless a chart or the contents of a counting file say otherwise.

    A seed gives the same result on any number of workers, and on any executor.
    """
    plan = plan_for(rules, chart, counting, double_from)
    return deque(results_so_far(plan, rounds, seed, workers, executor), maxlen=1)[0]
