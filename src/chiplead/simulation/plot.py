"""A picture of a simulation: the edge by count, and the spread of bankrolls over time."""

from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

from chiplead.odds.hands import Floats
from chiplead.simulation.result import Result

_GREEN, _RED, _INK = "#17694a", "#b3402f", "#222"
_PLAYERS, _STEPS = 2000, 200
_RARE = 0.001


def plot(result: Result, path: Path, bankroll: float, rounds: int) -> None:
    counted = len(result.by_count) > 1
    figure = Figure(figsize=(12 if counted else 7.5, 4.5), dpi=130, layout="constrained")
    panels = figure.subplots(1, 1 + counted, squeeze=False)[0]
    if counted:
        _edge_by_count(panels[0], result)
    _bankrolls(panels[-1], result, bankroll, rounds)
    for panel in panels:
        panel.spines[["top", "right"]].set_visible(False)
        panel.grid(axis="y", alpha=0.25)
    figure.savefig(path)


def _edge_by_count(panel: Any, result: Result) -> None:
    shown = {count: each for count, each in result.by_count.items() if each.frequency >= _RARE}
    edges = [each.mean for each in shown.values()]
    errors = [1.96 * each.standard_error for each in shown.values()]
    panel.bar(
        list(shown), edges, yerr=errors, color=[_GREEN if edge > 0 else _RED for edge in edges], ecolor=_INK
    )
    panel.axhline(0, color=_INK, linewidth=0.8)
    panel.xaxis.set_major_locator(MaxNLocator(integer=True))
    panel.yaxis.set_major_formatter(PercentFormatter(1))
    panel.set(title="The player's edge by count, with its 95% interval", xlabel="Count before the round")


def _bankrolls(panel: Any, result: Result, bankroll: float, rounds: int) -> None:
    times = np.unique(np.linspace(0, rounds, _STEPS + 1).astype(np.int64))
    low, lower, median, upper, high = np.percentile(
        _paths(result, bankroll, np.diff(times)), [5, 25, 50, 75, 95], axis=1
    )
    panel.fill_between(times, low, high, color=_GREEN, alpha=0.15, linewidth=0, label="9 players in 10")
    panel.fill_between(times, lower, upper, color=_GREEN, alpha=0.3, linewidth=0, label="Half of them")
    panel.plot(times, median, color=_GREEN, linewidth=2, label="The median")
    panel.axhline(bankroll, color=_INK, linewidth=0.8, linestyle=":")
    for axis in (panel.xaxis, panel.yaxis):
        axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    panel.set(title="Bankrolls over time", xlabel="Rounds", ylabel="Units", xlim=(0, rounds), ylim=(0, None))
    panel.legend(frameon=False, loc="upper left")


def _paths(result: Result, bankroll: float, steps: Any) -> Floats:
    """[time, player]. Each draws their rounds from the simulation's, and stops on going broke."""
    rng, paths = np.random.default_rng(result.seed), [np.full(_PLAYERS, float(bankroll))]
    nets, chances = np.array(list(result.nets.items())).T
    for rounds in steps:
        won = rng.multinomial(rounds, chances / chances.sum(), _PLAYERS) @ nets
        paths.append(np.where(paths[-1] > 0, (paths[-1] + won).clip(0), 0))
    return np.array(paths)
