"""The chance to finish above the cut. Once the dealer's ending is given, the rivals are independent."""

import numpy as np

from chiplead.jit import kernel, step
from chiplead.odds.dealer import ENDINGS
from chiplead.odds.hands import Floats, Ints

_ENDINGS = len(ENDINGS)

# A tie at the cut shares the places: as if all drew lots. These are Gauss's points for averaging over my lot,
# which are exact for up to seven rivals.
_POINTS, _WEIGHTS = np.polynomial.legendre.leggauss(4)
_LOTS, _LOT_CHANCES = (_POINTS + 1) / 2, _WEIGHTS / 2


@kernel
def standing(mine: Floats, theirs: Floats, rows: Ints, chances: Floats, places: int) -> Floats:
    """[lane, my stack, ending], for the final stacks `mine[lane]`.

    A rival ends with `theirs[lane, rival, k]` with the chance `chances[rows[lane, rival], k, ending]`.
    """
    lanes, rivals, kinds = theirs.shape
    found = np.zeros((lanes, mine.shape[1], _ENDINGS))
    above, level = np.zeros((rivals, _ENDINGS)), np.zeros((rivals, _ENDINGS))
    beaten_by = np.zeros((places, _ENDINGS))
    possible, counts = np.zeros((rivals, kinds), np.int64), np.zeros(rivals, np.int64)
    for lane in range(lanes):
        for rival in range(rivals):
            counts[rival] = 0
            for kind in range(kinds):
                mass = 0.0
                for ending in range(_ENDINGS):
                    mass += chances[rows[lane, rival], kind, ending]
                possible[rival, counts[rival]] = kind
                counts[rival] += mass > 0
        for stack in range(mine.shape[1]):
            threats = ties = 0
            for rival in range(rivals):
                row, passes, tied = rows[lane, rival], False, False
                for ending in range(_ENDINGS):
                    above[threats, ending] = level[threats, ending] = 0
                for at in range(counts[rival]):
                    kind = possible[rival, at]
                    lead = theirs[lane, rival, kind] - mine[lane, stack]
                    if lead > 0:
                        passes = True
                        for ending in range(_ENDINGS):
                            above[threats, ending] += chances[row, kind, ending]
                    elif lead == 0:
                        tied = True
                        for ending in range(_ENDINGS):
                            level[threats, ending] += chances[row, kind, ending]
                threats += passes or tied
                ties += tied
            for point in range(len(_LOTS) if ties > 1 else 1):
                lot, weight = (_LOTS[point], _LOT_CHANCES[point]) if ties > 1 else (0.5, 1.0)
                _count_above(above, level, threats, lot, beaten_by)
                for count in range(places):
                    for ending in range(_ENDINGS):
                        found[lane, stack, ending] += weight * beaten_by[count, ending]
    return found


@step
def _count_above(above: Floats, level: Floats, rivals: int, lot: float, beaten_by: Floats) -> None:
    for count in range(len(beaten_by)):
        for ending in range(_ENDINGS):
            beaten_by[count, ending] = count == 0
    for rival in range(rivals):
        for ending in range(_ENDINGS):
            passes = above[rival, ending] + lot * level[rival, ending]
            for count in range(len(beaten_by) - 1, 0, -1):
                beaten_by[count, ending] += passes * (beaten_by[count - 1, ending] - beaten_by[count, ending])
            beaten_by[0, ending] *= 1 - passes


@kernel
def worth_of_ends(standings: Floats, index: Ints, dealer: Floats) -> Floats:
    """[end, lane]: the average over the dealer's ending, which nobody knows while they play."""
    worth = np.empty((len(index), len(standings)))
    for first in range(0, len(standings), 16):
        for end in range(len(index)):
            for lane in range(first, min(first + 16, len(standings))):
                total = 0.0
                for ending in range(_ENDINGS):
                    total += dealer[lane, ending] * standings[lane, np.uint64(index[end, ending]), ending]
                worth[end, lane] = total
    return worth
