"""The turns that no person takes: bots', and the house's for someone absent."""

from chiplead.bots.basic import basic
from chiplead.bots.bot import Bot, Decision
from chiplead.bots.steady import steady
from chiplead.core.actions import Action
from chiplead.core.round import Round
from chiplead.room.change import Change
from chiplead.room.table import Table

BOTS: dict[str, Bot] = {"basic": basic, "steady": steady}
# This one thinks in another process, so its turn is a change of its own.
EXPERT = "expert"


def decision_of(table: Table, number: int) -> Decision:
    """What the seat can see, when it is its turn."""
    if round := table.in_play:
        options, view, bets = round.legal(number), round.view(), round.bets
    else:
        options, view = {"bet": table.rules.bets(table.seats[number].chips)}, None
        bets = {seat: bet.amount for seat, bet in table.bets.items()}
    situation = table.contest.heat.situation(bets) if table.contest else None
    return Decision(table.rules, number, options, view, situation, table.chart)


def bot_acts(change: Change, number: int) -> None:
    bot = change.table.seats[number].bot
    assert bot
    action = BOTS[bot](decision_of(change.table, number))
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
