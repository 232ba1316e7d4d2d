"""Rounds a CPU-second of the simulator on one core, beside a peer's; and how it scales."""

import argparse
import os
import resource
import statistics
import time
import tomllib
from importlib.resources import files

from benchmarks.peers import run_peer, use_one_core
from chiplead import BlackjackRules, RedDogRules
from chiplead.simulation import simulate

HI_LO = tomllib.loads(files("chiplead.simulation").joinpath("hi-lo.toml").read_text())
GAMES = {
    "flat bets, basic strategy": (BlackjackRules(), None),
    "Hi-Lo with index plays": (BlackjackRules(), HI_LO),
    "Red Dog": (RedDogRules(), None),
}
ROUNDS = 10**8


def speed(rules, counting=None, rounds=ROUNDS, workers=1, clock=time.process_time) -> float:
    began = clock()
    simulate(rules, rounds, 1, workers, counting=counting)
    return rounds / (clock() - began)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--peer", help="a command that plays the default game, and prints its number of rounds"
    )
    peer = parser.parse_args().peer
    for game in GAMES.values():
        speed(*game, rounds=1000)
    for rounds in (10**7, 10**9):
        speed(BlackjackRules(), rounds=rounds, workers=os.cpu_count())
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"peak memory after {rounds:,} rounds: {peak:.0f} MB")
    walls = [
        [speed(BlackjackRules(), None, 3 * ROUNDS, n, time.perf_counter) for n in (1, 2)] for _ in range(5)
    ]
    print(f"two workers: {statistics.median(two / one for one, two in walls):.2f} times one")
    use_one_core()
    ours, theirs = {name: [] for name in GAMES}, []
    for _ in range(3):
        for name, game in GAMES.items():
            ours[name].append(speed(*game))
        if peer:
            seconds, printed = run_peer(peer)
            theirs.append(int(printed) / seconds)
    for name, speeds in ours.items():
        ratio = (
            f", {statistics.median(speeds) / statistics.median(theirs):.0f} times the peer" if peer else ""
        )
        print(f"{name}: {statistics.median(speeds) / 1e6:.0f} million rounds a second{ratio}")
    if peer:
        print(f"peer: {statistics.median(theirs) / 1e6:.2f} million")


if __name__ == "__main__":
    main()
