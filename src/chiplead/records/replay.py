"""Playing a record again."""

from chiplead.core.errors import ChipleadError, InvalidInput
from chiplead.core.events import Event
from chiplead.core.round import Round
from chiplead.games import start_round
from chiplead.records.record import Record


def play_through(record: Record) -> tuple[Round, list[Event]]:
    """The round after the record's last action, and all that happened on the way."""
    round = start_round(record.rules, record.stacks, record.cards)
    story: list[Event] = []
    for index, move in enumerate(record.moves):
        try:
            round, events = round.play(move.seat, move.action, by_house=index in record.by_house)
        except ChipleadError as error:
            raise type(error)(f'action {index + 1} ("{move.seat} {move.action}"): {error}') from None
        story += events
    return round, story


def replay(record: Record) -> tuple[Round, list[Event]]:
    round, story = play_through(record)
    if not round.finished:
        seat = round.waiting[0]
        raise InvalidInput(
            f"the round is unfinished: seat {seat} has yet to {' or '.join(round.legal(seat))}"
        )
    return round, story
