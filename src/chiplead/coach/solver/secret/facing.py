"""The chance for each choice when a rival's bet is secret: an average over what it may be."""

import contextlib
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from chiplead.bots.bot import Decision
from chiplead.coach.solver.curve import Curve, evenly, just, thinned, trace
from chiplead.coach.solver.foresight.judge import Judge
from chiplead.coach.solver.foresight.likely_bets import likely_bets
from chiplead.coach.solver.plays.estimate import Estimate
from chiplead.coach.solver.plays.last_play import TooManyBoards
from chiplead.coach.solver.plays.my_play import MyPlay
from chiplead.coach.solver.plays.outlook import METHODS, DealtTable, Method, Outlook
from chiplead.coach.solver.secret.guesses import Guesses, guesses
from chiplead.coach.solver.shortcuts import NETS_ALONE, Shortcut, rivals_in_words, shortcut
from chiplead.coach.solver.table import Table
from chiplead.core.actions import Amounts
from chiplead.odds.hands import Floats

# The slower each is to solve, the fewer are tried.
_MANY_GUESSES, _SOME_GUESSES, _FEW_GUESSES, _FEWEST_GUESSES = 24, 12, 5, 3
_MOST_BETS = 96
# An estimate, for what is left out: that a play is a clue to the amount, and that others are blind too.
_LEFT_OUT = 0.02
_AVERAGED = "Averaged over the amounts that a secret bet might sensibly be."
# Added to one guess's weight, it changes none of my later choices, and shows what they give at that table.
_NUDGE = 1e-7


class Averaged(NamedTuple):
    curves: dict[str, Curve]
    error: float  # of the sums
    model: Shortcut  # with what the unknown amounts add


def facing_secrets(table: Table, decision: Decision) -> Averaged:
    if legal := decision.options.get("bet"):
        return _bets(table, legal)
    # All figures come from one method, so that they can be compared.
    with contextlib.suppress(TooManyBoards):
        return _plays(table, decision, METHODS[1])
    return _plays(table, decision, METHODS[-1])


def best_open_bet(table: Table) -> tuple[float, float]:
    """Quickly, and with its chance. There need be no secret bet on the table."""
    guessed = guesses(table, _SOME_GUESSES)
    amounts = thinned(_likely_bets(table, guessed), _MOST_BETS // 2)
    chances = guessed.weights @ _after_bets(table, guessed.bets, amounts)
    return float(amounts[chances.argmax()]), float(chances.max())


def _likely_bets(table: Table, guessed: Guesses) -> Floats:
    tables = replace(table.copies(len(guessed.bets)), bets=guessed.bets)
    return np.unique(likely_bets(tables, table.me)[1].bets[:, table.me])


def _after_bets(table: Table, guessed: Floats, amounts: Floats) -> Floats:
    """[guess, my amount], by the nets. Bots behind me answer without the secret bets."""
    seen = table.after_my_bets(amounts)
    guess, amount = np.indices((len(guessed), len(amounts))).reshape(2, -1)
    tables = replace(seen[amount], bets=np.maximum(seen.bets[amount], guessed[guess]))
    return Judge().own_chance(tables, table.me).reshape(len(guessed), -1)


def _bets(table: Table, legal: Amounts) -> Averaged:
    guessed = guesses(table, _MANY_GUESSES)
    by_guess: dict[float, Floats] = {}

    def chances(amounts: Floats) -> Floats:
        found = _after_bets(table, guessed.bets, amounts)
        by_guess.update(zip(amounts, found.T, strict=True))
        return guessed.weights @ found

    likely = _likely_bets(table, guessed)
    first = np.union1d(thinned(likely, _MOST_BETS // 3), evenly(legal, _MOST_BETS // 4))
    curve = trace(chances, legal, first, likely, _MOST_BETS)
    usual = shortcut(table, betting=True, exact=False)
    words = f"{rivals_in_words(table)} Estimated by nets that learnt from play."
    model = _widened(usual._replace(words=words), np.array([by_guess[bet] for bet in curve.amounts]), guessed)
    return Averaged({"bet": curve}, math.hypot(curve.doubt(legal), NETS_ALONE), model)


def _plays(table: Table, decision: Decision, method: Method) -> Averaged:
    """The outlooks are averaged, and not the chances: my later draws are as blind as this choice."""
    insuring = "insure" in decision.options
    answered = table.terms.among_experts and table.me < len(table.stacks) - 1 and not table.duel
    quick = table.last_hand and not insuring and not answered
    slow = insuring and not table.last_hand
    count = _MANY_GUESSES if quick else _FEWEST_GUESSES if slow else _FEW_GUESSES
    guessed = guesses(table, max(2, int(count * math.sqrt(table.effort))))
    shared = table if quick else replace(table, effort=table.effort / len(guessed.bets))
    dealt = [DealtTable(each, decision.view, method, insuring=insuring) for each in guessed.tables(shared)]
    # There is no time for a closer look at each guess.
    outlooks = [each.last_hand if table.last_hand else Estimate(each, Judge()).outlook for each in dealt]
    at_each = _remembered(outlooks)

    def weighed(weights: Floats) -> Outlook:
        return lambda finals: np.tensordot(weights, at_each(finals), 1)

    play = MyPlay(dealt[0], decision.options, weighed(guessed.weights), or_else=dealt[1:])
    curves = play.curves()
    peaks = {verb: just(decision.options[verb], curve.best_amount) for verb, curve in curves.items()}

    def at_the_peaks(weights: Floats) -> Floats:
        found = MyPlay(dealt[0], peaks, weighed(weights), or_else=dealt[1:]).curves()
        return np.array([curve.chances[0] for curve in found.values()])

    plain = at_the_peaks(guessed.weights)
    nudged = [at_the_peaks(guessed.weights + _NUDGE * one) for one in np.eye(len(dealt))]
    usual = shortcut(replace(table, bets=dealt[0].table.bets), betting=False, exact=False)
    model = _widened(usual, (np.array(nudged) - plain).T / _NUDGE, guessed)
    return Averaged(curves, math.hypot(play.error, max(each.shortcut_error for each in dealt)), model)


def _remembered(outlooks: Sequence[Outlook]) -> Callable[[Floats], Floats]:
    known: dict[bytes, Floats] = {}

    def at_each(finals: Floats) -> Floats:
        if (key := finals.tobytes()) not in known:
            known[key] = np.array([outlook(finals) for outlook in outlooks])
        return known[key]

    return at_each


def _widened(usual: Shortcut, chances: Floats, guessed: Guesses) -> Shortcut:
    """From the chances by [choice, guess].

    One standard deviation covers a rival who keeps to half of the guesses, whichever half that is.
    """

    def deviation(values: Floats) -> Floats:
        apart = values - (values @ guessed.weights)[:, None]
        return np.sqrt(apart**2 @ guessed.weights)

    losses = chances[(chances @ guessed.weights).argmax()] - chances
    # No choice is a mistake if such a rival could make it the better one.
    on_average = losses @ guessed.weights
    arguable = on_average[on_average <= deviation(losses) + 1e-12].max(initial=0)
    return Shortcut(
        f"{usual.words} {_AVERAGED}",
        math.hypot(usual.error, deviation(chances).max(), _LEFT_OUT),
        math.hypot(usual.noise, arguable),
    )
