"""Heats, stages and places, with no room."""

import random
from collections import Counter
from decimal import Decimal

import pytest
from hypothesis import given, settings, strategies

from chiplead import BlackjackRules, InvalidInput
from chiplead.bots.bot import Decision
from chiplead.bots.steady import steady
from chiplead.tournament.bracket import Bracket
from chiplead.tournament.heat import Heat
from chiplead.tournament.plan import plan
from chiplead.tournament.settings import TournamentSettings
from chiplead.tournament.situation import Situation
from chiplead.tournament.stage_title import StageTitle
from tests.support.strategies import random_tournament


def new_heat(seats, hands, places, **more):
    stacks = dict.fromkeys(range(1, seats + 1), Decimal(100))
    return Heat(
        stacks=stacks, fresh_stack=Decimal(100), min_bet=5, hands=hands, places=places, button=1, **more
    )


def play(heat, *hands):
    """Each hand lists the stacks that it leaves, by seat."""
    for stacks in hands:
        heat = heat.after_hand(dict(zip(sorted(heat.current.order), map(Decimal, stacks), strict=True)))
    return heat


def test_the_button_moves_to_the_next_live_seat():
    heat = play(new_heat(4, 9, 1), (90, 4, 100, 100))
    assert heat.order == [3, 4, 1]
    assert play(heat, (90, 0, 100)).order == [4, 1]
    assert play(heat, (90, 50, 100), (90, 50, 100)).order == [1, 3, 4]


def test_the_best_advance_even_if_they_went_out():
    heat = play(new_heat(4, 9, 2), (4.5, 100, 100, 100), (0, 3, 200))
    assert heat.finished
    assert heat.through == [4, 3]
    assert heat.ranks == {4: 1, 3: 2, 2: 3, 1: 4}


def test_a_knockout_takes_the_shortest_stack_unless_only_the_places_are_left():
    heat = play(new_heat(4, 9, 2, knockouts=(1, 2)), (90, 80, 110, 120))
    assert heat.state(2) == "out"
    heat = play(heat, (0, 50, 60))
    assert heat.finished
    assert heat.through == [4, 3]


def test_a_tie_at_a_knockout_is_played_off():
    heat = play(new_heat(4, 5, 1, knockouts=(1,)), (80, 80, 80, 120))
    assert heat.situation({}) == Situation({2: 100, 3: 100, 1: 100}, {}, 3, 2)
    assert heat.state(4) == "waiting"
    heat = play(heat, (300, 100, 100), (300, 100, 100), (300, 90, 90))
    assert sorted(heat.current.order) == [2, 3], "those still level at the cut play again"
    heat = play(heat, (0, 100))
    assert [heat.state(seat) for seat in (1, 2, 3, 4)] == ["in", "out", "in", "in"]
    assert heat.situation({}) == Situation({3: 80, 4: 120, 1: 80}, {}, 4, 1)


def test_a_tie_at_the_cut_is_played_off_and_other_ties_are_shared():
    heat = play(new_heat(6, 1, 2), (150, 120, 120, 120, 50, 50))
    assert [heat.state(seat) for seat in (1, 2, 5)] == ["through", "in", "out"]
    heat = play(heat, *[(90, 500, 70)] * 3)
    assert heat.through == [1, 3]
    assert heat.ranks == {1: 1, 3: 2, 2: 3, 4: 3, 5: 5, 6: 5}
    assert play(new_heat(3, 1, 2), (150, 150, 50)).finished


def test_a_tie_at_zero_is_played_off():
    heat = play(new_heat(2, 9, 1), (0, 0))
    assert not heat.finished
    assert heat.chips(1) == heat.chips(2) == 100
    assert play(heat, (0, 0), (0, 5)).through == [2]


def test_a_leaderboard_ranks_the_field_and_plays_off_a_wide_tie_as_one():
    rng, rules = random.Random(1), TournamentSettings(seats=3, advance=1, hands=1, format="leaderboard")
    bracket = Bracket.draw(9, rules, rng)
    heats = [
        play(heat, (2000 if at == 0 else 900, 900, 10 + at))
        for at, heat in enumerate(bracket.heats(rules, rng))
    ]
    leader, shortest = bracket.tables[0][0], bracket.tables[0][2]
    bracket = bracket.after(heats, (), rules, rng)
    assert (bracket.playoff, bracket.through, [len(table) for table in bracket.tables]) == (
        True,
        (leader,),
        [3, 2],
    )
    heats = bracket.heats(rules, rng)
    assert bracket.places(heats, ())[shortest] == 9
    winners = bracket.tables[1]
    bracket = bracket.after(
        [play(heats[0], *[(7, 8, 9)] * 3), play(heats[1], *[(50, 60)] * 3)], (), rules, rng
    )
    assert bracket.final
    assert set(bracket.tables[0]) == {leader, *winners}
    assert sorted(bracket.places(bracket.heats(rules, rng), ()).values()) == [4, 4, 4, 7, 8, 9]


def test_places_go_by_stage_and_then_by_distance_from_the_cut():
    rng, rules = random.Random(1), TournamentSettings(seats=4, hands=1)
    bracket = Bracket.draw(7, rules, rng)
    (a, b, c, d), (e, f, g) = bracket.tables
    big, small = bracket.heats(rules, rng)
    bracket = bracket.after([play(big, (40, 30, 20, 10)), play(small, (900, 800, 700))], (), rules, rng)
    assert set(final := bracket.tables[0]) == {a, b, e, f}
    bracket = bracket.after([play(bracket.heats(rules, rng)[0], (90, 50, 50, 10))], (), rules, rng)
    assert bracket.places([], ()) == {**dict(zip(final, (1, 2, 2, 4), strict=True)), c: 5, g: 5, d: 7}


