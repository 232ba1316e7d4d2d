"""Playing a tournament's hands on several pages at once."""

import time

from playwright.sync_api import Page

# One look and one tap inside the page, so that no click waits for a key that has gone.
TAKE_TURN = """async bet => {
    if (document.querySelector("#amount-bet:enabled") && ["min", "max"].includes(bet)) {
        const view = await (await fetch(`/api${location.pathname}`)).json();
        bet = view.decision?.amounts.bet?.[bet] ?? "";
    }
    const live = verb => document.querySelector(`#key-${verb}[aria-disabled=false]`);
    const field = document.querySelector("#amount-bet:enabled");
    if (field) {
        field.value = bet;
        field.dispatchEvent(new Event("input"));
    }
    (live("bet") ?? live("decline") ?? live("stand"))?.click();
}"""


def play_until(done, bets: dict[Page, int | str], seconds=60) -> None:
    """A bet is an amount, or "min" or "max"."""
    give_up = time.monotonic() + seconds
    while not done():
        assert time.monotonic() < give_up
        for page, bet in bets.items():
            page.wait_for_timeout(50)
            if page.locator("#table[data-state=settled] #keys:visible").count():
                page.evaluate(TAKE_TURN, bet)
