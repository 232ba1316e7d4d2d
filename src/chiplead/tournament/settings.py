"""The settings of a tournament."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from chiplead.blackjack.rules import SEATS, BlackjackRules
from chiplead.core.errors import InvalidInput, at
from chiplead.core.settings import Settings, clock_setting, named_values, setting

MOST_HANDS = 1000
_FORMATS = {
    "tables": "The best of each table advance",
    "leaderboard": "The best stacks of all play the final",
}
_BOTS = {
    "steady": "Steady: they mind the leader",
    "basic": "Basic: minimum bets",
    "expert": "Expert: they play by the coach",
}


@dataclass(frozen=True, kw_only=True)
class TournamentSettings(Settings):
    name: str = setting("", "Name of the tournament", most=120)
    min_entrants: int = setting(6, "Bots fill the field up to", 2, 1000)
    seats: int = setting(6, "Seats a table", 2, SEATS)
    hands: int = setting(20, "Hands a stage", 1, MOST_HANDS)
    chips: int = setting(1000, "Chips each stage", 1, 10**12)
    format: str = setting("tables", "Format", choices=_FORMATS)
    advance: int = setting(2, "Advance from a table", 1, SEATS)
    knockout_hands: tuple[int, ...] = setting((), "Knockouts after hands", 1, MOST_HANDS)
    clock: float = clock_setting()
    coach: bool = setting(False, "Allow hints and the coach during play")
    bots: str = setting("steady", "Bots", choices=_BOTS)
    rules: BlackjackRules = field(default_factory=BlackjackRules)

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "knockout_hands", tuple(sorted(set(self.knockout_hands))))
        self.rules.check_stack(self.chips)
        if self.advance >= self.seats:
            raise InvalidInput(
                f"advance ({self.advance}) must be fewer than the {self.seats} seats of a table"
            )
        if (last := max(self.knockout_hands, default=0)) > self.hands:
            raise InvalidInput(f"knockout_hands has hand {last}, but a stage has only {self.hands} hands")

    @classmethod
    def from_dict(cls, settings: object) -> Self:
        given: dict[str, Any] = named_values(settings)
        if given.get("name") is None:
            given["name"] = ""
        if given.get("seats") == 2:
            given.setdefault("advance", 1)
        if not isinstance(given.get("rules"), BlackjackRules):
            with at("rules"):
                given["rules"] = BlackjackRules.from_dict(given.get("rules"))
        return super().from_dict(given)


PRESETS: Mapping[str, TournamentSettings] = {
    "Classic": TournamentSettings(),
    "Quick": TournamentSettings(hands=10, clock=15),
    "Knockout": TournamentSettings(min_entrants=7, seats=7, hands=24, knockout_hands=(8, 14, 20)),
    "Big hall": TournamentSettings(min_entrants=24, hands=15, format="leaderboard", clock=20),
}
