"""A position: a tournament's round, stopped where someone must decide."""

from collections.abc import Container, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from chiplead.blackjack.rules import SEATS, BlackjackRules
from chiplead.core.actions import Action
from chiplead.core.cards import FACE_DOWN, Card, check_fits, parse_cards, split_cards
from chiplead.core.chips import Chips, parse_chips, to_number
from chiplead.core.errors import InvalidInput, at, quote
from chiplead.core.round import Move, Round
from chiplead.games import start_round
from chiplead.records.record import FORMAT, fields_of, needed, parse_record
from chiplead.records.replay import play_through, stand_in
from chiplead.tournament.settings import MOST_HANDS, MOST_SECRET_BETS
from chiplead.tournament.situation import Situation

# It makes a blackjack with no up card, so a peek lets the round go on.
ANY_HOLE_CARD = Card("7")
ENOUGH_TO_FINISH = (Card("10"),) * 4
_UNKNOWN_BET = Action("bet", secret=True)


class Position(Struct, frozen=True):
    """A rival's secret bet stands in its round as the least that it could be, and is never shown."""

    round: Round
    names: Mapping[int, str]
    situation: Situation
    seen: tuple[Card, ...] = ()  # in earlier rounds since the shuffle

    @property
    def seat(self) -> int:
        return self.round.waiting[0]

    @property
    def moves(self) -> tuple[Move, ...]:
        """As the deciding seat knows them."""
        return _without_amounts(self.round.moves, self.situation.secret)


def position_in(
    round: Round, names: Mapping[int, str], facts: Mapping[str, Any], seen: tuple[Card, ...] = ()
) -> Position:
    """As the seat whose turn it is sees a round. `facts` are a record's "tournament"."""
    situation = situation_of(round, facts)
    if situation.secret:
        moves = _without_amounts(round.moves, situation.secret)
        round = start_round(round.rules, round.stacks, round.cards)
        for move in moves:
            action = stand_in(round, move) if move.seat in situation.secret else move.action
            round, _ = round.play(move.seat, action, move.by_house)
    return Position(round, names, situation, seen)


def _without_amounts(moves: Sequence[Move], seats: Container[int]) -> tuple[Move, ...]:
    return tuple(replace(move, amount=None) if move.seat in seats else move for move in moves)


def parse_position(data: object) -> Position:
    fields = {"game": "blackjack", "cards": "", "actions": []} | fields_of(data, "a position")
    words = split_cards(needed(fields, "cards", str, 'text like "AS 10H"'))
    record = parse_record(fields | {"cards": " ".join(word for word in words if word != FACE_DOWN)})
    if not isinstance(record.rules, BlackjackRules):
        raise InvalidInput("the coach is for Blackjack tournaments")
    if not 1 <= len(record.stacks) <= SEATS:
        raise InvalidInput(f"a position has 2 to {SEATS} seats, not {len(record.stacks)}")
    cards, hole = record.cards, 2 * len(record.stacks) + 1
    if FACE_DOWN in words and (words.index(FACE_DOWN) != hole or words.count(FACE_DOWN) > 1):
        raise InvalidInput(
            f"cards: {FACE_DOWN} is the hole card, which is card {hole + 1}: after two for each seat, "
            "and the dealer's up card"
        )
    if FACE_DOWN in words or len(cards) == hole:
        cards = (*cards[:hole], ANY_HOLE_CARD, *cards[hole:])
    if len(cards) <= hole and len(record.moves) >= len(record.stacks):
        raise InvalidInput(
            f"cards: all have bet, so give two cards for each seat, the up card and {FACE_DOWN}"
        )
    unknown = {move.seat for move in record.moves if move.action == _UNKNOWN_BET}
    round, _ = play_through(replace(record, cards=cards + ENOUGH_TO_FINISH), unknown)
    if round.finished:
        raise InvalidInput("the round is over; a position stops where someone must decide")
    if round.dealt > len(cards):
        raise InvalidInput(f"the cards run out: the actions need more than the {len(cards)} given")
    if round.waiting[0] in unknown:
        raise InvalidInput(f"seat {round.waiting[0]} must decide, so give the amount of its own secret bet")
    with at("seen"):
        listed = fields.get("seen") or ""
        seen = parse_cards(" ".join(map(str, listed)) if isinstance(listed, list) else str(listed))
        check_fits((*seen, *_face_up(round)), record.rules.decks)
    facts = needed(fields, "tournament", Mapping, 'like {"hands_left": 1, "advance": 1}')
    with at("tournament"):
        return position_in(round, dict(enumerate(record.names, 1)), fields_of(facts, "it"), seen)


