"""Which language a request gets."""

import json

import httpx
import pytest

from chiplead.text import catalogue
from chiplead.web.transport.languages import LANGUAGE_COOKIE
from tests.core.typed_numbers import BY_LANGUAGE
from tests.support.contests import Contest
from tests.support.harness import open_socket, words
from tests.text.made_up_language import made_up as translated

pytestmark = pytest.mark.usefixtures("made_up")

ASKED = {"Accept-Language": "eo"}


def test_a_page_follows_the_cookie_and_then_the_browser(room):
    for accepted, chosen, expected in [
        ("", "", "en"),
        ("fr, EO-xx;q=0.8, en;q=0.5", "", "eo"),
        ("eo;q=0.2, en-GB", "", "en"),
        ("eo;q=0, *", "", "en"),
        (";;q=,eo;q=x", "../nonsense", "eo"),
        ("eo", "en", "en"),
        ("en", "eo", "eo"),
    ]:
        headers = {"Accept-Language": accepted, "Cookie": f"{LANGUAGE_COOKIE}={chosen}"}
        page = httpx.get(room.url, headers=headers, trust_env=False).text
        assert f'<html lang="{expected}">' in page, (accepted, chosen)
        assert ("/languages/" in page) == (expected != "en")


@pytest.mark.parametrize(("tag", "found"), [("pt", "pt-br"), ("pt-AO", "pt-br"), ("pt-PT", "pt-pt")])
def test_a_translation_for_one_country_serves_the_others_that_have_none(monkeypatch, tag, found):
    monkeypatch.setattr(catalogue, "files", lambda: {code: code for code in ("pt-pt", "pt-br", "es")})
    monkeypatch.setattr(catalogue, "_translation", lambda file: file)
    assert catalogue.find_language(tag) == found
    assert catalogue.find_language("p") is None


def test_the_api_stays_in_english_unless_a_page_asks(room):
    ann = room.player("Ann")
    english = "There is no such table in this room."
    assert ann.http.get("/api/tables/none", headers=ASKED).json()["message"] == english
    asked = ann.http.get("/api/tables/none?language=eo").json()["message"]
    assert asked.lower() == translated("there is no such table in this room").lower() + "."
    ann.sit(table := ann.open_table())
    room.stack("AS 6S 9D 9H")
    ann.act(table, "bet 10")
    with open_socket(room, table, ann) as socket:
        assert json.loads(socket.recv())["round"]["seats"][0]["hands"][0]["total"] == "soft 17"


def test_what_is_drawn_once_for_all_is_drawn_once_in_each_language(room):
    ann = room.player("<b>{n}</b>")
    home = Contest(ann, ann).home
    for headers in (ASKED, {}, ASKED):
        page = ann.http.get(home, headers=headers).text
        assert ("1 joined" in page, "Withdraw" in page) == (not headers, not headers)
        assert "<bdi>&lt;b&gt;{n}&lt;/b&gt;</bdi>" in page


def test_the_switch_keeps_the_choice_and_comes_back_to_the_page(room):
    with httpx.Client(base_url=room.url, headers=ASKED, trust_env=False, follow_redirects=True) as browser:
        back = browser.post("/coach?chips1=900&chips2=800&language=eo", data={"language": "en"})
        assert back.url.raw_path == b"/coach?chips1=900&chips2=800"
        assert '<html lang="en">' in back.text
        assert '<html lang="en">' in browser.get("/learn").text
        assert browser.post("/learn", data={"language": "klingon"}).status_code == 405


def test_the_switch_of_a_refused_form_leads_to_the_page_that_has_the_form(room):
    came_from = {"Referer": f"{room.url}/new/blackjack?from=home"}
    refused = room.player("Ann").http.post("/new/blackjack", data={"decks": "9"}, headers=came_from)
    assert refused.status_code == 422
    assert '<form method="post" action="/new/blackjack?from=home">' in refused.text


def test_the_switch_leads_to_a_page_after_two_refusals_in_a_row(room):
    ann = room.player("Ann")
    league = "/leagues/" + ann.post("/api/leagues", name="Den")["id"]
    for page, form, field in [("/me/devices", "/me/name", "name"), (league, f"{league}/rename", "title")]:
        refused = ann.http.post(form, data={field: "x" * 500}, headers={"Referer": room.url + form})
        assert refused.status_code == 422
        assert f'<form method="post" action="{page}">' in refused.text


@pytest.mark.parametrize("code", BY_LANGUAGE)
def test_a_form_reads_amounts_as_its_senders_language_writes_them(room, code):
    ann = room.player("Ann")
    for typed, meant in BY_LANGUAGE[code].items():
        page = ann.http.get("/coach", params={"chips1": typed, "chips2": "900", "language": code})
        assert page.status_code == (200 if meant else 422), typed
        assert (f"chips1={meant}&" if meant else typed.translate({44: "", 46: ""})) in page.text


def test_the_editors_keypad_has_the_readers_decimal_mark(room):
    insuring = "/coach?chips1=900&chips2=800&steps=bet+50,bet+50,9,9,8,8,A&for_less=insure"
    for headers, mark in (({}, "."), (ASKED, ",")):
        assert (
            f'data-digits="{mark}"' in httpx.get(room.url + insuring, headers=headers, trust_env=False).text
        )


def test_a_form_writes_fractions_with_the_readers_decimal_mark(room):
    ann = room.player("Ann")
    home = Contest(ann, clock=12.5, rules={"penetration": 0.6}).home
    for code, mark in (("en", "."), ("de", ","), ("ru", ",")):
        assert f'name="penetration" value="0{mark}75"' in ann.http.get(f"/new/blackjack?language={code}").text
        night = ann.http.get(f"{home}/settings?language={code}").text
        assert f'name="penetration" value="0{mark}6"' in night
        assert f'name="clock" value="12{mark}5"' in night


def test_whoever_gave_no_name_is_asked_for_one_and_is_not_offered_the_english_default(room):
    invitation = Contest(room.player("Ann")).home
    with httpx.Client(base_url=room.url, headers=ASKED, trust_env=False, follow_redirects=True) as browser:
        browser.post("/play/tournament", data={"name": ""})
        assert browser.get("/me").status_code == 200
        for path in ("/", "/new/blackjack", "/new/tournament", "/new/league", "/me/devices", invitation):
            assert "Guest" not in browser.get(path).text, path


def test_a_hand_history_shows_suits_and_not_their_english_letters(room):
    ann = room.player("AS")
    ann.sit(table := ann.open_table())
    room.stack("KS QH 10D 9C")
    for action in ("bet 10", "stand"):
        ann.act(table, action)
    story = words(ann.http.get(f"/tables/{table}/history")).replace("\N{VARIATION SELECTOR-15}", "")
    for line in ("AS gets K♠ Q♥: 20", "Dealer shows 10♦: 10", "Dealer turns over 9♣: 19"):
        assert line.replace(" ", "") in story.replace(" ", "")
