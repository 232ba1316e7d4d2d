"""A table before its bets: who has what, under which rules, and how far the stage has come."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from msgspec import Struct

from chiplead.blackjack.rules import SEATS, BlackjackRules
from chiplead.coach.advice import OPPONENTS
from chiplead.core.cards import Card, check_fits, parse_cards
from chiplead.core.chips import Chips, parse_chips, show, to_number
from chiplead.core.errors import InvalidInput, at
from chiplead.core.settings import Settings, setting
from chiplead.records.position import Position
from chiplead.room.names import clean_name
from chiplead.tournament.settings import MOST_HANDS
from chiplead.web.pages import forms

LIMITS = ("min_bet", "max_bet", "bet_step")

_BETWEEN_THOUSANDS = re.compile(r"(?<=\d)[,\s](?=\d{3}(?!\d))")
_RIVALS = {name: "Experts" if name == "expert" else f"{name.capitalize()} bots" for name in OPPONENTS}


def ungrouped(text: str) -> str:
    """With amounts like 12,500 written as 12500."""
    return _BETWEEN_THOUSANDS.sub("", text)


@dataclass(frozen=True, kw_only=True)
class Stage(Settings):
    hands_left: int = setting(1, "Hands left, with this one", 1, MOST_HANDS)
    advance: int = setting(1, "Places that advance", 1, SEATS - 1)
    knockouts_in: tuple[int, ...] = setting((), "Knockouts in so many hands", 1, MOST_HANDS)
    opponents: str = setting("expert", "Rivals play like", choices=_RIVALS)

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "knockouts_in", tuple(sorted(set(self.knockouts_in))))
        if self.knockouts_in and self.knockouts_in[-1] > self.hands_left:
            raise InvalidInput(f"a knockout in {self.knockouts_in[-1]} hands would come after the last hand")


class Setup(Struct, frozen=True):
    rules: BlackjackRules
    stage: Stage
    names: Mapping[int, str]
    stacks: Mapping[int, Chips]
    seen: tuple[Card, ...]

    @classmethod
    def of(cls, position: Position, opponents: str) -> "Setup":
        now, rules = position.situation, position.round.rules
        assert isinstance(rules, BlackjackRules)
        stage = Stage(
            hands_left=now.hands_left, advance=now.advance, knockouts_in=now.knockouts_in, opponents=opponents
        )
        return cls(rules, stage, position.names, now.stacks, position.seen)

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
                names[seat] = clean_name(given.get(f"name{row}", f"Seat {row}"))
            with at(names[seat]):
                stacks[seat] = parse_chips(ungrouped(given[f"chips{row}"]))
                if stacks[seat] < rules.min_bet:
                    raise InvalidInput(
                        f"{show(stacks[seat])} chips are less than the minimum bet of {show(rules.min_bet)}"
                    )
        if len(rows) < 2:
            raise InvalidInput("enter the chips of two players or more")
        if stage.advance >= len(rows):
            raise InvalidInput(f"of {len(rows)} players, at most {len(rows) - 1} can advance")
        with at("Cards of earlier rounds"):
            seen = parse_cards(given.get("seen", ""))
            check_fits(seen, rules.decks)
        return cls(rules, stage, names, stacks, seen)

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
        if self.seen:
            fields["seen"] = " ".join(card.removesuffix(card.suit) for card in self.seen)
        return fields


def _settings(given: Mapping[str, str]) -> tuple[BlackjackRules, Stage]:
    limits = {name: ungrouped(given[name]) for name in LIMITS if name in given}
    try:
        rules = BlackjackRules(**forms.typed_settings(BlackjackRules, {**given, **limits}))
        return rules, Stage(**forms.typed_settings(Stage, given))
    except InvalidInput as refusal:
        raise InvalidInput(
            forms.in_form_words(str(refusal), BlackjackRules.described() | Stage.described())
        ) from None
