"""Sharing a simulation out as jobs, and adding up what they find."""

import secrets
from collections import Counter, deque
from collections.abc import Generator, Mapping
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import nullcontext
from functools import singledispatch
from typing import Any, TypeAlias

from chiplead.blackjack.rules import BlackjackRules
from chiplead.bots.chart import Chart
from chiplead.core.errors import InvalidInput, quote
from chiplead.core.rules import Rules
from chiplead.odds.game import chart_for
from chiplead.pool import cores
from chiplead.red_dog.chances import red_dog_odds
from chiplead.red_dog.rules import RedDogRules
from chiplead.simulation.counting import COUNTS, Counting
from chiplead.simulation.job import Plan, prepared, run_job
from chiplead.simulation.playbook import BET
from chiplead.simulation.result import Result

ROUNDS_A_JOB = 2**23
NEVER = 12  # a spread that does not come
_WORKERS_ELSEWHERE = 32

CountingGiven: TypeAlias = Mapping[str, Any] | Counting | None


@singledispatch
def plan_for(rules: Rules, chart: Chart | None, counting: CountingGiven, double_from: int | None) -> Plan:
    """How the game is to be played, once what the caller gave has been checked."""
    raise InvalidInput(f"this needs BlackjackRules or RedDogRules, not {type(rules).__name__}")


@plan_for.register
def _red_dog_plan(
    rules: RedDogRules, chart: Chart | None, counting: CountingGiven, double_from: int | None
) -> Plan:
    if chart or counting:
        raise InvalidInput("Red Dog is dealt from a full shoe every round, and has no chart and no count")
    if double_from is None:
        worth_doubling = [spread for spread, start in red_dog_odds(rules).spreads.items() if start.double]
        double_from = min(worth_doubling, default=NEVER)
    return Plan(rules, double_from=whole("double_from", double_from, 1, NEVER))


@plan_for.register
def _blackjack_plan(
    rules: BlackjackRules, chart: Chart | None, counting: CountingGiven, double_from: int | None
) -> Plan:
    if double_from is not None:
        raise InvalidInput("doubling from a spread is for Red Dog")
    if counting is not None and not isinstance(counting, Counting):
        counting = Counting.from_dict(counting)
    for _, units in counting.bets if counting else ():
        if units * rules.min_bet > rules.max_bet:
            raise InvalidInput(
                f"a bet of {units:g} times min_bet ({rules.min_bet}) is above max_bet ({rules.max_bet})"
            )
    return Plan(rules, chart or chart_for(rules.of_play), counting)


def whole(name: str, value: object, least: int, most: float = 1e18) -> int:
    """Takes 1e9, and NumPy's numbers."""
    number: Any = value
    if (
        isinstance(value, bool | str)
        or not hasattr(value, "__int__")
        or not least <= number <= most
        or number % 1
    ):
        limits = f"from {least} to {most:.0f}" if most < 1e18 else f"of {least} or more"
        raise InvalidInput(f"{name} must be a whole number {limits}, not {quote(value)}")
    return int(number)


def results_so_far(
    plan: Plan, rounds: int, seed: int | None, workers: int | None, executor: Executor | None
) -> Generator[Result, None, None]:
    """After each job, in their order. Only a few are waiting at a time, so memory does not grow."""
    rounds = whole("rounds", rounds, 1)
    seed = secrets.randbits(32) if seed is None else whole("seed", seed, 0, 2**128)
    if workers is None:
        workers = _WORKERS_ELSEWHERE if executor else cores()
    else:
        workers = whole("workers", workers, 1, 4096)
    bets = {count: plan.counting.bet_at(count) if plan.counting else 1 for count in COUNTS}
    jobs = enumerate(range(0, rounds, ROUNDS_A_JOB))
    waiting: deque[Future[Counter[tuple[int, int]]]] = deque()
    found: Counter[tuple[int, float]] = Counter()
    if not executor:
        prepared(plan)
    # Kernels let go of the interpreter's lock, so threads use all cores.
    with nullcontext(executor) if executor else ThreadPoolExecutor(workers) as pool:
        try:
            while True:
                while len(waiting) < 3 * workers and (job := next(jobs, None)):
                    number, first_round = job
                    share = min(ROUNDS_A_JOB, rounds - first_round)
                    waiting.append(pool.submit(run_job, plan, seed, number, share))
                if not waiting:
                    return
                for (count, net), times in waiting.popleft().result().items():
                    found[count, net / BET] += times
                yield Result(seed, dict(found), bets)
        finally:
            for future in waiting:
                future.cancel()
