"""The turns that no person takes: bots', and the house's for someone absent."""

from chiplead.bots.basic import basic
from chiplead.bots.bot import Bot, Decision
from chiplead.core.actions import Action
from chiplead.core.round import Round
from chiplead.room.change import Change

BOTS: dict[str, Bot] = {"basic": basic}


def bot_acts(change: Change, number: int) -> None:
    table = change.table
    seat, round = table.seats[number], table.in_play
    options = round.legal(number) if round else {"bet": table.rules.bets(seat.chips)}
    assert seat.bot
    action = BOTS[seat.bot](Decision(table.rules, number, options, round and round.view()))
    change.act(number, Action.parse(action) if isinstance(action, str) else action)


def play_unattended(change: Change, round: Round) -> bool:
    """Take one turn in the round that nobody should be waited for, if there is one."""
    for number in round.waiting:
        seat = change.table.seats[number]
        if seat.bot:
            bot_acts(change, number)
        elif not seat.present:
            change.act(number, round.house_action(number), by_house=True)
        else:
            continue
        return True
    return False
