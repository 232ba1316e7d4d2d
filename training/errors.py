"""How far each of the coach's shortcuts is from a slower and better answer, on tables that it never saw."""

import argparse
from collections import defaultdict

import numpy as np

from chiplead.coach.solver import basic_hand, whole_hand
from chiplead.coach.solver.bot_bets import with_bots_bets
from chiplead.coach.solver.foresight.judge import Judge
from chiplead.coach.solver.foresight.likely_bets import best_bets, best_of_each, likely_bets
from chiplead.coach.solver.tables import Tables
from chiplead.odds.hands import Floats
from training.outcomes import by_basic_strategy, duels, outcomes, playing_for_places
from training.random_tables import RandomTables
from training.self_play import stray

_SAMPLES = 4000
_MOST_BETS_SOLVED = 8


class ExactJudge(Judge):
    """Two seats on coarse steps, by backward induction over every bet of every hand."""

    def __init__(self) -> None:
        super().__init__()
        self._known: dict[tuple[int, ...], Floats] = {}

    def chances(self, tables: Tables) -> Floats:
        keys = [(tables.terms.hands_left, *stacks) for stacks in tables.stacks.astype(int).tolist()]
        if new := {key: at for at, key in enumerate(keys) if key not in self._known}:
            of_first, after_first = likely_bets(tables[np.array([*new.values()])], 0)
            of_second, after_both = likely_bets(after_first, 1)
            found = whole_hand.chances(self, after_both)
            found = found[best_of_each(of_second, found[:, 1])]
            self._known.update(zip(new, found[best_of_each(of_first, found[:, 0])], strict=True))
        return np.array([self._known[key] for key in keys])


class PlayingJudge(Judge):
    """Against bots, it makes the best bet and plays the hand."""

    def __init__(self, rng: np.random.Generator) -> None:
        super().__init__()
        self._rng = rng

    def chances(self, tables: Tables) -> Floats:
        found = np.zeros(tables.stacks.shape)
        for me in np.unique(tables.me).tolist():
            _, best = best_bets(Judge(), with_bots_bets(tables[tables.me == me], range(me)), me)
            found[tables.me == me] = outcomes(Judge(), best, self._rng)
        return found


def with_bets(tables: Tables, rng: np.random.Generator) -> Tables:
    """One table twice. The seat `me` makes its best bet and then any other, and the others bet well."""
    me, tables = int(tables.me[0]), tables[np.zeros(2, int)]
    for seat in range(tables.seats):
        if seat != me and not tables.terms.among_experts:
            tables = with_bots_bets(tables, range(seat, seat + 1))
            continue
        amounts = best_bets(Judge(), tables, seat)[1].bets[:, seat]
        if seat == me:
            amounts[1] = stray(tables, seat, rng).bets[1, seat]
        tables = tables.with_bet(seat, amounts)
    return tables


def misses(name: str, tables: Tables, rng: np.random.Generator) -> dict[str, Floats]:
    judge, terms = Judge(), tables.terms
    if name == "two-1":
        if terms.rules.max_hands == 1 or not terms.rules.insurance:
            return {}
        return {"leaving out splits and insurance": whole_hand.chances(judge, tables) - duels(tables)}
    if name.startswith("two"):
        if terms.limits.most > _MOST_BETS_SOLVED * terms.limits.step or terms.hands_left > 6:
            return {}
        if terms.rules.double_for_less or terms.rules.insurance or terms.rules.max_hands > 1:
            return {}
        exact = whole_hand.chances(ExactJudge(), tables)
        return {"two seats, earlier hands, against induction": whole_hand.chances(judge, tables) - exact}
    if name == "more-1":
        sampled = playing_for_places(judge, tables, rng, _SAMPLES)
        if tables.seats == 3:
            return {"playing for places, against induction": sampled - whole_hand.chances(judge, tables)}
        return {"the net of the last hand, against playing for places": judge.chances(tables) - sampled}
    if name.startswith("bots"):
        few, many = (basic_hand.luck_for(tables.seats, 1, count, rng) for count in (384, 1024))
        found = basic_hand.chances(judge, tables, many if terms.near_a_cut else few)
        deeper = basic_hand.chances(
            PlayingJudge(rng), tables, basic_hand.luck_for(tables.seats, 1, 1024, rng)
        )
        return {f"the nets after {name}, against playing two hands": found - deeper}
    if terms.knockout_now:
        played = playing_for_places(judge, tables, rng, _SAMPLES // 4)
    else:
        played = by_basic_strategy(judge, tables, rng, _SAMPLES)
    return {f"the net {name}, against playing one hand": judge.chances(tables) - played}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=100, help="tables tried for each net")
    parser.add_argument("--only", default="", help="the nets whose names hold this")
    options, rng = parser.parse_args(), np.random.default_rng(0)
    random_tables = RandomTables(rng)
    found: dict[str, list[Floats]] = defaultdict(list)
    names = ["two-1", "two-2", "two-3", "two-4"] * 4 + ["more-1"] * 2
    for name in [*names, "more-2", "more-3", "more-4", "bots-2", "bots-3", "bots-4"]:
        for _ in range(options.tables if options.only in name else 0):
            tables = with_bets(random_tables.for_net(name, 1), rng)
            for title, miss in misses(name, tables, rng).items():
                found[title].append(100 * miss[:, tables.me[0]])
    print("| Shortcut | Tables | Points off on average | In 19 of 20 | Between two bets, in 19 of 20 |")
    for title, points in found.items():
        off, between = np.abs(points), np.abs(np.diff(points))
        figures = (off.mean(), np.quantile(off, 0.95), np.quantile(between, 0.95))
        print(f"| {title} | {len(points)} |", " | ".join(f"{figure:.1f}" for figure in figures), "|")


if __name__ == "__main__":
    main()
