import json

import pytest

from chiplead import IllegalAction
from chiplead.arena import Score, basic, play_tables
from tests.support.command import chiplead


def test_every_table_has_its_places_filled():
    scores = play_tables(["steady", "basic", "expert", "basic"], 20, hands=4, advance=2, knockout_hands=[2])
    assert [score.name for score in scores] == ["steady", "basic", "expert", "basic"]
    assert sum(score.advanced for score in scores) == 40


def test_the_interval_is_wilsons():
    assert Score("bot", 81, 263).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_an_illegal_move_is_named():
    with pytest.raises(IllegalAction, match='"bet 9999"'):
        play_tables([lambda decision: "bet 9999", "basic"], 1)


def hides_all_it_may(decision):
    if "bet" in decision.options and decision.tournament.secret_bets:
        return "bet 7 secret"
    return basic(decision)


def test_a_bot_has_its_secret_bets_afresh_at_each_table_and_its_rival_sees_no_amount():
    hidden = []

    def rival(decision):
        now = decision.tournament
        if now.secret:
            (maker,) = now.secret
            assert maker not in now.bets
            assert decision.view is None or decision.view.seat(maker).bet is None
            hidden.append(now.hands_left)
        return basic(decision)

    play_tables([hides_all_it_may, rival], 6, hands=9, secret_bets=2)
    assert set(hidden) == {9, 8}
    assert hidden.count(9) >= 6


def test_a_secret_bet_too_many_is_named():
    with pytest.raises(IllegalAction, match="no secret bet left"):
        play_tables([lambda decision: "bet 5 secret", "basic"], 1)


def test_the_command_takes_secret_bets():
    command = [
        "arena",
        "--bots",
        f"{__name__}:hides_all_it_may,basic",
        "--tables",
        20,
        "--hands",
        1,
        "--json",
    ]
    assert chiplead(*command, "--secret-bets", 1).out != chiplead(*command).out
    assert "secret_bets" in chiplead(*command, "--secret-bets", 4).err


@pytest.mark.slow
@pytest.mark.long
def test_an_expert_beats_steady_bots():
    assert play_tables(["expert", "steady", "steady"], 200, hands=1)[0].interval[0] > 1 / 3


@pytest.mark.slow
def test_the_command_gives_one_result_on_any_number_of_workers():
    command = ["arena", "--bots", "steady,basic", "--tables", 60, "--hands", 6, "--json", "--workers"]
    one, two = (json.loads(chiplead(*command, workers).out) for workers in (1, 2))
    assert one == two
    assert sum(bot["advanced"] for bot in one["bots"]) == 60


def test_an_unknown_bot_is_refused():
    outcome = chiplead("arena", "--bots", "expret,steady")
    assert outcome.status == 2
    assert 'did you mean "expert"' in outcome.err
