"""What the launch says to a terminal, and to a log."""

import sys

import pytest

from chiplead.cli.announce import announce


@pytest.mark.parametrize(
    ("terminal", "lan", "public", "code", "wifi"),
    [
        (False, False, True, False, False),
        (False, True, True, False, False),
        (False, False, False, False, False),
        (False, True, False, True, True),
        (True, False, True, True, False),
        (True, False, False, True, True),
    ],
)
def test_help_for_phones_goes_where_it_is_of_use(capsys, monkeypatch, terminal, lan, public, code, wifi):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
    announce("http://127.0.0.1:8021", "https://cards.example.org", lan=lan, public=public, browser=False)
    said = capsys.readouterr().out
    assert "Friends can join at https://cards.example.org" in said
    assert ("\x1b[" in said, "camera app" in said, "Wi-Fi" in said) == (code, code, wifi)
