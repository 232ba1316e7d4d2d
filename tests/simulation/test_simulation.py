import itertools
import json
import math
import signal
import subprocess
import tomllib
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from decimal import Decimal
from importlib.resources import files
from multiprocessing import get_context
from random import Random

import numpy as np
import pytest
from distributed import Client, LocalCluster

from chiplead import BlackjackRules, InvalidInput, RedDogRules
from chiplead.blackjack.hands import points
from chiplead.bots.chart import ROWS, Chart
from chiplead.bots.chart_file import packaged_chart, read_chart, write_chart
from chiplead.core.cards import RANKS, Card
from chiplead.core.rules import Rules
from chiplead.games import start_round
from chiplead.odds import basic_strategy, expected_return
from chiplead.simulation import Result, kernel, simulate
from chiplead.simulation.counting import COUNTS, Counting
from chiplead.simulation.job import outcomes_of, prepared, shoes_for
from chiplead.simulation.lanes import LANES
from chiplead.simulation.running import ROUNDS_A_JOB, plan_for
from tests.support.command import CHIPLEAD, chiplead
from tests.support.harness import FILES
from tests.support.strategies import random_rules

HI_LO = tomllib.loads(files("chiplead.simulation").joinpath("hi-lo.toml").read_text())
BY_VALUE = [Card(rank) for rank in ("A", *RANKS[:-1])]


def wild_chart(rng):
    def cell(row):
        return rng.choice(
            ["P", "P", "Up", "Dh"] if row.startswith("pair") else ["S", "H", "H", "Dh", "Ds", "Uh"]
        )

    return Chart({row: tuple(cell(row) for _ in range(10)) for row in ROWS})


def count_of(plan, seen):
    if not (counting := plan.counting):
        return 0
    running = counting.first_count(plan.rules.decks) + sum(counting.tags[points(card) - 1] for card in seen)
    count = running * 52 // max(1, 52 * plan.rules.decks - len(seen)) if counting.true_count else running // 1
    return int(max(COUNTS[0], min(count, COUNTS[-1])))


def by_the_rules(plan, cards, start):
    """The count before the round, its result in tenths of the bet, and where it ends."""
    rules, counting, bet = plan.rules, plan.counting, 2 * plan.rules.bet_step * 5
    rules = type(rules)(**rules.to_dict() | {"min_bet": bet, "max_bet": bet})
    round, _ = start_round(rules, {1: Decimal(100 * bet)}, cards[start:]).apply(1, f"bet {bet}")
    while not round.finished:
        legal = round.legal(1)
        count = count_of(
            plan, (cards[: start + 3] + cards[start + 4 : start + round.dealt])[: 52 * rules.decks - 1]
        )
        if "stay" in legal:
            action = "double" if round.view().call.spread >= plan.double_from else "stay"
        elif "insure" in legal:
            action = (
                "insure"
                if counting and counting.insurance is not None and count >= counting.insurance
                else "decline"
            )
        else:
            chart = counting.chart_at(count, plan.chart) if counting else plan.chart
            action = chart.play(round.players[0].hands[round.hand].cards, round.dealer[0], legal)
        round, _ = round.apply(1, action)
    return count_of(plan, cards[:start]), int(10 * round.net[1] / bet), start + round.dealt


def random_plan(rng):
    if rng.random() < 0.1:
        return plan_for(random_rules(RedDogRules, rng), None, None, rng.randint(1, 12))
    rules = random_rules(BlackjackRules, rng, decks=rng.choice([1, 1, 1, 2]), min_bet=5, max_bet=500)
    counting = rng.choice(
        [
            None,
            None,
            HI_LO,
            HI_LO | {"system": "ko"},
            {"tags": {"5": 1.5, "T": -0.5}, "count": "true", "insurance": 0},
        ]
    )
    return plan_for(rules, rng.choice([packaged_chart(), wild_chart(rng)]), counting, None)


@pytest.mark.parametrize("seed", range(50))
def test_the_kernel_pays_every_round_as_the_rules_do(seed):
    plan = random_plan(Random(seed))
    game, shoes, together = prepared(plan)[0], shoes_for(plan, seed, 0), kernel.new_tally()
    rounds = kernel.side_by_side(game, shoes, together)
    names, size = list(map(Card, RANKS)) if plan.rules.game == "red-dog" else BY_VALUE, 52 * plan.rules.decks
    expected, alone = Counter(), kernel.new_tally()
    for lane in range(LANES):
        cards, start = [names[kind] for kind in shoes.cards[:, lane]], 0
        while start < game.cut:
            *outcome, end = by_the_rules(plan, cards, start)
            expected[tuple(outcome)] += 1
            if end > size:
                assert Counter(cards[size:end]) <= Counter(cards[:start]), "only discards are dealt on"
            elif lane < 4:
                assert kernel.one_round(game, shoes, alone, lane, start, size) == end
                assert outcomes_of(game, alone) == {tuple(outcome): 1}
                alone = kernel.new_tally()
            start = end
    assert outcomes_of(game, together) == expected
    assert rounds == expected.total()


