"""The coach beside positions that were solved by backward induction, in points of the chance to advance."""

import argparse
import contextlib
import statistics
import time
from collections import Counter, defaultdict
from random import Random

import numpy as np

from chiplead.bots.bot import Decision
from chiplead.coach import advise
from chiplead.coach.solver.plays.last_play import TooManyBoards
from chiplead.coach.solver.plays.outlook import METHODS
from chiplead.coach.solver.solve import plays_by
from chiplead.coach.solver.table import Table
from chiplead.records.position import parse_position
from tests.support.harness import cases
from tests.support.positions import random_last_play, score


def shortcuts(count: int) -> None:
    """How far each quicker way to play the rivals' last hands is from the best, on random positions."""
    rng, distances, used = Random(1), defaultdict(list), defaultdict(Counter)
    for number in range(count):
        seats = 3 + number % 5
        asked = parse_position(random_last_play(rng, seats, advance=rng.choice([1, 2])))
        decision = Decision.in_round(asked.round, asked.seat, asked.situation)
        table, found = Table.of(decision, (), "expert", 1, 0), {}
        for method in METHODS:
            with contextlib.suppress(TooManyBoards):
                curves = plays_by(method, table, decision)[0]
                found[method] = np.array([curve.chances.max() for curve in curves.values()])
        best = next(iter(found))
        used[seats][METHODS.index(best) + 1] += 1
        for method in list(found)[1:]:
            distances[method].append(100 * np.abs(found[method] - found[best]).max())
    for method, points in distances.items():
        print(
            f"{method}: off by {np.mean(points):.2f} on average, "
            f"at most {np.quantile(points, 0.9):.2f} in nine of ten"
        )
    print(
        "the method used, by seats:", {seats: dict(sorted(counts.items())) for seats, counts in used.items()}
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kind", default="", help="only the kinds whose name holds this")
    parser.add_argument("--shortcuts", type=int, default=150, help="random positions to try them on")
    options, by_kind = parser.parse_args(), defaultdict(list)
    for case in cases("perfect_play"):
        if options.kind in case["kind"]:
            began = time.process_time()
            advice = advise(case["position"])
            seconds = time.process_time() - began
            loses, off = score(advice, case["chances"])
            # The cases' endless shoe accounts for 0.3 points.
            by_kind[case["kind"]].append((loses, off, off <= 100 * advice.error + 0.3, seconds))
    for kind, rows in by_kind.items():
        loses, off, covered, seconds = zip(*rows, strict=True)
        print(f"{kind} ({len(rows)} positions)")
        print(f"  the best action loses {statistics.mean(loses):.2f} on average, {max(loses):.2f} at worst")
        print(
            f"  off by {statistics.mean(off):.2f} on average, and within the stated error in {sum(covered)}"
        )
        print(f"  median {statistics.median(seconds):.2f} s")
    shortcuts(options.shortcuts)


if __name__ == "__main__":
    main()
