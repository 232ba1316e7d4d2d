from collections import Counter
from decimal import Decimal
from fractions import Fraction

import pytest

from chiplead import BlackjackRules, InvalidInput, RedDogRules, odds
from chiplead.bots.chart import ROWS, Chart
from chiplead.bots.chart_file import packaged_chart
from chiplead.core.cards import parse_cards
from chiplead.core.rules import Rules
from chiplead.games import start_round
from tests.support.exhaustive import Drawn, all_but, value_of
from tests.support.harness import cases


@pytest.mark.parametrize("case", cases("games"))
def test_whole_games(case):
    found = odds.expected_return(BlackjackRules(**case["rules"]))
    assert found == pytest.approx(case["expected_return"], abs=1e-12)


@pytest.mark.parametrize("case", cases("hands"))
def test_hands(case):
    found = odds.action_values(BlackjackRules(**case["rules"]), case["hand"], case["dealer"], case["seen"])
    assert found == pytest.approx(case["values"], abs=1e-12)


@pytest.mark.parametrize("case", cases("dealer"))
def test_the_dealers_totals(case):
    rules = BlackjackRules(decks=case["decks"], dealer_hits_soft_17=case["dealer_hits_soft_17"])
    for up, totals in case["unconditional"].items():
        assert odds.dealer_totals(rules, up) == pytest.approx(totals, abs=1e-12)


@pytest.mark.parametrize("case", cases("charts"))
def test_charts_cell_for_cell(case):
    rules = BlackjackRules(**case["rules"])
    chart = odds.basic_strategy(rules)
    for kind, rows in (("hard", case["hard"]), ("soft", case["soft"]), ("pair", case["pair"])):
        assert {name: " ".join(chart.rows[f"{kind} {name}"]) for name in rows} == rows
    assert odds.expected_return(rules, chart=chart) == pytest.approx(case["expected_return"], abs=1e-12)


def test_the_packaged_chart_is_the_derived_one():
    assert packaged_chart() == odds.basic_strategy(BlackjackRules())


def played_out(rules, shoe, choices):
    round = start_round(rules, {1: Decimal(1000)}, Drawn())
    return value_of(
        "bet 10", [(1.0, round)], Counter(parse_cards(shoe)), choices, lambda end: float(end.net[1]) / 10
    )


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"dealer_peeks": False, "surrender": "late"},
        {"dealer_peeks": False, "blackjack_tie": "player", "blackjack_pays": "6:5"},
        {"blackjack_tie": "player", "dealer_hits_soft_17": True, "double_on": "9-11", "insurance": False},
    ],
)
def test_the_best_play_of_a_tiny_shoe(settings):
    rules = BlackjackRules(decks=1, max_hands=1, **settings)
    shoe = "A A 6 6 6 9 9 9 10 10 10 10"
    expected = played_out(rules, shoe, lambda round: round.legal(1))
    assert odds.expected_return(rules, seen=all_but(shoe)) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(
    ("shoe", "settings"),
    [
        ("9 9 9 9 10 10 10 10 K K K K Q Q", {"max_hands": 3, "split_by": "rank"}),
        ("9 9 9 9 10 10 10 10 K K K K Q Q", {"max_hands": 4, "split_by": "rank"}),
        ("A A A A 9 9 9 9 10 10 10 10 K K", {"max_hands": 3, "resplit_aces": True, "dealer_peeks": False}),
        ("A A A A 8 8 8 8 10 10 10 10 K K", {"max_hands": 2, "double_after_split": False}),
    ],
)
def test_splitting_every_pair_of_a_tiny_shoe(shoe, settings):
    rules = BlackjackRules(decks=1, insurance=False, **settings)
    cells = {row: "P" if row.startswith("pair") else "Ds" if row == "soft 19" else "S" for row in ROWS}
    chart = Chart({row: (cell,) * 10 for row, cell in cells.items()})

    def by_chart(round):
        return [chart.play(round.players[0].hands[round.hand].cards, round.dealer[0], round.legal(1))]

    found = odds.expected_return(rules, seen=all_but(shoe), chart=chart)
    assert found == pytest.approx(played_out(rules, shoe, by_chart), abs=1e-12)


def test_removing_a_five_helps_most_and_an_ace_hurts_most():
    effects = odds.removal_effects(BlackjackRules(decks=1))
    assert (max(effects, key=effects.get), min(effects, key=effects.get)) == ("5", "A")
    assert effects["5"] == pytest.approx(
        odds.expected_return(BlackjackRules(decks=1), seen="5")
        - odds.expected_return(BlackjackRules(decks=1))
    )


def test_insurance_counts_the_tens():
    assert odds.insurance_value(BlackjackRules(decks=1), "5 6") == pytest.approx(3 * 16 / 49 - 1)


@pytest.mark.parametrize(("decks", "edge"), [(1, 3.15), (2, 3.077), (4, 2.88), (6, 2.80), (8, 2.75)])
def test_red_dogs_published_edges(decks, edge):
    # One deck gives 3.155, which the source cuts short.
    assert -100 * odds.expected_return(RedDogRules(decks=decks)) == pytest.approx(edge, abs=0.006)


def test_red_dog_in_fractions():
    found = odds.red_dog_odds(RedDogRules())
    assert found.expected_return == Fraction(-17533, 626665)
    assert [spread for spread, start in found.spreads.items() if start.double] == [7, 8, 9, 10, 11]
    stays = [odds.action_values(RedDogRules(), f"2 {high}")["stay"] for high in (4, 9, 10)]
    assert stays == pytest.approx([-0.535484, -0.070968, 0.083871], abs=1e-6)


@pytest.mark.parametrize(
    ("hand", "dealer", "seen", "words"),
    [
        ("5 5", "5", "5 5", "the rank 5 appears 5 times"),
        ("AS 6", "AS", "", "AS appears 2 times"),
        ("10 6 K", "5", "", "bust at the K"),
        ("10 X", "5", "", '"X" is not a card'),
        ("10", "5", "", "at least two cards"),
        ("10 6", "", "", "the dealer shows one card"),
        ("10 6", "5", all_but("10 6 5 2"), "only 1 card is unseen"),
    ],
)
def test_an_impossible_hand_is_named(hand, dealer, seen, words):
    with pytest.raises(InvalidInput, match=words):
        odds.action_values(BlackjackRules(decks=1), hand, dealer, seen)


def test_another_game_is_refused():
    with pytest.raises(InvalidInput, match="BlackjackRules or RedDogRules, not Rules"):
        odds.expected_return(Rules())
    with pytest.raises(InvalidInput, match="BlackjackRules or RedDogRules, not Rules"):
        odds.action_values(Rules(), "10 6", "10")
