"""A player's answers in the drills, and the mistakes that they have yet to mend."""

from chiplead.store.reader import Reader
from chiplead.store.writer import Writer


class DrillStore:
    def __init__(self, reader: Reader, writer: Writer) -> None:
        self._reader, self._writer = reader, writer
