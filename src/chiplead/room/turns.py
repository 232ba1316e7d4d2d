"""The turns that no person takes: bots', and the house's for someone absent."""

from chiplead.bots.basic import basic
from chiplead.bots.bot import Bot, Decision
from chiplead.bots.steady import steady
from chiplead.core.actions import Action
from chiplead.core.chips import Chips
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


def bot_acts(change: Change, number: int, bot: Bot | None = None) -> None:
    """If the bot fails, the house acts for it."""
    try:
        action = (bot or BOTS[change.table.seats[number].bot or ""])(decision_of(change.table, number))
        change.act(number, Action.parse(action) if isinstance(action, str) else action)
    except Exception as failure:
        change.bot_failure = failure
        house_acts(change, number)


def house_acts(change: Change, number: int) -> None:
    table = change.table
    least = Action("bet", Chips(table.rules.min_bet))
    change.act(number, table.in_play.house_action(number) if table.in_play else least, by_house=True)


def play_unattended(change: Change, round: Round) -> bool:
    """Take one turn in the round that nobody should be waited for, if there is one."""
    for number in round.waiting:
        seat = change.table.seats[number]
        if seat.bot:
            bot_acts(change, number)
        elif not seat.present:
            house_acts(change, number)
        else:
            continue
        return True
    return False
