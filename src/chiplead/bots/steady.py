"""The steady bot: basic strategy, and bets that mind the one rival it must beat."""

from chiplead.bots.basic import basic
from chiplead.bots.bot import Decision
from chiplead.core.actions import Action

CHASES_FROM_HANDS_LEFT = 5


def steady(decision: Decision) -> Action:
    situation, amounts = decision.tournament, decision.options.get("bet")
    if not (situation and amounts) or len(situation.stacks) < 2:
        return basic(decision)
    stacks = situation.stacks
    rivals = sorted((seat for seat in stacks if seat != decision.seat), key=lambda seat: -stacks[seat])
    # In a leaderboard it can see no more of the field than its own table's leader.
    target = rivals[max(situation.advance, 1) - 1]
    deficit = stacks[target] - stacks[decision.seat]
    their_bet = situation.bets.get(target, amounts.min)
    if deficit < 0:
        wanted = their_bet
    elif situation.hands_left > CHASES_FROM_HANDS_LEFT:
        wanted = amounts.min
    elif situation.hands_left > 1:
        wanted = deficit + their_bet + amounts.step
    else:
        wanted = amounts.max
    return Action("bet", amounts.nearest(wanted))
