"""How long a page takes to show each event. Deadlines allow for the same times."""

from collections.abc import Iterable

from chiplead.core.round import Event

_MILLISECONDS = {
    "action": 450,
    "deal": 250,
    "card": 220,
    "split": 250,
    "turn": 120,
    "peek": 600,
    "reveal": 550,
    "insurance": 300,
    "call": 650,
    "result": 220,
    "paid": 200,
    "shuffle": 700,
    "hand": 900,
}
# A bet moves only chips, and several often come together.
_BET = 280
# A single card that decides something is given time to be read.
_DRAWN_CARD = 520


def set_pace(events: Iterable[Event]) -> float:
    """Write each event's time on it, and return the seconds that they take together."""
    total, dealing = 0, False
    for event in events:
        kind = event["type"]
        dealing = kind == "deal" or (dealing and kind == "card")
        if kind == "card" and not dealing:
            event["ms"] = _DRAWN_CARD
        else:
            event["ms"] = _BET if event.get("verb") == "bet" else _MILLISECONDS[kind]
        total += event["ms"]
    return total / 1000
