"""The open pages that wait for one kind of news."""

import contextlib
from collections.abc import Callable, Iterator, KeysView
from typing import Generic, TypeVar

News = TypeVar("News")


class Listeners(Generic[News]):
    """Each listens under a key, such as a player's id or a table's."""

    def __init__(self) -> None:
        self._by_key: dict[str, list[Callable[[News], None]]] = {}

    def keys(self) -> KeysView[str]:
        return self._by_key.keys()

    def tell(self, key: str, news: News) -> None:
        for listener in self._by_key.get(key, ()):
            listener(news)

    @contextlib.contextmanager
    def joined_by(self, key: str, listener: Callable[[News], None]) -> Iterator[None]:
        """The listener must never wait."""
        self._by_key.setdefault(key, []).append(listener)
        try:
            yield
        finally:
            self._by_key[key].remove(listener)
            if not self._by_key[key]:
                del self._by_key[key]
