"""How far the coach's shortcuts move the chance to reach a target, in points, and how long it takes."""

import argparse
import time
from random import Random

import numpy as np

from chiplead import BlackjackRules
from chiplead.coach import advise
from chiplead.coach.solver.one_hand.draws import full_shoe
from chiplead.coach.solver.target.backward import BackwardPass
from chiplead.coach.solver.target.hand import WholeHand
from tests.support import brute_force
from tests.support.positions import for_target

PLAIN = {"max_hands": 1, "insurance": False, "double_for_less": False}
STAKES = [(5, 500, 1), (5, 500, 5), (10, 500, 10), (25, 500, 25), (100, 1000, 100)]


def report(what: str, gaps: list[np.ndarray]) -> None:
    """Each of `gaps` is by [stack, bet]."""
    off = 100 * np.abs(np.concatenate([each.ravel() for each in gaps]))
    between = 100 * np.concatenate([np.abs(each - np.roll(each, 1, axis=1)).ravel() for each in gaps])
    print(f"{what}: off by {off.mean():.2f} on average, {np.percentile(off, 95):.2f} in 19 of 20,", end=" ")
    print(f"{off.max():.2f} at worst; between two bets {np.percentile(between, 95):.2f} in 19 of 20")


def beside_brute_force(hands_left: int, **settings: object) -> np.ndarray:
    rules, target = BlackjackRules(min_bet=2, max_bet=10, bet_step=2, **settings), 40
    stacks, bets = (
        each.ravel() for each in np.meshgrid(range(100, 460, 5), (20, 80, 40, 100, 60), indexing="ij")
    )
    known = brute_force.chances_of_bets(
        rules, brute_force.prospects(rules, target, hands_left - 1), stacks, bets
    )
    later = BackwardPass(rules, 10.0 * target).prospects(hands_left - 1)
    return (WholeHand(full_shoe(rules)).chances(later, 1.0 * stacks, 1.0 * bets) - known).reshape(-1, 5)


def splits_beside_brute_force(rng: Random) -> np.ndarray:
    """[1, 2]: splitting a random pair, and standing on it."""
    settings = {"decks": 8, "min_bet": 2, "max_bet": 10, "bet_step": 2, "max_hands": 2}
    pair, up, bet, stack = rng.randint(2, 10), rng.randint(2, 9), rng.choice([6, 8, 10]), rng.randint(20, 45)
    rules, lanes = BlackjackRules(**settings), np.array([[up], [10 * stack], [10 * bet], [0]])
    known = brute_force.Hands(rules, brute_force.prospects(rules, 40, 0), *lanes).first_plays(pair, pair)
    advice = advise(for_target(40, [stack], [bet], f"{pair} {pair} {up} ??", **settings))
    return np.array([[advice.chance(verb) - known[verb][0] for verb in ("split", "stand")]])


def beside_more_detail(rng: Random, stakes: tuple[int, int, int], **settings: object) -> list[np.ndarray]:
    least, most, step = stakes
    rules = BlackjackRules(min_bet=least, max_bet=most, bet_step=step, **settings)
    target, hand, gaps = 10.0 * rng.randrange(2 * most, 5 * most, step), WholeHand(full_shoe(rules)), []
    passes = BackwardPass(rules, target), BackwardPass(rules, target, detail=3)
    for hands_left in (2, 3, 4, 5, 7, 10, 20, 30):
        stacks = 10.0 * np.repeat(
            [rng.randrange(most, int(target / 10) + most // 2, step) for _ in range(30)], 10
        )
        bets = 10.0 * np.array([rng.randrange(least, most + 1, step) for _ in stacks])
        usual, closer = (hand.chances(each.prospects(hands_left - 1), stacks, bets) for each in passes)
        gaps.append((usual - closer).reshape(-1, 10))
    return gaps


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["time", "detail", "amounts", "splits", "resplits"])
    parts, rng = parser.parse_args().parts, Random(1)
    if "time" in parts:
        advise(for_target(1400, [1000], hands_left=2))
        for hands_left in (2, 7, 20, 30, 1000):
            for name, rules in (("steps of 1", {}), ("steps of 50", {"min_bet": 50, "bet_step": 50})):
                began = time.process_time()
                advise(for_target(1500 + 50 * hands_left % 950, [1000], hands_left=hands_left, **rules))
                print(f"{hands_left} hands, {name}: {time.process_time() - began:.2f} s")
    if "detail" in parts:
        gaps = [beside_more_detail(rng, stakes, **rules) for stakes in STAKES for rules in ({}, PLAIN)]
        report("Some stacks and bets", [each for some in gaps for each in some])
    if "amounts" in parts:
        rule_sets = ({}, {"surrender": "late"}, {"dealer_peeks": False})
        gaps = [beside_brute_force(hands, max_hands=2, **rules) for hands in (1, 2, 4) for rules in rule_sets]
        report("Some amounts and ways to split", gaps)
    if "splits" in parts:
        gaps = [splits_beside_brute_force(rng) for _ in range(150)]
        print(
            f"Doubles after a split: {np.percentile(100 * np.abs(gaps)[:, 0, 0], [50, 95, 100]).round(2)}",
            end=" ",
        )
        print("at the median, in 19 of 20 and at worst")
    if "resplits" in parts:
        for hands_left in (1, 2):
            report(
                f"One split, {hands_left} left", [beside_brute_force(hands_left, **PLAIN | {"max_hands": 4})]
            )


if __name__ == "__main__":
    main()