@settings(max_examples=150)
@given(strategies.integers(0, 10**9), strategies.integers(2, 200))
def test_every_tournament_ends_with_one_winner(seed, entrants):
    rng = random.Random(seed)
    rules = random_tournament(rng, entrants)
    bracket, removed, first_stages = Bracket.draw(entrants, rules, rng), set(), []
    while not bracket.finished:
        assert max(Counter(sum(bracket.tables, bracket.through)).values()) == 1
        sizes = [len(table) for table in bracket.tables]
        assert max(sizes) - min(sizes) <= 1
        assert max(sizes) <= rules.seats + len(bracket.wild_cards)
        first_stages += [] if bracket.playoff else [len(sizes)]
        heats = bracket.heats(rules, rng)
        for at, heat in enumerate(heats):
            while not heat.finished:
                now = heat.current
                # Few different results make ties common.
                heat = heat.after_hand({s: now.stacks[s] * rng.choice([0, 1, 1, 1, 2, 2]) for s in now.order})
            heats[at] = heat
            assert len(heat.through) == heat.places
            assert bracket.places(heats, removed).keys().isdisjoint(bracket.still_in(heats, removed))
        bracket = bracket.after(heats, removed, rules, rng, range(entrants))
    places = bracket.places([], removed)
    assert places.keys() == set(range(entrants))
    assert list(places.values()).count(1) == 1
    assert all(place == 1 + sum(other < place for other in places.values()) for place in places.values())
    assert first_stages == [stage.tables for stage in plan(rules, 0)]


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"chips": 4}, r"chips \(4\) is below min_bet"),
        ({"knockout_hands": [8, 21]}, "has hand 21, but a stage has only 20"),
        ({"seats": 2, "advance": 2}, "fewer than the 2 seats"),
        ({"min_entrants": 1001}, "from 2 to 1,000"),
        ({"hand": 3}, 'did you mean "hands"'),
        ({"rules": {"decks": 9}}, "rules: decks"),
        ({"second_chance": True, "format": "leaderboard"}, "not for a leaderboard"),
        ({"attempts": 2}, "only in a leaderboard"),
        ({"wild_cards": 2}, "more than 7 at the final"),
        ({"secret_bets": 4}, "from 0 to 3"),
        ({"final": {"min_bet": 2000, "max_bet": 5000}}, r"final: chips \(1000\) is below min_bet"),
        ({"final": {"hands": 5}, "knockout_hands": [8]}, "final: knockout_hands has hand 8"),
        ({"final": {"bet_step": 10}}, "final: min_bet .* not a multiple"),
        ({"final": {"hand": 5}}, 'final: "hand" cannot differ there; did you mean "hands"'),
        ({"final": [5]}, "final: settings must be an object"),
    ],
)
def test_impossible_settings_are_refused_with_the_reason(given, reason):
    with pytest.raises(InvalidInput, match=reason):
        TournamentSettings.from_dict(given)


@pytest.mark.parametrize(
    ("own", "bets", "hands_left", "advance", "bet"),
    [
        (1300, {2: 80}, 9, 1, 80),
        (1300, {3: 80}, 1, 1, 5),
        (1100, {2: 80, 3: 40}, 9, 2, 40),
        (1000, {2: 80}, 6, 1, 5),
        (1000, {2: 80}, 5, 1, 281),
        (1200, {}, 2, 1, 6),
        (992.5, {}, 2, 2, 63),
        (1000, {2: 400}, 2, 1, 500),
        (300.5, {}, 1, 1, 300),
    ],
)
def test_the_steady_bot_bets_against_its_target(own, bets, hands_left, advance, bet):
    rules, stacks = BlackjackRules(), {1: Decimal(own), 2: Decimal(1200), 3: Decimal(1050)}
    situation = Situation(stacks, {seat: Decimal(chips) for seat, chips in bets.items()}, hands_left, advance)
    assert str(steady(Decision(rules, 1, {"bet": rules.bets(stacks[1])}, None, situation))) == f"bet {bet}"


@pytest.mark.parametrize("seed", range(20))
def test_nobody_has_a_second_bye_while_another_has_had_none(seed):
    rng, settings = random.Random(seed), TournamentSettings(seats=2, advance=1)
    bracket, byes = Bracket.draw(17, settings, rng), []
    while not bracket.finished:
        drawn = {*bracket.through, *(entrant for table in bracket.tables for entrant in table)}
        assert set(byes).isdisjoint(bracket.through) or drawn <= set(byes)
        byes += bracket.through
        heats = [heat.forfeit([1]) for heat in bracket.heats(settings, rng)]
        bracket = bracket.after(heats, (), settings, rng)
    assert len(byes) == 4


def test_every_stage_that_a_release_stored_in_english_is_recognised():
    stored = {
        "Stage 12": StageTitle("stage", 12),
        "Attempt 2": StageTitle("attempt", 2),
        "Second chance": StageTitle("second_chance"),
        "Playoff": StageTitle("playoff"),
        "Final": StageTitle("final"),
    }
    assert {words: StageTitle.from_english(words) for words in stored} == stored
