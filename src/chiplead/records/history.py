"""A round told in words, as a hand history."""

from collections.abc import Iterable, Mapping

from chiplead.core.cards import FACE_DOWN
from chiplead.core.chips import show, show_signed
from chiplead.core.round import Event

_DOES = {
    "bet": "bets {}",
    "insure": "insures for {}",
    "decline": "declines insurance",
    "hit": "hits",
    "stand": "stands",
    "double": "doubles for {}",
    "split": "splits",
    "surrender": "surrenders",
    "stay": "stays",
}
_ENDS = {
    "blackjack": "wins {} with a blackjack",
    "three of a kind": "wins {} with three of a kind",
    "win": "wins {}",
    "push": "pushes",
    "lose": "loses {}",
    "bust": "busts and loses {}",
    "surrender": "loses {} by surrender",
}


def tell(events: Iterable[Event], names: Mapping[int, str]) -> list[str]:
    """One sentence a line. Cards that fall together share theirs."""
    lines: list[str] = []
    split: set[int] = set()
    falling: list[Event] = []

    def who(event: Event) -> str:
        seat = event["seat"]
        if seat is None:
            return "Dealer"
        return (
            f"{names[seat]} (hand {event['hand'] + 1})" if seat in split and "hand" in event else names[seat]
        )

    for event in (*events, {"type": "end"}):
        if falling and (event["type"] != "card" or who(event) != who(falling[0])):
            cards = " ".join(each["card"] for each in falling if each["card"] != FACE_DOWN)
            total = falling[-1]["total"]
            verb = "shows" if falling[-1]["card"] == FACE_DOWN else "gets"
            lines.append(f"{who(falling[0])} {verb} {cards}: {total}" if total else f"Dealer turns {cards}")
            falling = []
        if event["type"] == "card":
            falling.append(event)
        elif event["type"] == "split":
            split.add(event["seat"])
        elif sentence := _sentence(event):
            subject = names[event["seat"]] if event["type"] == "paid" else who({"seat": None} | event)
            lines.append(f"{subject} {sentence}")
    return lines


def _sentence(event: Event) -> str | None:
    match event["type"]:
        case "action":
            does = _DOES[event["verb"]].format(show(event["amount"]))
            return f"{does} (the house acted)" if event["by_house"] else does
        case "peek":
            return "peeks"
        case "reveal":
            return f"turns over {event['card']}: {event['total']}"
        case "call" if event["kind"] == "spread":
            return f"calls a spread of {event['spread']}, paying {event['pays']}:1"
        case "call":
            return "calls a pair" if event["kind"] == "pair" else "calls consecutive cards"
        case "insurance":
            return f"{'wins' if event['net'] > 0 else 'loses'} {show(abs(event['net']))} on insurance"
        case "result":
            return _ENDS[event["outcome"]].format(show(abs(event["net"])))
        case "paid":
            return f"now has {show(event['chips'])} ({show_signed(event['net'])})"
    return None
