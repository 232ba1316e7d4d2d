"""Clocks, absence and seats at a practice table."""

import pytest

from chiplead import BlackjackRules, IllegalAction, RedDogRules
from chiplead.core.cards import parse_cards
from chiplead.room.chance import Chance
from chiplead.room.errors import TooLate
from chiplead.room.table import practice, seating
from chiplead.room.table.person import Person
from tests.room.table.bench import Bench


class QuietCards(Chance):
    """No blackjacks or pairs, and whoever stands loses: every seat has exactly one decision."""

    def cards(self, proof, decks):
        return parse_cards("2C 9D " * len(proof.seeds) + "9S 10S 10H 10D 10C KH KD KC")


def table_of(*people, rules=None, **settings):
    rules = rules or BlackjackRules(penetration=0)
    bench = Bench("ann", seating.TableSettings(rules=rules, **settings), QuietCards())
    for person in people:
        bench.do(seating.sit, Person(person, person))
    return bench


def test_no_clock_for_the_only_person_and_no_round_without_their_bet():
    bench = table_of("ann")
    bench.do(seating.add_bot, "ann")
    assert bench.view("ann")["round"] is None
    bench.act("ann", "bet 5")
    assert "stand" in bench.view("ann")["decision"]["actions"]
    assert bench.table.deadline is None


def test_the_clock_starts_with_company_and_stops_without():
    bench = table_of("ann")
    bench.act("ann", "bet 5")
    bench.do(seating.sit, Person("bo", "bo"))
    assert bench.table.deadline == bench.now + 25
    bench.do(seating.leave, "bo")
    assert bench.table.deadline is None


def test_a_bet_starts_the_clock_and_nothing_restarts_it():
    bench = table_of("ann", "bo", "cy")
    assert bench.table.deadline is None
    bench.act("ann", "bet 5")
    deadline = bench.table.deadline
    bench.now += 10
    bench.do(seating.sit, Person("bo", "bo"))
    bench.do(seating.sit, Person("di", "di"))
    bench.act("cy", "bet 5")
    bench.do(seating.clear, "cy")
    assert bench.table.deadline == deadline
    bench.run_out_clock()
    assert [seat["seat"] for seat in bench.view("ann")["round"]["seats"]] == [4]
    assert bench.view("bo")["decision"] is None


def test_a_deadline_allows_for_the_deal():
    bench = table_of("ann", "bo")
    bench.act("ann", "bet 5"), bench.act("bo", "bet 5")
    assert bench.now + 26 < bench.table.deadline < bench.now + 30


def test_two_misses_make_a_player_away_until_they_are_back():
    bench = table_of("ann", "bo")
    bench.act("ann", "bet 5"), bench.act("bo", "bet 5"), bench.run_out_clock(), bench.act("ann", "stand")
    assert not bench.view("bo")["you"]["away"]
    bench.act("ann", "bet 5"), bench.run_out_clock(), bench.act("ann", "stand")
    assert bench.view("bo")["you"]["away"]
    assert [bench.records[0]["actions"][place] for place in bench.records[0]["by_house"]] == ["1 stand"]
    bench.act("ann", "bet 5")
    assert bench.view("ann")["phase"] == "playing"
    bench.act("ann", "stand")
    bench.do(seating.come_back, "bo")
    bench.act("ann", "bet 5")
    assert bench.view("ann")["phase"] == "betting"


def test_a_seat_that_stays_away_is_freed():
    bench = table_of("ann", "bo")
    for _ in range(2):
        bench.act("ann", "bet 5"), bench.run_out_clock(), bench.act("ann", "stand")
    bench.now += practice.SECONDS_UNTIL_FREED - 1
    bench.do(lambda change: None)
    assert bench.view("bo")["you"]
    bench.now += 1
    bench.do(lambda change: None)
    assert bench.view("bo")["you"] is None


def test_the_house_finishes_the_hand_of_someone_who_leaves():
    bench = table_of("ann", "bo")
    bench.act("ann", "bet 5"), bench.act("bo", "bet 5")
    bench.do(seating.leave, "bo")
    bench.act("ann", "stand")
    assert bench.records[0]["net"] == [-5, -5]
    assert [seat["name"] for seat in bench.view("ann")["seats"]] == ["ann"]


def test_clear_takes_a_bet_back_until_the_cards_come():
    bench = table_of("ann", "bo", rules=RedDogRules())
    first = bench.view("ann")["decision"]["id"]
    bench.act("ann", "bet 50")
    bench.do(seating.clear, "ann")
    view = bench.view("ann")
    assert (view["you"]["chips"], view["decision"]["id"] != first, bench.table.deadline) == (1000, True, None)
    bench.act("ann", "bet 5"), bench.act("bo", "bet 5")
    with pytest.raises(TooLate):
        bench.do(seating.clear, "ann")


def test_red_dog_answers_share_one_clock():
    bench = table_of("ann", "bo", rules=RedDogRules())
    bench.act("ann", "bet 5"), bench.act("bo", "bet 5")
    deadline, decision = bench.table.deadline, bench.view("bo")["decision"]
    bench.now += 5
    bench.act("ann", "double")
    assert (bench.table.deadline, bench.view("bo")["decision"]) == (deadline, decision)


def test_a_fresh_stack_is_only_for_the_broke_who_hold_nobody_up():
    bench = table_of("ann", "bo", chips=10)
    with pytest.raises(IllegalAction):
        bench.do(seating.refill, "bo")
    bench.act("ann", "bet 5"), bench.act("bo", "bet 10"), bench.act("bo", "stand"), bench.act("ann", "stand")
    assert (bench.view("bo")["you"]["broke"], bench.view("bo")["decision"]) == (True, None)
    bench.act("ann", "bet 5"), bench.act("ann", "stand")
    bench.do(seating.refill, "bo")
    assert bench.view("bo")["you"]["chips"] == 10


def test_two_people_with_one_name_are_told_apart():
    bench = table_of("ann")
    bench.do(seating.sit, Person("other", "ANN"))
    assert {seat["name"] for seat in bench.view(None)["seats"]} == {"ann", "ANN (2)"}
