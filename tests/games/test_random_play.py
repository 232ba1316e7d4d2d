"""What must hold in every round of every game."""

import json
import random
from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chiplead import IllegalAction
from chiplead.core.actions import VERBS, Action
from chiplead.core.cards import DECK, FACE_DOWN
from chiplead.core.json import dumps
from chiplead.games import GAMES, start_round
from chiplead.records.record import parse_record, write_record
from chiplead.records.replay import replay
from tests.support.strategies import random_action, random_rules


def on_table(round):
    """The cards and the chips that a view shows."""
    view = round.view()
    if round.rules.game == "red-dog":
        return list(view.cards), {box.seat: box.bet + box.raised for box in view.seats}
    cards = [card for seat in view.seats for hand in seat.hands for card in hand.cards]
    stakes = {
        seat.seat: (sum(hand.stake for hand in seat.hands) or seat.bet) + seat.insurance
        for seat in view.seats
    }
    return [*cards, *view.dealer.cards], stakes


def check_only_the_offered_applies(round):
    for seat in [*round.stacks, 99]:
        options = round.legal(seat)
        assert bool(options) == (seat in round.waiting)
        for verb in VERBS:
            amounts = options.get(verb)
            if verb not in options:
                good, bad = [], [None, Decimal(5)]
            elif amounts is None:
                good, bad = [None], [Decimal(5)]
            else:
                good = [amounts.min, amounts.max] + [None] * (verb != "bet")
                bad = [amounts.min - amounts.step, amounts.max + amounts.step, amounts.min + Decimal("0.1")]
            for amount in good:
                round.apply(seat, Action(verb, amount))
            for amount in bad:
                with pytest.raises(IllegalAction):
                    round.apply(seat, Action(verb, amount))


def check_hidden_cards_change_nothing(round, story, rng):
    cards, _ = on_table(round)
    other = list(round.cards)
    hidden = list(range(round.dealt, len(other))) + [2 * len(round.stacks) + 1] * (FACE_DOWN in cards)
    for place in hidden:
        other[place] = rng.choice(DECK)
    twin, twin_story = start_round(round.rules, round.stacks, other), []
    for move in round.moves:
        twin, events = twin.apply(move.seat, move.action)
        twin_story += events
        if twin.finished and not round.finished:
            # The one thing that a hole card may tell: a peek found a blackjack.
            assert twin.view().dealer.total == "blackjack"
            assert round.rules.dealer_peeks
            return
    assert dumps([twin.view(), twin_story]) == dumps([round.view(), story])
    assert all(twin.legal(seat) == round.legal(seat) for seat in round.stacks)


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
@settings(max_examples=300)
@given(seed=st.integers(0, 2**32))
def test_a_random_round(game, seed):
    rng = random.Random(seed)
    rules = random_rules(game.rules, rng)
    shoe = list(DECK * rules.decks)
    # Crowding a few ranks to the front brings on the splits and pairs.
    favoured = rng.sample(range(2, 15), rng.choice([1, 2, 13]))
    shoe.sort(key=lambda card: rng.random() * (0.1 if card.rank in favoured else 1))
    seats = rng.sample(range(1, 9), rng.randint(1, game.seats))
    stacks = {seat: rules.min_bet + Decimal(rng.choice([0, 3, 75, 20_000])) / 10 for seat in seats}
    round, story = start_round(rules, stacks, shoe), []

    while not round.finished:
        check_only_the_offered_applies(round)
        check_hidden_cards_change_nothing(round, story, rng)
        before, seat = replace(round), rng.choice(round.waiting)
        after, events = round.apply(seat, random_action(round.legal(seat), rng))
        assert round == before
        round, story = after, story + events

        cards, stakes = on_table(round)
        hole = shoe[2 * len(seats) + 1]
        assert sorted(hole if card == FACE_DOWN else card for card in cards) == sorted(shoe[: round.dealt])
        for seat in seats:
            assert round.chips(seat) >= 0
            won = sum(e["net"] for e in story if e["type"] in ("result", "insurance") and e["seat"] == seat)
            assert round.chips(seat) == stacks[seat] + (won if round.finished else -stakes[seat])

    check_only_the_offered_applies(round)
    record = json.loads(json.dumps(write_record(round, dict.fromkeys(seats, "Ann"))))
    again, _ = replay(parse_record(record))
    assert list(again.net.values()) == list(round.net.values())
    assert write_record(again, dict.fromkeys(again.stacks, "Ann")) == record
