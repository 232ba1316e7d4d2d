"""Jobs of the house that have failed. Each kind of failure is logged once, and shown while it lasts."""

import logging

from cachetools import TTLCache

_MOST_KEPT = 1000
# A job that is retried reports again much sooner, so only one that was worked around fades like this.
_SECONDS_SHOWN = 600
_SECONDS_BETWEEN_LOGS = 24 * 3600

logger = logging.getLogger(__name__)


class Troubles:
    """A trouble is a sentence for the host. Its place is a table or a tournament, or "" for the room."""

    def __init__(self) -> None:
        self._current: TTLCache[tuple[str, str], None] = TTLCache(_MOST_KEPT, _SECONDS_SHOWN)
        self._logged: TTLCache[tuple[str, type], None] = TTLCache(_MOST_KEPT, _SECONDS_BETWEEN_LOGS)

    def report(self, trouble: str, error: BaseException, place: str = "") -> None:
        self._current[place, trouble] = None
        if (trouble, type(error)) not in self._logged:
            self._logged[trouble, type(error)] = None
            logger.error("%s", trouble, exc_info=error)

    def clear(self, trouble: str, place: str = "") -> None:
        self._current.pop((place, trouble), None)

    def at(self, places: list[str]) -> list[str]:
        """Those of these places, and of the whole room."""
        return sorted({trouble for place, trouble in self._current if not place or place in places})

    def everywhere(self) -> list[str]:
        return sorted({trouble for _, trouble in self._current})
