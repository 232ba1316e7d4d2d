"""CPU seconds and error of the coach's advice, warm and on one core, over random positions."""

import argparse
import json
import resource
import statistics
import tempfile
import time
from pathlib import Path
from random import Random

from benchmarks.peers import run_peer, use_one_core
from chiplead.arena.match import BOTS, table_settings
from chiplead.arena.table import OfflineTable, one_table
from chiplead.coach import advise
from chiplead.core.cards import DECK
from chiplead.games import start_round
from chiplead.records.position import Position, write_position
from chiplead.room.analysis.jobs import warm_up_coach
from tests.support.positions import position

POSITIONS, REVIEWS = 12, 4


def random_position(rng, seats, hands_left, betting):
    stacks = [rng.randrange(700, 1400, 5) for _ in range(seats)]
    bets = [rng.randrange(25, 400, 25) for _ in range(rng.randrange(seats) if betting else seats)]
    cards = "" if betting else " ".join([*rng.sample(DECK, 2 * seats), str(rng.randint(2, 10)), "??"])
    plays = [] if betting else [f"{seat} stand" for seat in range(1, rng.randint(1, seats))]
    return position(
        stacks, bets, cards, plays, hands_left=hands_left, advance=rng.randint(1, min(2, seats - 1))
    )


def positions_of_a_review(seed):
    """Every decision of an expert who lasts all 20 hands among five others."""
    rng, settings, found = Random(seed), table_settings(6), []
    heat, table = one_table(settings, 6, rng), OfflineTable(settings.rules, rng)

    def noting(decision):
        now, dealt = decision.tournament, table.deal.round
        # A position numbers its seats in their order of play.
        numbers = {seat: number for number, seat in enumerate(now.stacks, 1)}
        stacks = {numbers[seat]: chips for seat, chips in now.stacks.items()}
        round = start_round(settings.rules, stacks, dealt.cards_dealt if dealt else ())
        bets = [(seat, f"bet {bet}") for seat, bet in now.bets.items()]
        for seat, action in [(move.seat, move.action) for move in dealt.moves] if dealt else bets:
            round, _ = round.apply(numbers[seat], action)
        found.append(write_position(Position(round, {seat: str(seat) for seat in stacks}, now)))
        return BOTS["expert"](decision)

    players = dict.fromkeys(heat.stacks, BOTS["expert"]) | {1: noting}
    while heat.is_playing(1) and heat.played < heat.hands:
        heat = table.play_hand(heat, players)
    return found if found[-1]["tournament"]["hands_left"] == 1 else positions_of_a_review(seed + REVIEWS)


def time_reviews(peer):
    positions = [each for seed in range(REVIEWS) for each in positions_of_a_review(seed)]
    began = time.process_time()
    for data in positions:
        advise(data)
    ours = time.process_time() - began
    print(
        f"a review of 20 hands at six seats, {len(positions) / REVIEWS:.0f} decisions: {ours / REVIEWS:.2f} s"
    )
    if peer:
        with tempfile.TemporaryDirectory() as folder:
            (file := Path(folder, "positions.json")).write_text(json.dumps(positions), "utf-8")
            theirs = float(run_peer(f"{peer} {file}")[1])
        print(f"the peer: {theirs / REVIEWS:.2f} s, so ours is {ours / theirs:.3f} of it")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--peer", help="a command that is given a file of positions, and prints its warm CPU seconds for them"
    )
    options = parser.parse_args()
    use_one_core()
    warm_up_coach()
    time_reviews(options.peer)
    rng = Random(1)
    print("decision seats hands left  median s  slowest s  largest error")
    for betting in (False, True):
        for seats in (2, 3, 7):
            for hands_left in (1, 3, 20):
                seconds, errors = [], []
                for number in range(POSITIONS):
                    data, began = random_position(rng, seats, hands_left, betting), time.process_time()
                    errors.append(advise(data, "steady" if number % 3 == 0 else "expert").error)
                    seconds.append(time.process_time() - began)
                figures = f"{statistics.median(seconds):>10.3f}{max(seconds):>11.3f}{max(errors):>15.4f}"
                print(f"{'bet' if betting else 'play':<9}{seats:>5}{hands_left:>11}{figures}")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main()
