import pytest

from chiplead import InvalidInput
from chiplead.core.errors import printable
from chiplead.room.names import clean_name, set_apart
from chiplead.tournament.settings import TournamentSettings
from tests.support.command import chiplead

FAMILY = "👨\u200d👩\u200d👧"
PERSIAN = "علی\u200cرضا"  # noqa: RUF001
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
NEWER_THAN_PYTHON = "\U0001fae9"
BLANK = ["\u3164", "\u2800\u2800", "\u115f\u1160", "\uffa0 \u200d", "\ufe0f", "\u200b", "\u034f"]


@pytest.mark.parametrize("name", [FAMILY, PERSIAN, SCOTLAND, NEWER_THAN_PYTHON, "❤\ufe0f", "דן\u200f"])
def test_a_name_is_kept_and_printed_whole(name):
    assert clean_name(name) == printable(name) == TournamentSettings(name=name).name == name


def test_the_terminal_prints_a_name_whole():
    assert PERSIAN in chiplead("play", "red-dog", "--name", PERSIAN, "--seed", 1, stdin="5\ns\n").out


@pytest.mark.parametrize("name", BLANK)
def test_a_name_that_only_looks_blank_is_empty(name):
    with pytest.raises(InvalidInput, match="cannot be empty"):
        clean_name(name)
    assert TournamentSettings(name=name).name == ""


def test_what_is_pasted_along_unseen_is_dropped():
    pasted = "\ufeff\u202eAnn\u200b\u00a0Lee\u3164"
    assert clean_name(pasted) == TournamentSettings(name=pasted).name == "Ann Lee"


def test_names_that_read_the_same_are_told_apart():
    assert set_apart("an\u200dn", ["Ann"]) == "an\u200dn (2)"


def test_nothing_printed_can_steer_a_terminal():
    assert printable("a\x1b[2J\u202e\u2028\x9b") == "a?[2J???"
