"""A secret bet in a round, its record and its positions."""

import json
import random
from collections import Counter
from decimal import Decimal

import pytest

from chiplead import BlackjackRules, IllegalAction, InvalidInput, RedDogRules, new_round
from chiplead.bots.bot import Decision
from chiplead.bots.steady import steady
from chiplead.core.actions import Action
from chiplead.core.cards import DECK
from chiplead.core.json import dumps
from chiplead.games import GAMES, start_round
from chiplead.records.history import tell
from chiplead.records.position import parse_position, position_in, write_position
from chiplead.records.record import parse_record, write_record
from chiplead.records.replay import replay
from chiplead.room.table.snapshot import load_events
from tests.support.strategies import random_action, random_rules

NAMES = {1: "Ann", 2: "Bo", 3: "Cy"}
LAST_HAND = {"hands_left": 1, "advance": 1}
POSITION = {
    "seats": [{"name": "Ann", "chips": 1000}, {"name": "Bo", "chips": 900}],
    "cards": "6S 5S 10H 6H AD ?? 9C",
    "actions": ["1 bet ? secret", "2 bet 50", "1 insure", "2 decline", "1 double"],
    "tournament": LAST_HAND,
}


def known_to_the_others(round, events, maker):
    known = [round.finished]
    if not round.finished:
        others = [None, *(seat for seat in round.stacks if seat != maker)]
        known += [round.waiting, round.view()]
        known += [[event.seen_by(seat) for event in events] for seat in others]
        if round.waiting[0] != maker:
            position = position_in(round, NAMES, LAST_HAND)
            decision = Decision.in_round(round, position.seat, position.situation)
            assert Decision.in_round(position.round, position.seat, position.situation) == decision
            written = write_position(position)
            assert write_position(parse_position(written)) == written
            known += [position, written, decision]
    return known


def play_twins(rng, met):
    """Two rounds that differ only in one seat's amounts. It plays the verbs that it can afford in both."""
    rules = random_rules(BlackjackRules, rng, max_bet=500, decks=6, resplit_aces=True)
    favoured = rng.choice([[14], [14, 8], [14, 5, 6]])
    shoe = sorted(DECK * rules.decks, key=lambda card: rng.random() * (0.05 if card.rank in favoured else 1))
    stacks, maker = dict.fromkeys(NAMES, Decimal(500)), rng.choice([1, 2])
    twins, bets = [start_round(rules, stacks, shoe)] * 2, [rules.min_bet, rng.choice([100, 250, 500])]
    while not twins[0].finished:
        seat = twins[0].waiting[0]
        options = [twin.legal(seat) for twin in twins]
        if seat != maker:
            actions = [random_action(options[0], rng)] * 2
        elif "bet" in options[0]:
            actions = [Action("bet", Decimal(bet), secret=True) for bet in bets]
        else:
            verb = random_action(options[1], rng).verb
            actions = [random_action({verb: each[verb]}, rng) for each in options]
            met[verb if len(options[1]) > 1 else f"only {verb}"] += 1
        steps = [twin.play(seat, action) for twin, action in zip(twins, actions, strict=True)]
        assert known_to_the_others(*steps[0], maker) == known_to_the_others(*steps[1], maker)
        twins = [twin for twin, _ in steps]
    return twins


def test_nothing_that_the_others_know_depends_on_the_amounts():
    met = Counter()
    for seed in range(80):
        for round in play_twins(random.Random(seed), met):
            record = json.loads(dumps(write_record(round, NAMES)))
            assert replay(parse_record(record))[0].view() == round.view()
    assert {"insure", "double", "split", "surrender", "only decline", "only stand"} <= set(met)


def test_it_is_paid_like_an_open_bet_and_told_at_the_end():
    round, story = new_round(BlackjackRules(), [1000], cards="8S 8D AS 7C 3H 9S 10H"), []
    for action in ["bet 100 secret", "insure 20", "split", "double 60", "stand"]:
        round, events = round.play(1, Action.parse(action))
        story += events
    assert round.net == {1: -20 + 160 + 0}
    # Another server tells its own pages from the stored events.
    assert load_events(dumps([0, story]), GAMES["blackjack"]) == (0, story)
    told = tell([event.seen_by(None) for event in story], NAMES)
    reveal = told.index("Ann reveals a bet of 100, with 260 staked in all and 20 on insurance")
    assert told[reveal - 1 : reveal + 2 : 2] == ["Dealer turns over 7C: soft 18", "Ann loses 20 on insurance"]
    assert {"Ann makes a secret bet", "Ann insures", "Ann (hand 1) doubles"} <= set(told[:reveal])


def test_a_position_keeps_no_amount_of_a_rivals_secret_bet():
    actions = ["1 bet 400 secret", "2 bet 50", "1 insure 70", "2 decline", "1 double 333"]
    position = parse_position(POSITION | {"actions": actions})
    assert position == parse_position(POSITION)
    assert write_position(position)["actions"] == POSITION["actions"]
    assert (position.situation.secret, position.situation.bets) == ((1,), {2: 50})


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        (["1 bet 50", "2 bet ? secret", "1 decline"], "give the amount of its own secret bet"),
        (["1 bet ? secret", "2 bet 50", "1 insure 5"], 'has no amount; write "1 insure"'),
        (["1 bet ?"], 'write "bet \\? secret"'),
        (["1 bet 50", "2 bet 50", "1 insure secret"], 'only a bet is called "secret"'),
    ],
)
def test_a_bad_position_is_refused_with_the_cause(actions, cause):
    with pytest.raises((InvalidInput, IllegalAction), match=cause):
        parse_position(POSITION | {"actions": actions})


def test_a_record_needs_the_amount():
    with pytest.raises(IllegalAction, match="a bet needs an amount"):
        replay(parse_record(POSITION | {"game": "blackjack", "cards": "6S 5S 10H 6H AD 7C 9C"}))


def test_red_dog_has_none():
    with pytest.raises(IllegalAction, match="only in Blackjack tournaments"):
        new_round(RedDogRules(), [100]).apply(1, "bet 10 secret")


@pytest.mark.parametrize(("theirs", "mine"), [("1 bet 300", "bet 401"), ("1 bet 300 secret", "bet 106")])
def test_steady_takes_it_for_a_bet_not_yet_made(theirs, mine):
    facts = {"hands_left": 2, "advance": 1, "secret_bets": 1}
    position = parse_position(POSITION | {"cards": "", "actions": [theirs], "tournament": facts})
    assert str(steady(Decision.in_round(position.round, 2, position.situation))) == mine
