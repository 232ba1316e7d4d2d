"""CPU time of the exact odds: a whole game beside a peer's, and the slowest single hands."""

import argparse
import itertools
import resource
import statistics
import time

from benchmarks.peers import run_peer, use_one_core
from chiplead import BlackjackRules
from chiplead.odds import action_values, expected_return

CARDS = ["A", *map(str, range(2, 11))]
RULES = BlackjackRules()


def cpu_seconds(work, *arguments) -> float:
    began = time.process_time()
    work(*arguments)
    return time.process_time() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", help="a command that works out the default game and prints its return")
    peer = parser.parse_args().peer
    use_one_core()
    answer = expected_return(RULES)
    ours, theirs = [], []
    for _ in range(11):
        ours.append(cpu_seconds(expected_return, RULES))
        if peer:
            seconds, printed = run_peer(peer)
            assert abs(float(printed) - answer) < 1e-12, "the peer worked out another game"
            theirs.append(seconds)
    print(f"whole game: {statistics.median(ours) * 1000:.0f} ms")
    if peer:
        ratio = statistics.median(a / b for a, b in zip(ours, theirs, strict=True))
        print(f"peer: {statistics.median(theirs) * 1000:.0f} ms; ours takes {ratio:.2f} of its time")
    slowest = {}
    for cards, up in itertools.product(itertools.combinations_with_replacement(CARDS, 2), CARDS):
        seconds = statistics.median(cpu_seconds(action_values, RULES, " ".join(cards), up) for _ in range(5))
        kind = "with a split" if cards[0] == cards[1] else "without a split"
        slowest[kind] = max(slowest.get(kind, (0,)), (seconds, " ".join(cards), up))
    for kind, (seconds, hand, up) in slowest.items():
        print(f"slowest hand {kind}: {seconds * 1000:.1f} ms ({hand} against {up})")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main()
