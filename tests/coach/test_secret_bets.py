from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from benchmarks import secret_bets as benchmark
from chiplead import BlackjackRules
from chiplead.arena.table import OfflineTable, one_table
from chiplead.bots.bot import Decision
from chiplead.bots.steady import steady
from chiplead.coach import advise, reasons
from chiplead.coach.expert import expert
from chiplead.coach.explain import advice_for
from chiplead.coach.hints import hint_in_points
from chiplead.coach.review import Verdict, judge, questions
from chiplead.coach.solver.secret.guesses import guesses
from chiplead.coach.solver.solve import solve
from chiplead.coach.solver.table import Table
from chiplead.core.actions import Action
from chiplead.core.json import dumps, loads
from chiplead.games import start_round
from chiplead.records.position import parse_position
from chiplead.records.proof import full_shoe
from chiplead.tournament.settings import TournamentSettings
from tests.support.positions import SIX, position

SECRET = "? secret"


def decision_at(data, secret_bets=0):
    at = parse_position(data)
    return Decision.in_round(at.round, at.seat, replace(at.situation, secret_bets=secret_bets))


def guesses_at(data):
    table = Table.of(decision_at(data), (), "expert", 1, 0)
    guessed = guesses(table, 24)
    return guessed.weights, guessed.tables(table)


