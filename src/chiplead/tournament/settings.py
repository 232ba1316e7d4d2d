"""The settings of a tournament."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Self

from chiplead.blackjack.rules import SEATS, BlackjackRules
from chiplead.core.errors import InvalidInput, at, quote, suggest
from chiplead.core.settings import BadSetting, Settings, clock_setting, named_values, names_of, setting
from chiplead.text import msg, plural

MOST_HANDS = 1000
MOST_SECRET_BETS = 3
UNNAMED, PUBLIC_TABLE = msg("Blackjack tournament"), msg("Public table")

_FORMATS = {
    "tables": msg("The best of each table advance"),
    "leaderboard": msg("The best stacks of all play the final"),
}
CASUAL = "casual"
_BOTS = {
    CASUAL: msg("Casual: each has its habits"),
    "steady": msg("Steady: they mind the leader"),
    "basic": msg("Basic: minimum bets"),
    "expert": msg("Expert: they play by the coach"),
}


@dataclass(frozen=True, kw_only=True)
class TournamentSettings(Settings):
    name: str = setting("", msg("Name of the tournament"), most=120)
    min_entrants: int = setting(6, msg("Bots fill the field up to"), 2, 1000)
    seats: int = setting(6, msg("Seats a table"), 2, SEATS)
    hands: int = setting(20, msg("Hands a stage"), 1, MOST_HANDS)
    chips: int = setting(1000, msg("Chips each stage"), 1, 10**12)
    format: str = setting("tables", msg("Format"), choices=_FORMATS)
    advance: int = setting(2, msg("Advance from a table"), 1, SEATS)
    knockout_hands: tuple[int, ...] = setting((), msg("Knockouts after hands"), 1, MOST_HANDS)
    clock: float = clock_setting()
    coach: bool = setting(False, msg("Allow hints and the coach during play"))
    bots: str = setting("steady", msg("Bots"), choices=_BOTS)
    rules: BlackjackRules = field(default_factory=BlackjackRules)
    secret_bets: int = setting(0, msg("Secret bets a stage"), 0, MOST_SECRET_BETS)
    second_chance: bool = setting(False, msg("A second chance after the first stage"))
    attempts: int = setting(1, msg("Attempts at a leaderboard"), 1, 5)
    wild_cards: int = setting(0, msg("Wild cards for the final"), 0, SEATS - 2)
    final: Mapping[str, int] = field(default_factory=dict, hash=False)  # what differs there

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "knockout_hands", tuple(sorted(set(self.knockout_hands))))
        self.rules.check_stack(self.chips)
        if self.advance >= self.seats:
            raise BadSetting(
                plural(
                    "{advance} ({places}) must be fewer than the {n} seat of a table",
                    "{advance} ({places}) must be fewer than the {n} seats of a table",
                    self.seats,
                    **names_of("advance"),
                    places=self.advance,
                )
            )
        self._check_format()
        with at("final"):
            object.__setattr__(self, "final", _clean_final(self.final))
        last = max(self.knockout_hands, default=0)
        # A leaderboard's knockouts come only in its final.
        if last > self.hands and not (self.format == "leaderboard" and "hands" in self.final):
            raise BadSetting(
                plural(
                    "{knockout_hands} has hand {last}, but a stage has only {n} hand",
                    "{knockout_hands} has hand {last}, but a stage has only {n} hands",
                    self.hands,
                    **names_of("knockout_hands"),
                    last=last,
                )
            )
        if self.final:
            with at("final"):
                self.at_final()

    def _check_format(self) -> None:
        if self.second_chance and self.format == "leaderboard":
            raise BadSetting(
                msg(
                    "{second_chance} is not for a leaderboard, which has attempts instead",
                    **names_of("second_chance"),
                )
            )
        if self.attempts > 1 and self.format != "leaderboard":
            raise BadSetting(
                msg(
                    "{attempts} can be above 1 only in a leaderboard; other formats have {second_chance}",
                    **names_of("attempts", "second_chance"),
                )
            )
        if self.seats + self.wild_cards > SEATS:
            raise BadSetting(
                plural(
                    "{wild_cards} ({drawn}) and {n} seat make more than {most} at the final",
                    "{wild_cards} ({drawn}) and {n} seats make more than {most} at the final",
                    self.seats,
                    **names_of("wild_cards"),
                    drawn=self.wild_cards,
                    most=SEATS,
                )
            )

    def at_final(self) -> "TournamentSettings":
        """As they hold at the final's table."""
        settings, rules = self.to_dict(), self.rules.to_dict()
        for name, value in self.final.items():
            (rules if name in rules else settings)[name] = value
        settings |= {"rules": BlackjackRules(**rules), "final": {}}
        return TournamentSettings(**settings)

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


_ALL_DESCRIBED = TournamentSettings.described() | BlackjackRules.described()
FINAL_SETTINGS = {name: _ALL_DESCRIBED[name] for name in ("hands", "chips", "min_bet", "max_bet", "bet_step")}


def _clean_final(final: object) -> dict[str, int]:
    given = named_values(final)
    if unknown := [name for name in given if name not in FINAL_SETTINGS]:
        raise InvalidInput(f"{quote(unknown[0])} cannot differ there; {suggest(unknown[0], FINAL_SETTINGS)}")
    return {name: FINAL_SETTINGS[name].clean(name, value) for name, value in given.items()}


_preset = partial(TournamentSettings, bots=CASUAL)
PRESETS: Mapping[str, TournamentSettings] = {
    msg("Classic"): _preset(),
    msg("Quick"): _preset(hands=10, clock=15),
    msg("Knockout"): _preset(min_entrants=7, seats=7, hands=24, knockout_hands=(8, 14, 20)),
    msg("Big hall"): _preset(min_entrants=24, hands=15, format="leaderboard", clock=20),
    msg("Elimination"): _preset(
        min_entrants=7,
        seats=7,
        hands=30,
        knockout_hands=(8, 16, 25),
        secret_bets=1,
        chips=25_000,
        rules=BlackjackRules(
            min_bet=500, max_bet=25_000, bet_step=500, dealer_hits_soft_17=True, surrender="late"
        ),
        final={"chips": 100_000, "min_bet": 1000, "max_bet": 100_000},
    ),
    msg("Cruise"): _preset(min_entrants=14, seats=7, hands=7, format="leaderboard", attempts=2),
    msg("Casino night"): _preset(min_entrants=12, advance=1, second_chance=True, wild_cards=1),
}
LONG_GAME = _preset(coach=True)
QUICK_GAME = _preset(
    coach=True, min_entrants=4, seats=4, hands=8, rules=BlackjackRules(min_bet=10, bet_step=10)
)


def title_for(name: str) -> str:
    """A name that the room gave is stored in English, and shown in its reader's language."""
    return next((own for own in (UNNAMED, PUBLIC_TABLE) if own == name), name or UNNAMED)
