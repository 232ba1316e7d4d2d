"""All of the coach's sentences about a piece of advice, in the players' own words."""

from collections.abc import Mapping, Sequence

from chiplead.coach import reasons
from chiplead.coach.advice import Advice, Choice, percent
from chiplead.coach.reasons import Reason
from chiplead.core.actions import Action
from chiplead.core.chips import Chips, show

_ABOUT_AS_GOOD = 0.005
_PRONOUNS = {"i", "me", "myself", "you"}
_RESULTS: Mapping[reasons.Result, str] = {
    "win": "a win",
    "blackjack": "winning with a blackjack",
    "double": "winning the double",
    "split": "winning both hands",
    "push": "even a push",
    "surrender": "half the bet back",
    "insurance": "if the dealer has a blackjack, that",
    "loss": "even a loss",
}


def goal(target: Chips | None, *, final: bool) -> str:
    if target is not None:
        return f"reach {show(target)}"
    return "win" if final else "advance"


def as_rivals(names: Mapping[int, str]) -> dict[int, str]:
    """People call their own seat “Me”, which without its quotes would be misread in a sentence."""
    return {seat: f"“{name}”" if name.casefold() in _PRONOUNS else name for seat, name in names.items()}


def headline(best: Choice, reason: Reason | None, names: Mapping[int, str], goal: str) -> str:
    match reason:
        case None:
            return str(best).capitalize()
        case reasons.Hopeless(proven):
            return f"You cannot {goal} from here" if proven else f"The coach finds no way to {goal} from here"
        case reasons.AnyBet():
            return "Bet what you like: the amount hardly changes your chance"
    return str(best).capitalize() + _because(best, reason, names, goal)


def _because(best: Choice, reason: Reason, names: Mapping[int, str], goal: str) -> str:
    match reason:
        case reasons.Safe(None):
            return f": you {goal} whatever comes"
        case reasons.Safe(target) if target is not None:
            return f": you can end with {show(target)} or more whatever comes"
        case reasons.Wait():
            return ": there is no need to risk more yet"
        case reasons.High(rival, has_bet):
            return f" to take the high: you are ahead of {names[rival]} if you both win{_whatever(has_bet)}"
        case reasons.Low(rival, has_bet):
            return f" to take the low: you keep more unbet chips than {names[rival]}{_whatever(has_bet)}"
        case reasons.HighAndLow(rival, has_bet):
            both = f"you are ahead of {names[rival]} if you both win or both lose"
            return f" to take the high and the low: {both}{_whatever(has_bet)}"
        case reasons.HighOverDouble(rival):
            return f" to take the high: a win passes {names[rival]} even if they double and win"
        case reasons.AheadEvenIfLost(rival):
            return f": even if you lose, you have more than {names[rival]} had before this hand"
        case reasons.PassIfWon(rival):
            return f": a win takes you past what {names[rival]} had before this hand"
        case reasons.HighByDoubling(rival):
            return f": if {names[rival]} wins too, a double can still take the high"
        case reasons.Swing(rival):
            return f" for a swing: you pass {names[rival]} if you win while they lose"
        case reasons.RaiseToPass(rival, chips, settled):
            win = "winning both hands" if best.verb == "split" else "a win then"
            if settled:
                return f": {win} passes the {show(chips)} that {names[rival]} has left"
            return f" to take the high: {win} passes the {show(chips)} that {names[rival]} has after a win"
        case reasons.SurrenderForLow(rival, chips):
            return f" to take the low: you keep more than the {show(chips)} that a loss leaves {names[rival]}"
        case reasons.InsureToPass(rival):
            return f": if the dealer has a blackjack, that takes you past what {names[rival]} has"
        case reasons.WinIsEnough(rival):
            return f": a win is enough to finish ahead of {names[rival]}"
        case reasons.PushIsEnough(rival):
            return f": a push is enough to finish ahead of {names[rival]}"
        case reasons.LowWithoutHigh(rival):
            return f": you have the low against {names[rival]}, but not the high"
        case reasons.NeitherHighNorLow(rival):
            return f" and hope for a swing: {names[rival]} is ahead if you both win or both lose"
        case reasons.Reaches(target, by, to_spare):
            spare = ", even after losing the minimum on every hand left" if to_spare else ""
            return f": {_RESULTS[by]} leaves you {show(target)} or more{spare}"
        case reasons.SecondTry(target):
            return f": if you lose, one win can still take you to {show(target)}"
        case reasons.TwoWins(target):
            return f": if you win, one more win can take you to {show(target)}"
        case reasons.Chart(verb):
            return (
                ", as basic strategy does" if verb == best.verb else f", though basic strategy would {verb}"
            )
    raise AssertionError(f"{reason} has no words")


def _whatever(has_bet: bool) -> str:
    return "" if has_bet else ", whatever they bet"


def aside(advice: Advice) -> str:
    """What the next best verb gives or, for a bet, the better of the table's limits."""
    best, *others = advice.choices
    if legal := advice.options.get("bet"):
        limits = [Action("bet", amount) for amount in (legal.min, legal.max) if not best.holds(amount)]
        if not limits:
            return ""
        limit = max(limits, key=advice.chance)
        return f"A bet of {show(limit.amount or legal.min)} {_compared(advice.chance(limit), advice)}."
    second = next((choice for choice in others if choice.verb != best.verb), None)
    return f"{str(second).capitalize()} {_compared(second.chance, advice)}." if second else ""


def secret_bets(rivals: Sequence[str]) -> str:
    *others, last = rivals
    who = f"{', '.join(others)} and {last}" if others else last
    return f"{who} bet in secret, so the coach averages over what they might sensibly have bet."


def _compared(chance: float, advice: Advice) -> str:
    best = advice.chance(advice.best)
    if chance - best > min(advice.tolerance, _ABOUT_AS_GOOD):
        return "may be better, but by less than the error"
    if best - chance <= min(advice.tolerance, _ABOUT_AS_GOOD):
        return "is about as good"
    if percent(chance) == percent(best):
        return f"is {100 * (best - chance):.1f} points worse"
    return f"gives {percent(chance)}"