@pytest.mark.parametrize(
    "rules",
    [
        BlackjackRules(penetration=0),
        BlackjackRules(
            penetration=0, decks=1, dealer_hits_soft_17=True, blackjack_pays="6:5", double_on="10-11"
        ),
        BlackjackRules(
            penetration=0, decks=2, dealer_peeks=False, surrender="late", resplit_aces=True, max_hands=3
        ),
        RedDogRules(decks=1),
    ],
)
def test_a_fresh_shoe_every_round_gives_the_exact_odds(rules):
    result = simulate(rules, rounds=4 * 10**7, seed=1)
    exact = expected_return(rules, chart=basic_strategy(rules) if rules.game == "blackjack" else None)
    assert abs(result.mean - exact) < 4 * result.standard_error


def chi_square_sigmas(observed, expected):
    return (((observed - expected) ** 2 / expected).sum() - observed.size) / math.sqrt(2 * observed.size)


def test_the_shuffle_is_fair():
    plan = plan_for(BlackjackRules(decks=8, split_by="rank"), None, None, None)
    game, shoes, decks = prepared(plan)[0], shoes_for(plan, 1, 0), []
    for _ in range(300):
        kernel.play(game, shoes, kernel.new_tally(), 1)
        decks.append(shoes.cards[:416].copy())
    cards = np.hstack(decks).astype(int)
    assert (np.arange(416) // 32 == np.sort(cards, axis=0).T).all()
    by_place = np.array([np.bincount(row, minlength=13) for row in cards])
    assert abs(chi_square_sigmas(by_place, by_place.mean()) + 416 / math.sqrt(2 * by_place.size)) < 4
    pairs = np.bincount((13 * cards[:-1] + cards[1:]).ravel()).reshape(13, 13)
    assert abs(chi_square_sigmas(pairs, (32 - np.eye(13)) / 13 / 415 * pairs.sum())) < 4
    between_shoes = np.bincount((13 * cards[:, 0::2] + cards[:, 1::2]).ravel())
    assert abs(chi_square_sigmas(between_shoes, between_shoes.mean())) < 4


@pytest.mark.parametrize("rounds", [1, 1000, ROUNDS_A_JOB + 1, 1e5])
def test_it_plays_just_the_rounds_asked_for(rounds):
    assert simulate(BlackjackRules(), rounds=rounds, seed=1).rounds == rounds


@pytest.mark.slow
def test_a_seed_gives_one_result_on_any_workers():
    run = {"rules": BlackjackRules(), "rounds": 3 * ROUNDS_A_JOB + 7, "seed": 5, "counting": HI_LO}
    alone = simulate(**run, workers=1)
    assert simulate(**run, workers=3) == alone
    assert simulate(**run | {"seed": 6}).outcomes != alone.outcomes
    with ProcessPoolExecutor(2, get_context("spawn")) as processes:
        assert simulate(**run, executor=processes) == alone
    loopback = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **loopback) as cluster,
        Client(cluster) as client,
    ):
        assert simulate(**run, executor=client.get_executor()) == alone


def test_counting_gains_where_the_count_is_high():
    result = simulate(BlackjackRules(), rounds=2 * 10**7, seed=1, counting=HI_LO)
    assert result.by_count[-3].mean < result.by_count[0].mean < 0 < result.by_count[3].mean
    assert result.interval[0] > 0
    assert sum(each.frequency for each in result.by_count.values()) == pytest.approx(1)


def test_the_figures_of_a_biased_coin():
    coin = Result(0, {(0, 1.0): 51, (0, -1.0): 49, (-1, 1.0): 100}, {0: 1, -1: 0})
    assert (coin.mean, coin.average_bet) == pytest.approx((0.01, 0.5))
    assert coin.frequencies == pytest.approx({"win": 0.51, "push": 0, "loss": 0.49})
    assert (coin.n0, coin.score) == pytest.approx((4999, 200.04), abs=0.01)
    assert coin.risk_of_ruin(50) == pytest.approx((49 / 51) ** 50, abs=1e-3)
    assert coin.risk_of_ruin(50, 10**9) == pytest.approx(coin.risk_of_ruin(50))
    assert coin.risk_of_ruin(50, 100) < 1e-9


FIFTEEN = {"hand": "hard 15", "dealer": "10"}


def fifteen_against_ten(plays, count):
    return (
        Counting.from_dict({"system": "hi-lo", "plays": plays})
        .chart_at(count, packaged_chart())
        .rows["hard 15"][8]
    )


