import json
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chiplead import BlackjackRules, InvalidInput
from chiplead.core.chips import MOST_CHIPS, parse_chips, show
from chiplead.core.typed import typed_chips, typed_number, with_plain_amount
from tests.core.typed_numbers import MEANT, REFUSED
from tests.support.command import chiplead


@pytest.mark.parametrize("text", MEANT)
def test_a_number_is_read_as_it_was_meant(text):
    assert typed_number(text) == MEANT[text]


@pytest.mark.parametrize("text", REFUSED)
def test_an_unclear_number_is_refused_with_the_cause(text):
    with pytest.raises(InvalidInput, match=REFUSED[text]):
        typed_number(text)


@given(st.integers(0, 10 * MOST_CHIPS))
def test_whatever_is_printed_can_be_typed_back(tenths):
    assert typed_chips(show(Decimal(tenths) / 10)) == Decimal(tenths) / 10


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("double 1,000", "double 1000"),
        ("2 bet  1 007,5 secret", "2 bet 1007.5 secret"),
        ("2 bet ? secret", "2 bet ? secret"),
        ("3 hit", "3 hit"),
    ],
)
def test_an_action_gets_a_plain_amount(typed, plain):
    assert with_plain_amount(typed) == plain


def test_files_and_the_library_keep_the_plain_decimal_point():
    assert parse_chips("5.000") == 5
    with pytest.raises(InvalidInput):
        parse_chips("1,000")
    with pytest.raises(InvalidInput):
        BlackjackRules(max_bet="1,000")


@pytest.mark.parametrize("typed", ["1,000", "1 000", "1000.0"])
def test_flags_take_thousands(typed, tmp_path):
    flags = ["--max-bet", typed, "--chips", typed, "--bots", 0, "--seed", 1, "--save", tmp_path / "r.jsonl"]
    chiplead("play", "red-dog", *flags, stdin="1,000\ns\n")
    record = json.loads((tmp_path / "r.jsonl").read_text().splitlines()[0])
    assert (record["rules"]["max_bet"], record["seats"][0]["chips"]) == (1000, 1000)
    assert record["actions"][0] == "1 bet 1000"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["odds", "edge", "--max-bet", "5.000"], 'max_bet: "5.000" could mean 5 or 5000'),
        (["play", "blackjack", "--chips", "5.000"], '--chips: "5.000" could mean 5 or 5000'),
        (["arena", "--chips", "1007,5"], "--chips must be a whole number"),
        (["arena", "--tables", "1000000000"], "--tables must be a whole number from 1 to 100,000,000"),
        (["simulate", "--rounds", "5.000"], '--rounds: "5.000" could mean 5 or 5000'),
        (["simulate", "--bankroll", "1e15"], "--bankroll must be less than 1,000,000,000,000,000"),
        (["simulate", "--bankroll", "-1"], "--bankroll must be above zero"),
    ],
)
def test_a_flag_is_refused_with_the_cause(arguments, words):
    outcome = chiplead(*arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert words in outcome.err


def test_the_terminal_does_not_take_a_decimal_comma_for_thousands():
    told = chiplead("play", "red-dog", "--seed", 1, stdin="7,5\n5.000\nq\n").out
    assert "only whole chips, not 7.5" in told
    assert "could mean 5 or 5000" in told
