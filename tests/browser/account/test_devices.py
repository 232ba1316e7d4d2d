"""A phone joins its player by a link, and is dropped again."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table_page import PHONE

pytestmark = [pytest.mark.browser, pytest.mark.long]


def test_a_phone_is_added_and_dropped(hosted, new_page):
    ann, table = hosted("blackjack")
    laptop, phone = new_page(ann), new_page(size=PHONE, outages=True)
    laptop.goto("/me/devices")
    laptop.get_by_role("button", name="Add a device").click()
    link = laptop.get_by_label("Link", exact=True).input_value()

    requests = []
    phone.on("request", lambda request: requests.append(request))
    phone.goto(link, wait_until="commit")
    expect(phone.get_by_role("heading", level=1)).to_have_text("Play as Ann here?")
    phone.get_by_role("button", name="Yes, that is me").click()
    phone.wait_for_url("**/me")
    key = link.partition("#")[2]
    seen_by_a_proxy = [each.url.partition("#")[0] + each.headers.get("referer", "") for each in requests]
    assert [each for each in seen_by_a_proxy if key in each] == []
    phone.goto(f"/tables/{table}")
    bet = phone.get_by_role("textbox", name="Your bet")
    expect(bet).to_be_visible()

    laptop.get_by_role("link", name="Done").click()
    laptop.get_by_role("link", name="Drop").click()
    laptop.get_by_role("button", name="Drop it").click()
    expect(laptop.get_by_role("status")).to_contain_text("The device is dropped")
    expect(bet).to_be_hidden()
    expect(phone.locator("main")).to_contain_text("This device was dropped")
    expect(phone.get_by_role("button", name=re.compile("Sit|seat"))).to_be_visible()
    phone.goto("/me/devices")
    expect(phone.get_by_role("heading", level=1)).to_have_text("Played here before?")
    expect(phone.locator("main")).to_contain_text("This device was dropped")


def test_a_device_can_be_added_after_back(hosted, new_page):
    laptop = new_page(hosted("blackjack")[0])
    laptop.goto("/me/devices")
    laptop.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    laptop.get_by_role("button", name="Add a device").click()
    expect(laptop.get_by_label("Link", exact=True)).to_have_value(re.compile("/me/link#"))


@pytest.mark.parametrize("button", ["Add a device", "Make a recovery link"])
def test_a_link_outlives_changes_of_language_at_both_ends(hosted, new_page, button):
    laptop, phone = new_page(hosted("blackjack")[0]), new_page(size=PHONE)

    def switch(page, code):
        page.locator(".languages summary").click()
        page.locator(f".languages button[value={code}]").click()
        expect(page.locator("html")).to_have_attribute("lang", code)

    laptop.goto("/me/devices")
    laptop.get_by_role("button", name=button).click()
    link = laptop.locator("#shared-link").input_value()
    for code in ("de", "ru"):
        switch(laptop, code)
        expect(laptop.locator("#shared-link")).to_have_value(link)

    phone.goto(link, wait_until="commit")
    expect(phone.get_by_role("heading", level=1)).to_have_text("Play as Ann here?")
    for code in ("es", "en"):
        switch(phone, code)
        expect(phone.get_by_role("heading", level=1)).to_contain_text("Ann")
    phone.get_by_role("button", name="Yes, that is me").click()
    phone.wait_for_url("**/me")