def test_the_nearer_of_two_indices_wins_in_either_order():
    plays = tomllib.loads((FILES / "count-two-indices-one-cell.toml").read_text())["plays"]
    plays += [FIFTEEN | {"below": -3, "play": "Dh"}, FIFTEEN | {"below": -6, "play": "Ds"}]
    expected = {-7: "Ds", -6: "Dh", -4: "Dh", -3: "H", -1: "H", 0: "Uh", 3: "Uh", 4: "Us", 9: "Us"}
    for order in itertools.permutations(plays):
        assert {count: fifteen_against_ten(list(order), count) for count in expected} == expected


def test_tags_may_list_the_pictures():
    settings = tomllib.loads((FILES / "count-picture-tags.toml").read_text())
    assert Counting.from_dict(settings).tags == (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2)


def test_a_split_that_needs_doubling_afterwards_is_not_simulated_without_it():
    rules, text = BlackjackRules(double_after_split=False), (FILES / "chart-ph.csv").read_text()
    conditional, never, always = (
        simulate(rules, 10**5, seed=1, chart=read_chart(text.replace("Ph", cell))).mean
        for cell in ("Ph", "H", "P")
    )
    assert conditional == never != always


def test_ko_starts_at_its_usual_count():
    assert Counting.from_dict({"system": "KO"}).first_count(6) == -20


@pytest.mark.parametrize(
    ("counting", "words"),
    [
        ({"system": "hilow"}, 'did you mean "hi-lo"'),
        ({"tags": {"10": -2, "K": -1}}, "K counts as 10, so they need one tag, not -2 and -1"),
        ({"tags": {"Z": -1}}, '"Z" is not a card'),
        (
            {"system": "ko", "plays": [FIFTEEN | {"at": 0, "play": cell} for cell in "SH"]},
            "plays 1 and 2 differ",
        ),
        ({"tags": {"5": 0.3}}, "whole or half"),
        ({"system": "ko", "bet": {}}, 'did you mean "bets"'),
        ({"system": "ko", "bets": {"2": 101}}, "above max_bet"),
        ({"system": "ko", "bets": {"two": 1}}, 'not "two"'),
        ({"system": "ko", "plays": [{"hand": "hard 16", "dealer": 10, "play": "S"}]}, "play 1: it needs"),
        ({"system": "ko", "plays": [{"hand": "hard 16", "dealer": 10, "play": "P", "at": 0}]}, "only a pair"),
    ],
)
def test_a_bad_count_is_refused(counting, words):
    with pytest.raises(InvalidInput, match=words):
        simulate(BlackjackRules(), 1, counting=counting)


def test_the_command_plays_a_chart_and_draws(tmp_path):
    never_split = write_chart(packaged_chart()).replace(",P", ",H").replace(",", ";").lower()
    (chart := tmp_path / "chart.csv").write_text(f"Mine\n\n{never_split}", "utf-8-sig")
    command = ["simulate", "--rounds", "5M", "--seed", 1, "--json"]
    usual, own = (json.loads(chiplead(*command, *more).out) for more in ([], ["--chart", chart]))
    assert usual["rounds"] == 5 * 10**6
    assert own["interval"][1] < usual["interval"][0]
    outcome = chiplead(
        "simulate", "--rounds", "1e6", "--counting", "example", "--plot", tmp_path / "plot.png"
    )
    assert "Frequency" in outcome.out
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--rounds", "1.5"], "--rounds must be a whole number"),
        (["--rounds", "lots"], '--rounds: "lots" is not a number'),
        (["--rounds", "7,5"], "--rounds must be a whole number"),
        (["--plot", "x.txt"], "a plot's name ends in"),
        (["--double-from", 7], "is for Red Dog"),
    ],
)
def test_the_command_refuses(arguments, words):
    outcome = chiplead("simulate", *arguments)
    assert outcome.status == 2
    assert words in outcome.err


def test_another_game_is_refused():
    with pytest.raises(InvalidInput, match="BlackjackRules or RedDogRules, not Rules"):
        simulate(Rules(), 1)


@pytest.mark.slow
def test_ctrl_c_prints_what_there_is():
    # The first result interrupts, so that the test need not guess when there is one.
    code = (
        "import contextlib, signal, chiplead.cli as cli\n"
        "interrupt = lambda _: signal.raise_signal(signal.SIGINT)\n"
        "cli.simulate.progress_bar = lambda *_: contextlib.nullcontext(interrupt)\n"
        "cli.main()"
    )
    command = [CHIPLEAD[0], "-c", code, "simulate", "--rounds", "1e15", "--json"]
    done = subprocess.run(
        command,
        capture_output=True,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    assert json.loads(done.stdout)["rounds"] == ROUNDS_A_JOB
    assert "Stopped after" in done.stderr
