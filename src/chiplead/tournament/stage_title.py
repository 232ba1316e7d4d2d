"""What a stage is called."""

from typing import Literal

from msgspec import Struct

from chiplead.text import Message, msg

_Kind = Literal["stage", "attempt", "second_chance", "playoff", "final", "training"]


class StageTitle(Struct, frozen=True, omit_defaults=True):
    """A table stores it, so a kind keeps its name."""

    kind: _Kind
    number: int = 0

    @property
    def words(self) -> str:
        return _WORDS[self.kind].with_values(number=self.number)

    @classmethod
    def from_english(cls, words: str) -> "StageTitle":
        """Earlier releases stored a title's words, such as "Stage 2"."""
        number = int(last) if (last := words.split()[-1]).isdigit() else 0
        return next(title for kind in _WORDS if (title := cls(kind, number)).words == words)


FINAL, TRAINING = StageTitle("final"), StageTitle("training")

_WORDS: dict[_Kind, Message] = {
    "stage": msg("Stage {number}"),
    "attempt": msg("Attempt {number}"),
    "second_chance": msg("Second chance"),
    "playoff": msg("Playoff"),
    "final": msg("Final"),
    "training": msg("Training"),
}
