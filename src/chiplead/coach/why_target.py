"""The reasons for a bet or a play that aims at a target."""

from collections.abc import Callable

from chiplead.blackjack.rules import BlackjackRules
from chiplead.blackjack.settlement import INSURANCE_ODDS
from chiplead.bots.bot import Decision
from chiplead.coach import reasons
from chiplead.coach.advice import Advice
from chiplead.coach.cliffs import Cliffs
from chiplead.coach.reach import if_won
from chiplead.coach.reasons import Reason, Result
from chiplead.core.chips import ZERO, Chips


def bet_for_target(advice: Advice, decision: Decision) -> Reason | None:
    now, rules, target, cliffs = decision.tournament, decision.rules, advice.target, Cliffs(advice)
    assert now
    assert target is not None
    assert isinstance(rules, BlackjackRules)
    mine, most = now.stacks[decision.seat], advice.choices[0].most or ZERO

    def leaves(bets_won: Chips | int, chips: Chips) -> Callable[[Chips], bool]:
        return lambda bet: mine + bets_won * bet >= chips

    def a_win_away(chips: Chips) -> bool:
        return bool(legal := rules.bets(chips)) and chips + (legal.max if legal else 0) >= target

    wins: dict[Result, Chips | int] = {"win": 1, "double": 2, "blackjack": rules.blackjack_odds}
    if 2 * most > mine:
        del wins["double"]
    for chips in dict.fromkeys((_safe(decision, target), target)):
        for by, bets_won in wins.items():
            if cliffs.is_why_no_less(leaves(bets_won, chips)):
                return reasons.Reaches(target, by, to_spare=chips > target)
        if cliffs.is_why_no_more(leaves(-1, chips)):
            return reasons.Reaches(target, "loss", to_spare=chips > target)
    if now.hands_left > 1 and cliffs.is_why_no_more(lambda bet: a_win_away(mine - bet)):
        return reasons.SecondTry(target)
    if (
        now.hands_left > 1
        and mine + most < target
        and cliffs.is_why_no_less(lambda bet: a_win_away(mine + bet))
    ):
        return reasons.TwoWins(target)
    return None


def play_for_target(advice: Advice, decision: Decision) -> Reason | None:
    """The result that makes the target safe, where the next worse one would not."""
    me, best, target = decision.view.seat(decision.seat), advice.choices[0], advice.target
    assert target is not None
    # Insurance that is still open would upset every sum below.
    if len(me.hands) > 1 or best.verb == "decline" or (me.insurance and me.insurance_net is None):
        return None
    lost, pushed, won, blackjack = me.chips, me.chips + me.bet, if_won(me), me.hands[0].blackjack_wins
    steps: list[tuple[Result, Chips, Chips]] = []
    if best.verb in ("double", "split"):
        steps = [
            ("split" if best.verb == "split" else "double", won, pushed + me.bet + (best.least or me.bet))
        ]
    elif best.verb == "surrender":
        steps = [("surrender", lost, lost + me.bet / 2)]
    elif best.verb == "insure":
        declined = pushed if blackjack else lost
        steps = [("insurance", declined, declined + INSURANCE_ODDS * (best.least or ZERO))]
    elif not blackjack:
        steps = [("push", lost, pushed), ("win", pushed, won)]
    safe = _safe(decision, target)
    found = (
        reasons.Reaches(target, by, safe > target) for by, short, enough in steps if short < safe <= enough
    )
    return next(found, None)


def _safe(decision: Decision, target: Chips) -> Chips:
    """After this hand, the stack that can lose the minimum on all the others."""
    assert decision.tournament
    return target + (decision.tournament.hands_left - 1) * decision.rules.min_bet
