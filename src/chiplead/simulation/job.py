"""A share of a simulation. It depends on its number and the seed, and never on who plays it."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache, singledispatch

import numpy as np

from chiplead.blackjack.rules import BlackjackRules
from chiplead.bots.chart import Chart
from chiplead.bots.chart_file import packaged_chart
from chiplead.core.cards import RANKS
from chiplead.core.errors import InvalidInput
from chiplead.core.rules import Rules
from chiplead.odds.hands import Floats, Ints
from chiplead.red_dog.rules import RedDogRules
from chiplead.simulation import kernel
from chiplead.simulation.counting import COUNTS, Counting
from chiplead.simulation.kernel import WIDEST, Game, Tally
from chiplead.simulation.machine import blackjack_machine, red_dog_machine
from chiplead.simulation.playbook import TEN, kinds_of_card, playbook
from chiplead.simulation.shoes import Shoes, new_shoes

# Tags may be halves, so kernels count in those.
_HALVES = 2


@dataclass(frozen=True)
class Plan:
    rules: Rules
    chart: Chart | None = None
    counting: Counting | None = None
    double_from: int = 0


@lru_cache(maxsize=8)
def prepared(plan: Plan) -> tuple[Game, Ints]:
    """The game, and how many cards of each kind its shoe holds."""
    size = 52 * plan.rules.decks
    scale = np.full(size + 1, 1 / _HALVES)
    if plan.counting and plan.counting.true_count:
        cards_left = np.arange(size, -1, -1).clip(1)
        scale *= 52 / cards_left
    return _game_and_shoe(plan.rules, plan, scale)


@singledispatch
def _game_and_shoe(rules: Rules, plan: Plan, scale: Floats) -> tuple[Game, Ints]:
    raise InvalidInput(f"the simulator has no machine for {type(rules).__name__}")


@_game_and_shoe.register
def _blackjack(rules: BlackjackRules, plan: Plan, scale: Floats) -> tuple[Game, Ints]:
    assert plan.chart
    book = playbook(rules, plan.chart, plan.counting)
    game = Game(blackjack_machine(book), book, scale, cut=max(1, rules.cut_card))
    return game, kinds_of_card(rules)


@_game_and_shoe.register
def _red_dog(rules: RedDogRules, plan: Plan, scale: Floats) -> tuple[Game, Ints]:
    # Its machine hands nothing over, so any playbook will do.
    unused = playbook(BlackjackRules(), packaged_chart(), None)
    game = Game(red_dog_machine(rules, plan.double_from), unused, scale, cut=1)
    return game, np.full(len(RANKS), 4 * rules.decks)


def shoes_for(plan: Plan, seed: int, number: int) -> Shoes:
    _, counts = prepared(plan)
    tags, first = np.zeros(0), 0.0
    if counting := plan.counting:
        tags = np.array(counting.tags)[np.minimum(range(len(counts)), TEN)]
        first = counting.first_count(plan.rules.decks)
    own_seed = np.random.SeedSequence(seed, spawn_key=(number,))
    return new_shoes(counts, (_HALVES * tags).astype(np.int64), int(_HALVES * first), own_seed)


def outcomes_of(game: Game, tally: Tally) -> Counter[tuple[int, int]]:
    """How many rounds there were at each count with each result, in tenths of the bet."""
    found: Counter[tuple[int, int]] = Counter()
    for table, results in (
        (tally.by_machine, game.machine.results),
        (tally.by_plain_code, range(-WIDEST, WIDEST + 1)),
    ):
        for count, result in zip(*table.nonzero(), strict=True):
            found[COUNTS[count], int(results[result])] += int(table[count, result])
    return found


def run_job(plan: Plan, seed: int, number: int, rounds: int) -> Counter[tuple[int, int]]:
    game, _ = prepared(plan)
    tally = kernel.new_tally()
    kernel.play(game, shoes_for(plan, seed, number), tally, rounds)
    return outcomes_of(game, tally)
