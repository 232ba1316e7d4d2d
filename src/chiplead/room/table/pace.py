"""How long a page takes to show each event. Deadlines allow for the same times."""

from collections.abc import Iterable

from chiplead.core.events import Acted, CardDealt, DealBegan, Event

# A bet moves only chips, and several often come together.
_BET_MS = 280
# A single card that decides something is given time to be read.
_DRAWN_CARD_MS = 520


def pace(events: Iterable[Event]) -> list[int]:
    """The milliseconds for each."""
    times, dealing = [], False
    for event in events:
        dealing = isinstance(event, DealBegan) or (dealing and isinstance(event, CardDealt))
        if isinstance(event, CardDealt) and not dealing:
            times.append(_DRAWN_CARD_MS)
        elif isinstance(event, Acted) and event.verb == "bet":
            times.append(_BET_MS)
        else:
            times.append(event.show_ms)
    return times
