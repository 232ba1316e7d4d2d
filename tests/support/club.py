"""Times and nights for the club's tests, in a virtual room."""

from datetime import datetime, timedelta, timezone

from tests.support.contests import Contest

PAGE = {"Accept": "text/html"}


def in_seconds(room, seconds):
    return datetime.fromtimestamp(room.clock.read() + seconds, timezone(timedelta(hours=2))).isoformat()


def everyone_wins(room, seats):
    room.stack("KS QS " * seats + "10D 7D")


def night(room, host, bets, **settings):
    """One hand at one table, which everyone wins: so the bets decide the places."""
    settings = {"min_entrants": len(bets), "hands": 1, "bots": "basic"} | settings
    everyone_wins(room, settings["min_entrants"])
    contest = Contest(host, *bets, **settings).start()
    contest.play_out(lambda player, _: bets[player])
    return contest
