from decimal import Decimal

import pytest

from chiplead import BlackjackRules, ChipleadError, InvalidInput, RedDogRules
from chiplead.core.cards import parse_cards
from chiplead.games import start_round
from chiplead.records.record import parse_record
from chiplead.records.replay import replay
from tests.support.harness import cases


def played(cards, *actions, chips=(1000,), **rules):
    stacks = {seat: Decimal(str(stack)) for seat, stack in enumerate(chips, 1)}
    round = start_round(BlackjackRules(**rules), stacks, parse_cards(cards))
    for action in actions:
        round, _ = round.apply(round.waiting[0], action)
    return round


@pytest.mark.parametrize("name", ["rounds", "traps"])
def test_known_rounds_pay_what_they_should(name):
    for case in cases(name):
        round, _ = replay(parse_record(case))
        assert [float(net) for net in round.net.values()] == case["net"], case


CAUSES = {
    "a split of three cards": "a split needs two cards",
    "a split without the chips": "do not have the chips to split",
    "a double of three cards": "double only on two cards",
    "insurance without an ace showing": "insurance is not on offer",
    "a bet over the limit": "the most you can bet here is 500",
    "a bet over the stack": "the most you can bet here is 99",
    "playing out of turn": "it is seat 1's turn",
    "the cards run out": "the cards run out",
    "two aces of spades in one deck": "AS appears 2 times",
    "a misspelt setting": 'did you mean "decks"',
    "a raise on a pair": "the round is over",
    "a fourth box": "1 to 3 seats",
    "a bet off the step": "12 is not a multiple of 5",
}


@pytest.mark.parametrize("case", cases("refused"), ids=lambda case: case["why"])
def test_known_bad_records_are_refused(case):
    with pytest.raises(ChipleadError, match=CAUSES[case["why"]]):
        replay(parse_record(case))


def test_six_to_five_pays_fifths_exactly():
    assert played("A K 9 9", "bet 7", "stand", blackjack_pays="6:5").net == {1: Decimal("8.4")}


def test_insurance_is_capped_by_the_stack_and_needs_half_a_chip():
    round = played("9 9 8 8 A 7", "bet 10", "bet 10", chips=(10.4, 11.7))
    assert round.waiting == (2,)
    assert round.legal(2)["insure"].max == Decimal("1.5")


def test_a_split_ace_that_pairs_may_only_split_or_stand():
    assert list(played("A A 9 9 A", "bet 10", "split", resplit_aces=True).legal(1)) == ["stand", "split"]


def test_a_split_ten_that_makes_21_waits():
    round = played("K K 9 9 A", "bet 10", "split")
    assert round.view().seats[0].hands[0].total == "21"
    assert "hit" in round.legal(1)


def test_no_split_once_the_table_holds_ten_hands_a_deck():
    cards = "K K 2 3 2 3 2 3 2 3 4 5 8 8 9 9 Q Q 4 5 6 6"
    actions = ["bet 5"] * 7 + ["split"] * 3 + ["stand"] * 9
    assert "split" not in played(cards, *actions, chips=[100] * 7, decks=1).legal(7)
    assert "split" in played(cards, *actions, chips=[100] * 7, decks=2).legal(7)


def test_the_cut_card_is_exact():
    rules = BlackjackRules(decks=5, penetration=0.55)
    assert (rules.shuffle_due(260 - 142), rules.shuffle_due(260 - 143)) == (False, True)


@pytest.mark.parametrize(
    ("kind", "settings", "cause"),
    [
        (BlackjackRules, {"decks": 9}, "decks must be a whole number from 1 to 8, not 9"),
        (BlackjackRules, {"decks": True}, "decks must be a whole number"),
        (BlackjackRules, {"penetration": float("nan")}, "penetration must be a number"),
        (BlackjackRules, {"insurance": "no"}, "insurance must be true or false"),
        (BlackjackRules, {"blackjack_pays": "7:5"}, 'one of "3:2", "6:5"'),
        (BlackjackRules, {"min_bet": 600}, "above max_bet"),
        (BlackjackRules, {"bet_step": 10}, "not a multiple of bet_step"),
        (BlackjackRules, {"surender": "late"}, 'did you mean "surrender"'),
        (RedDogRules, {"spread_pays": [5, 4, 2]}, "four odds"),
        (RedDogRules, {"spread_pays": [5, 4, 2, 1.5]}, "each of spread_pays"),
    ],
)
def test_impossible_settings_name_their_cause(kind, settings, cause):
    with pytest.raises(InvalidInput, match=cause):
        kind.from_dict(settings)