def situation_of(round: Round, facts: Mapping[str, Any]) -> Situation:
    hands_left = _whole("hands_left", needed(facts, "hands_left", object, ""), 1, MOST_HANDS)
    target = _target(facts)
    if len(round.stacks) == 1 and target is None:
        raise InvalidInput(f"a position has 2 to {SEATS} seats, not 1, unless it has a target")
    advance = _whole("advance", needed(facts, "advance", object, ""), 0, len(round.stacks) - 1)
    knockouts = needed({"knockouts_in": facts.get("knockouts_in") or []}, "knockouts_in", list, "a list")
    in_hands = sorted({_whole("knockouts_in", hand, 1, hands_left) for hand in knockouts})
    if target is not None and (advance or in_hands):
        raise InvalidInput('a target goes with "advance": 0 and no knockouts')
    whole = Situation(round.stacks, round.bets, hands_left, advance, tuple(in_hands), target=target)
    return whole.seen_by(round.waiting[0], round.secret_seats, _secret_bets_left(round, facts))


def _secret_bets_left(round: Round, facts: Mapping[str, Any]) -> int:
    """The deciding seat's. A record lists each seat's instead, as they were before the hand."""
    seat, given = round.waiting[0], facts.get("secret_bets") or 0
    if isinstance(given, list) and len(given) == len(round.stacks):
        before = _whole("secret_bets", given[list(round.stacks).index(seat)], 0, MOST_SECRET_BETS)
        return max(0, before - (seat in round.secret_seats))
    return _whole("secret_bets", given, 0, MOST_SECRET_BETS)


def _target(facts: Mapping[str, Any]) -> Chips | None:
    if facts.get("target") is None:
        return None
    with at("target"):
        return parse_chips(str(facts["target"]))


def write_position(position: Position) -> dict[str, Any]:
    round, now = position.round, position.situation
    usual = BlackjackRules().to_dict()
    cards: list[str] = list(round.cards_dealt)
    if cards:
        cards[2 * len(round.stacks) + 1] = FACE_DOWN
    facts: dict[str, object] = {
        "hands_left": now.hands_left,
        "advance": now.advance,
        "knockouts_in": list(now.knockouts_in),
    }
    if now.secret_bets:
        facts["secret_bets"] = now.secret_bets
    if now.target is not None:
        facts["target"] = to_number(now.target)
    return {
        "format": FORMAT,
        "game": round.rules.game,
        "rules": {name: value for name, value in round.rules.to_dict().items() if value != usual[name]},
        "seats": [
            {"name": position.names[seat], "chips": to_number(chips)} for seat, chips in round.stacks.items()
        ],
        "cards": " ".join(cards),
        "actions": [f"{move.seat} {move.action}" for move in position.moves],
        "tournament": facts,
        "seen": " ".join(position.seen),
    }


def _face_up(round: Round) -> Sequence[Card]:
    hole = 2 * len(round.stacks) + 1
    return round.cards_dealt[:hole] + round.cards_dealt[hole + 1 :]


def _whole(name: str, value: object, least: int, most: int) -> int:
    text = str(value).strip().removesuffix(".0")
    if not (text.isdecimal() and len(text) < 9 and least <= int(text) <= most):
        raise InvalidInput(f"{name} must be a whole number from {least} to {most}, not {quote(value)}")
    return int(text)