def test_a_last_play_is_the_average_over_the_guesses():
    def facing(bet):
        return position([1100, 1000], [bet, 300], "10 9 9 2 8 ??", ["1 stand"], bet_step=5)

    advice, (weights, tables) = advise(facing(SECRET)), guesses_at(facing(SECRET))
    told = [advise(facing(int(table.bets[0]) // 10)) for table in tables]
    assert len(told) > 5
    for action in ("stand", "double 300"):
        assert advice.chance(action) == pytest.approx(weights @ [each.chance(action) for each in told])
    # After a hit the amount is still unknown, so the draws cannot suit each guess.
    assert advice.chance("hit") < weights @ [each.chance("hit") for each in told] - 0.005
    assert advice.error > max(each.error for each in told) + 0.05


@pytest.mark.parametrize(
    ("data", "who"),
    [
        (position([1100, 1000], [SECRET]), "Ann"),
        (position([1100, 1000], [SECRET], hands_left=9), "Ann"),
        (position(SIX, [SECRET, 300, SECRET], advance=2), "Ann and Cy"),
        (position([1100, 1000], [SECRET, 300], "10 9 7 2 A ??", ["1 insure"]), "Ann"),
        (position([1100, 1000], [300, SECRET], "10 6 7 2 8 ??", hands_left=5), "Bo"),
        (position(SIX[:3], [200, SECRET, SECRET], "6 4 8 5 10 9 7 ??"), "Bo and Cy"),
    ],
)
def test_every_kind_of_decision_says_whose_bet_is_secret(data, who):
    at = parse_position(data)
    advice = advice_for(at, "expert", every_seat=True)
    assert f"{who} bet in secret, so the coach averages" in advice.explanation
    assert all(0 < choice.chance < 1 for choice in advice.choices)
    assert advice.error > 0.02
    assert sum(advice.seats.values()) == pytest.approx(data["tournament"]["advance"])


def test_a_hint_says_so_and_calls_no_secret_bet_best():
    hint = hint_in_points(decision_at(position([1100, 1000], [SECRET])), (), {1: "Ann"}, "steady", False)
    assert "Ann bet in secret" in hint.details
    assert hint.worth(Action.parse("bet 500")).best
    assert not hint.worth(Action.parse("bet 500 secret")).best


@pytest.mark.parametrize(
    ("cards", "plays", "rules", "largest"),
    [
        ("10 9 9 2 8 ??", ["1 stand"], {}, 400),
        ("6 5 9 2 8 ?? 9", ["1 double"], {}, 399),
        ("6 5 9 2 8 ?? 9", ["1 double"], {"double_for_less": False}, 200),
        ("8 8 9 2 7 ?? 3 9 10", ["1 split", "1 double", "1 stand"], {"double_for_less": False}, 133),
        ("8 8 9 2 A ?? 3 9 10", ["1 insure", "2 decline", "1 split", "1 double", "1 stand"], {}, 199),
    ],
)
def test_each_guess_is_a_hand_that_the_rules_allow(cards, plays, rules, largest):
    data = position([400, 1000], [SECRET, 300], cards, plays, **rules)
    weights, tables = guesses_at(data)
    assert weights.sum() == pytest.approx(1)
    assert max(table.seats[0].bet for table in tables) == largest
    for table in tables:
        seat, real = table.seats[0], parse_position(data).round
        amounts = {"bet": seat.bet, "insure": seat.insurance, "double": seat.hands[0].stake - seat.bet}
        round = start_round(real.rules, real.stacks, real.cards)
        for move in real.moves:
            action = Action(move.verb, amounts.get(move.verb)) if move.seat == 1 else move.action
            round, _ = round.apply(move.seat, action)
        assert round.view().seat(1).hands == seat.hands
        assert round.view().seat(1).chips == seat.chips


@pytest.mark.parametrize(
    ("stack", "cards", "plays", "safe"),
    [
        (1601, "10 9 9 8 8 ??", ["1 stand"], True),
        (1600, "10 9 9 8 8 ??", ["1 stand"], False),
        (2101, "6 5 9 8 8 ?? 9", ["1 double"], True),
        (2100, "6 5 9 8 8 ?? 9", ["1 double"], False),
        (1850, "A K 9 8 8 ??", ["1 stand"], False),
        (1096, "10 6 9 8 8 ?? 10", ["1 hit"], True),
        (1095, "10 6 9 8 8 ?? 10", ["1 hit"], False),
    ],
)
def test_a_place_is_sure_only_whatever_the_amount(stack, cards, plays, safe):
    advice = advise(position([1000, stack], [SECRET, 100], cards, plays))
    assert (advice.chance("stand") == 1) is safe
    assert isinstance(advice.reason, reasons.Safe) is safe


def test_a_chance_that_rests_on_an_unlikely_amount_is_not_missed():
    """Only the largest bet leaves Ann, who has bust, within reach."""
    advice = advise(position([1000, 251], [SECRET, 250], "10 6 10 10 8 ?? 10", ["1 hit"]))
    assert 0 < advice.chance("stand") < 0.5


def test_a_sum_says_what_it_supposes_of_a_secret_bet():
    def words(bet):
        return advise(position([1000, 1300], [bet, 300], "10 9 10 8 8 ??", ["1 stand"])).explanation

    assert "Suppose" not in words(500)
    assert "Suppose Ann bets " in words(SECRET)


def test_rivals_secret_bets_do_not_bear_on_a_target():
    def advice(bet):
        data = position([1000, 1000], [bet, 300], "10 9 9 2 8 ??", ["1 stand"])
        return advise(data | {"tournament": {"hands_left": 1, "advance": 0, "target": 1500}})

    assert advice(SECRET) == advice(200)


def record(bet, double):
    plays = [f"1 double {double}", "2 stand"]
    data = position([500, 600], [f"{bet} secret", 100], "6 5 10 8 8 10 9", plays)
    return data | {"proof": {"shoe": list(full_shoe(6))}}


def test_a_review_is_the_same_whatever_a_rival_hid():
    small, large = (
        [judge(question, "expert", False) for question in questions(record(*amounts), "Bo")]
        for amounts in ((5, 5), (499, 1))
    )
    assert small == large
    assert small[1].position["actions"] == ["1 bet ? secret", "2 bet 100", "1 double"]


def test_a_secret_bet_is_not_graded():
    question, _ = questions(record(5, 5), "Ann")
    hidden, shown = (
        judge(replace(question, action=bet), "steady", False) for bet in ("bet 5 secret", "bet 5")
    )
    assert (shown.graded, shown.mistake) == (True, True)
    assert (hidden.graded, hidden.mistake, hidden.is_best, hidden.loss) == (False, False, False, 0)
    assert hidden.explanation.startswith("A secret bet is not graded")
    assert not Verdict.stored(loads(dumps(hidden.to_store()))).graded


@pytest.mark.parametrize(
    ("data", "hides"),
    [
        (position([1100, 1000]), True),
        (position([1100, 1000], [SECRET]), True),
        (position([1100, 1000], hands_left=2), False),
        (position([4000, 1000]), False),
        (position([1100, 1000, 1050], hands_left=9, advance=2, knockouts_in=[1]), True),
        (position([900, 1000, 1500, 1600], hands_left=9, knockouts_in=[1]), True),
        (position([1500, 1000, 900, 1600], hands_left=9, knockouts_in=[1]), False),
        (position([1500, 1000, 1600, 900], [5, 5, 5], hands_left=9, knockouts_in=[1]), False),
    ],
)
def test_the_expert_keeps_its_secret_bet_for_a_deciding_hand(data, hides):
    assert expert(decision_at(data, secret_bets=1)).secret is hides
    assert not expert(decision_at(data)).secret


def test_the_expert_varies_its_secret_bet():
    decision = decision_at(position([1100, 1000]), secret_bets=1)
    amounts = Counter(expert(replace(decision, luck=luck)).amount for luck in range(40))
    assert len(amounts) > 4
    assert max(amounts.values()) < 20


def test_its_luck_comes_from_the_table_and_not_from_what_rivals_see():
    settings = TournamentSettings.from_dict({"seats": 2, "advance": 1, "hands": 1, "secret_bets": 1})
    heat = one_table(settings, 2, Random(0))
    players = dict(zip(heat.order, (expert, steady), strict=True))

    def first_bet(seed):
        table = OfflineTable(BlackjackRules(), Random(seed))
        table.play_hand(heat, players)
        return table.deal.round.moves[0].action

    bets = [first_bet(seed) for seed in range(8)]
    assert all(bet.secret for bet in bets)
    assert len(set(bets)) > 2
    assert bets == [first_bet(seed) for seed in range(8)]


@pytest.mark.parametrize(("name", "rival"), [("steady", steady), ("expert", expert)])
def test_the_benchmark_values_an_open_bet_as_the_coach_does(name, rival):
    round = benchmark.new_round(2, 0)
    bet = benchmark.after_bets(round, rival, 0, 0).bets[1]
    advice = solve(benchmark.decision_in(round), (), name)
    measured = benchmark.chance_of_first(round, name, rival, 0, 0)
    assert measured == pytest.approx(advice.chance(f"bet {bet}"), abs=advice.error)
