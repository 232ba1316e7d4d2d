"""Second chances, attempts, wild cards and a final's own stakes, in the room."""

import pytest

from chiplead.tournament.plan import plan
from chiplead.tournament.settings import PRESETS
from tests.support.contests import Night, everyone_wins
from tests.support.forms import forms_on


def test_a_second_chance(virtual):
    night = Night(virtual, "ABCDEF", seats=3, advance=1, second_chance=True, knockout_hands=[1])
    assert night.named["A"].view(night.table(night.named["A"]))["tournament"]["reprieve"] == "second chance"
    first, other = night.drawn()
    night.play(first, dict(zip(first, (90, 50, 20), strict=True)))
    assert set(night.places().values()) == {None}
    assert "You get a second chance" in night.page(first[2])
    night.play(other, dict(zip(other, (90, 50, 20), strict=True)))
    virtual.restart()
    again = night.drawn()
    assert (sorted(again[0] + again[1]), len(again[0])) == (sorted(first[1:] + other[1:]), 2)
    assert "You are through" in night.page("A")
    view = night.host.view(night.seen_by()["tables"][-1])["tournament"]
    assert (view["stage"], view["advance"], view["knockouts"], view["reprieve"]) == (
        "Second chance",
        1,
        [1],
        None,
    )
    night.play_stage()
    assert {name: place for name, place in night.places().items() if place} == {
        again[0][1]: 5,
        again[1][1]: 5,
    }
    assert night.host.view(night.seen_by()["tables"][-1])["tournament"]["stage"] == "Stage 2"


def test_one_loser_has_no_second_chance_and_the_removed_do_not_count(virtual):
    night = Night(virtual, "ABCD", seats=2, advance=1, second_chance=True)
    first, other = night.drawn()
    night.play(first, dict(zip(first, (90, 50), strict=True)))
    night.deed("remove", name=first[1])
    night.play_stage()
    assert night.drawn() == [sorted([first[0], other[0]])]
    assert (night.places()[other[1]], night.places()[first[1]]) == (3, 4)


def test_no_second_chance_is_promised_where_only_one_can_lose(virtual):
    night = Night(virtual, "ABC", seats=2, advance=1, second_chance=True)
    assert night.in_turn()[2]["tournament"]["reprieve"] is None


def test_the_best_attempt_counts_and_a_playoff_forgets_it(virtual):
    night = Night(virtual, "ABCD", seats=2, advance=1, format="leaderboard", attempts=2)
    night.play_stage({"A": 300, "B": 200, "C": 100, "D": 90})
    virtual.restart()
    assert set(night.places().values()) == {None}
    assert night.named["A"].view(night.table(night.named["A"]))["you"]["chips"] == 1000
    assert "Attempt 2 of 2: the best 2 of 4 stacks go on. The cut is now at 1,200." in " ".join(
        night.host.http.get(night.home).text.split()
    )
    night.play_stage({"A": 5, "B": 5, "C": 200, "D": 5})
    assert (night.drawn(), night.places()["D"]) == ([["B", "C"]], 4)
    assert "You finished with 1,090 chips" in night.page("D")
    for _ in range(2):
        everyone_wins(virtual, 2)
    night.play_stage({"B": 5, "C": 6})
    assert (night.drawn(), night.places()["B"]) == ([["A", "C"]], 3)


def test_a_field_of_one_table_plays_only_the_final_at_its_own_stakes(virtual):
    final = {"chips": 5000, "min_bet": 100, "bet_step": 50, "hands": 4}
    night = Night(virtual, "AB", format="leaderboard", attempts=3, wild_cards=1, final=final)
    view = night.in_turn()[2]
    assert (view["you"]["chips"], view["decision"]["amounts"]["bet"]) == (
        5000,
        {"min": 100, "max": 500, "step": 50},
    )
    assert [view["tournament"][key] for key in ("stage", "hands", "reprieve")] == ["Final", 4, None]


@pytest.mark.parametrize("comes_back", [False, True])
def test_wild_cards_go_to_people_who_are_out_and_still_there(virtual, comes_back):
    night = Night(virtual, "ABCDEFGH", seats=2, advance=1, wild_cards=5, clock=5)
    tables = night.drawn()
    (_, idler), (_, removed) = tables[:2]
    night.deed("remove", name=removed)
    for names in tables[2:]:
        night.play(names, dict(zip(names, (90, 50), strict=True)))
    everyone_wins(virtual, 2)
    night.players = [night.named[tables[0][0]]]
    while night.places()[idler] is None:
        if not night.take_turn(lambda *_: 90):
            virtual.wait(5)
    night.players = list(night.named.values())
    assert "say that you are back" in night.page(idler)
    assert ", so far" in night.page(tables[2][1])
    if comes_back:
        (form,) = forms_on(night.named[idler].http.get(night.home), "/back")
        night.named[idler].http.post(form.action)
    semi_finalists = [name for names in night.drawn() for name in names]
    night.play_stage()
    (final,) = night.drawn()
    assert set(final) == set("ABCDEFGH") - {removed} - (set() if comes_back else {idler})
    assert night.host.http.get(f"{night.home}/screen").text.count('class="reel"') == len(final) - 2
    lucky = tables[2][1]
    assert lucky not in semi_finalists
    night.play_stage({name: 400 if name == lucky else 200 - ord(name) for name in final})
    assert (night.places()[lucky], night.places()[removed]) == (1, 8)


@pytest.mark.parametrize(
    ("preset", "stages"),
    [
        ("Elimination", [("Final", 7, 1)]),
        ("Cruise", [("Attempt 1", 14, 2), ("Attempt 2", 14, 2), ("Final", 7, 1)]),
        ("Casino night", [("Stage 1", 12, 2), ("Second chance", 10, 2), ("Final", 5, 1)]),
    ],
)
def test_the_plan_has_every_stage(preset, stages):
    planned = plan(PRESETS[preset], people=2)
    assert [(each.title, each.players, each.tables) for each in planned] == stages
    assert all(each.minutes for each in planned)


def test_the_form_names_what_is_wrong_with_a_final(virtual):
    reply = virtual.browser().post("/new/tournament", data={"final_min_bet": "600"})
    assert "At the final: “Minimum bet” (600) is above “Maximum bet” (500)" in reply.text
    assert 'name="final_min_bet" value="600"' in reply.text
