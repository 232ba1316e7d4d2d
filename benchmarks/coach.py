"""CPU seconds and error of the coach's advice, warm and on one core, over random positions."""

import statistics
import time
from random import Random

from benchmarks.peers import use_one_core
from chiplead.coach import advise
from chiplead.core.cards import DECK
from chiplead.room.analysis.jobs import warm_up_coach
from tests.support.positions import position

POSITIONS = 12


def random_position(rng, seats, hands_left, betting):
    stacks = [rng.randrange(700, 1400, 5) for _ in range(seats)]
    bets = [rng.randrange(25, 400, 25) for _ in range(rng.randrange(seats) if betting else seats)]
    cards = "" if betting else " ".join([*rng.sample(DECK, 2 * seats), str(rng.randint(2, 10)), "??"])
    plays = [] if betting else [f"{seat} stand" for seat in range(1, rng.randint(1, seats))]
    return position(
        stacks, bets, cards, plays, hands_left=hands_left, advance=rng.randint(1, min(2, seats - 1))
    )


def main() -> None:
    use_one_core()
    warm_up_coach()
    rng = Random(1)
    print("decision seats hands left  median s  slowest s  largest error")
    for betting in (False, True):
        for seats in (2, 6):
            for hands_left in (1, 3, 20):
                seconds, errors = [], []
                for number in range(POSITIONS):
                    data, began = random_position(rng, seats, hands_left, betting), time.process_time()
                    errors.append(advise(data, "steady" if number % 3 == 0 else "expert").error)
                    seconds.append(time.process_time() - began)
                figures = f"{statistics.median(seconds):>10.3f}{max(seconds):>11.3f}{max(errors):>15.4f}"
                print(f"{'bet' if betting else 'play':<9}{seats:>5}{hands_left:>11}{figures}")


if __name__ == "__main__":
    main()
