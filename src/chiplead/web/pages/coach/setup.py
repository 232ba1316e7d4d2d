"""A table before its bets: who has what, under which rules, and how far the stage has come."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from chiplead.blackjack.rules import SEATS, BlackjackRules
from chiplead.coach.advice import OPPONENTS
from chiplead.core.cards import Card, check_fits, parse_cards
from chiplead.core.chips import Chips, show, to_number
from chiplead.core.errors import InvalidInput, at
from chiplead.core.settings import Settings, setting
from chiplead.core.typed import typed_chips
from chiplead.records.position import Position
from chiplead.room.names import LONGEST_NUMBERED_NAME, clean_name
from chiplead.tournament.settings import MOST_HANDS, TournamentSettings
from chiplead.web.pages import forms

LIMITS = ("min_bet", "max_bet", "bet_step")

_RIVALS = {name: "Experts" if name == "expert" else f"{name.capitalize()} bots" for name in OPPONENTS}


@dataclass(frozen=True, kw_only=True)
class Stage(Settings):
    hands_left: int = setting(1, "Hands left, with this one", 1, MOST_HANDS)
    advance: int = setting(1, "Places that advance", 1, SEATS - 1)
    knockouts_in: tuple[int, ...] = setting((), "Knockouts in so many hands", 1, MOST_HANDS)
    opponents: str = setting("expert", "Rivals play like", choices=_RIVALS)
    secret_bets: int = setting(0, "Secret bets left", 0, TournamentSettings.described()["secret_bets"].most)
    final: bool = setting(False, "This is the final")

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "knockouts_in", tuple(sorted(set(self.knockouts_in))))
        if self.knockouts_in and self.knockouts_in[-1] > self.hands_left:
            raise InvalidInput(f"a knockout in {self.knockouts_in[-1]} hands would come after the last hand")
        if self.final and self.advance > 1:
            raise InvalidInput(f"a final has one winner, not {self.advance} places that advance")


class Setup(Struct, frozen=True):
    rules: BlackjackRules
    stage: Stage
    names: Mapping[int, str]
    stacks: Mapping[int, Chips]
    seen: tuple[Card, ...]
    target: Chips | None = None  # it takes the place of those that advance

    @classmethod
    def of(cls, position: Position, opponents: str, final: bool) -> "Setup":
        now, rules = position.situation, position.round.rules
        assert isinstance(rules, BlackjackRules)
        stage = Stage(
            hands_left=now.hands_left,
            advance=now.advance or 1,
            knockouts_in=now.knockouts_in,
            opponents=opponents,
            secret_bets=now.secret_bets + (position.seat in position.round.secret_seats),
            final=final and now.advance == 1,  # more escape a knockout in its playoff
        )
        return cls(rules, stage, position.names, now.stacks, position.seen, now.target)

    @classmethod
    def read(cls, typed: Mapping[str, str]) -> "Setup":
        """A field that is left empty has its default, and a seat without chips is empty."""
        given = {name: text for name, text in typed.items() if text.strip()}
        rules, stage = _settings(given)
        names: dict[int, str] = {}
        stacks: dict[int, Chips] = {}
        rows = [row for row in range(1, SEATS + 1) if f"chips{row}" in given]
        for seat, row in enumerate(rows, 1):
            with at(f"Seat {row}"):
                names[seat] = clean_name(given.get(f"name{row}", f"Seat {row}"), LONGEST_NUMBERED_NAME)
            with at(names[seat]):
                stacks[seat] = typed_chips(given[f"chips{row}"])
                if stacks[seat] < rules.min_bet:
                    raise InvalidInput(
                        f"{show(stacks[seat])} chips are less than the minimum bet of {show(rules.min_bet)}"
                    )
        target = _target(given, stage)
        if len(rows) < (1 if target else 2):
            raise InvalidInput("enter the chips of two players or more, or of one player and a target")
        if not target and stage.advance >= len(rows):
            raise InvalidInput(f"of {len(rows)} players, at most {len(rows) - 1} can advance")
        with at("Cards of earlier rounds"):
            seen = parse_cards(given.get("seen", ""))
            check_fits(seen, rules.decks)
        return cls(rules, stage, names, stacks, seen, target)

    @property
    def goal(self) -> str:
        """What the chances are of."""
        return f"reach {show(self.target)}" if self.target else "win" if self.stage.final else "advance"

    @property
    def facts(self) -> dict[str, Any]:
        """As a record's "tournament" has them."""
        return {
            "hands_left": self.stage.hands_left,
            "advance": 0 if self.target else self.stage.advance,
            "knockouts_in": list(self.stage.knockouts_in),
            "secret_bets": [self.stage.secret_bets] * len(self.stacks),
            "target": self.target,
        }

    def fields(self) -> dict[str, str]:
        """What `read` needs to give this again. Defaults are left out."""
        fields = {}
        for seat, chips in self.stacks.items():
            if self.names[seat] != f"Seat {seat}":
                fields[f"name{seat}"] = self.names[seat]
            fields[f"chips{seat}"] = str(to_number(chips))
        for settings in (self.stage, self.rules):
            for name, described in settings.described().items():
                if (value := getattr(settings, name)) != described.default:
                    fields[name] = (
                        " ".join(map(str, value)) if isinstance(value, tuple) else str(value).lower()
                    )
        if self.target:
            fields["target"] = str(to_number(self.target))
        if self.seen:
            fields["seen"] = " ".join(card.removesuffix(card.suit) for card in self.seen)
        return fields


def _target(given: Mapping[str, str], stage: Stage) -> Chips | None:
    if "target" not in given:
        return None
    with at("The target"):
        if not (target := typed_chips(given["target"])):
            raise InvalidInput("every stack reaches 0; enter more, or leave it empty")
    if stage.knockouts_in or stage.final:
        raise InvalidInput("a target goes with no knockouts and no final; clear the one or the other")
    return target


def _settings(given: Mapping[str, str]) -> tuple[BlackjackRules, Stage]:
    try:
        rules = BlackjackRules(**forms.typed_settings(BlackjackRules, given))
        return rules, Stage(**forms.typed_settings(Stage, given))
    except InvalidInput as refusal:
        raise InvalidInput(
            forms.in_form_words(str(refusal), BlackjackRules.described() | Stage.described())
        ) from None
