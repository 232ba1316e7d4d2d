"""The last hand's play among experts: each seat answers how those before it ended, for its own chance.

A *board* is what the seats that have played leave behind: for each of the dealer's endings, their final
stacks, best first. Only how those rank among the stacks still to come matters, so most ways to play lead to
the same few boards. They are listed forward, seat by seat, and then valued backward.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from chiplead.coach.solver.one_hand.choices import Choices
from chiplead.coach.solver.one_hand.hands import Flags
from chiplead.odds.hands import Floats, Ints

# Stacks become ranks this far apart, which leaves room for a whole table between any two.
_SPACING = 16
_OUT = -1


class TooManyBoards(Exception):
    pass


class Budget:
    """Of work for one question, in pairs of a board and a way to end."""

    def __init__(self, pairs: float) -> None:
        self._left = pairs

    def spend(self, pairs: int) -> None:
        self._left -= pairs
        if self._left < 0:
            raise TooManyBoards


@dataclass(frozen=True, slots=True)
class _Turn:
    """One seat's distinct ways to end, on every board that it may face."""

    ways: Ints  # [end]: which way each of its ends is
    ranks: Ints  # [way, ending]
    boards: Ints  # [board, ending, position]
    leads_to: Ints  # [board, way], among the next turn's boards


def my_chances(
    mine: Floats,
    finished: Sequence[Floats],
    to_play: Sequence[Choices],
    dealer: Floats,
    places: int,
    budget: Budget,
) -> Floats:
    """[my end, ending], for my final stacks `mine[end, ending]`. `finished` has those of earlier seats."""
    possible = dealer > 0
    turns, boards = _turns(mine, finished, to_play, possible, places, budget)
    chances = _shares(boards, places)
    for choices in reversed(to_play):
        turn = turns.pop()
        chances = _before(turn, _best_ways(turn, choices, chances, dealer[possible]), chances)
    my_turn, found = turns.pop(), np.zeros(mine.shape)
    found[:, possible] = _own_chances(my_turn, chances)[0, my_turn.ways]
    return found


def everyones_chances(
    mine: Floats,
    finished: Sequence[Floats],
    to_play: Sequence[Choices],
    dealer: Floats,
    places: int,
    budget: Budget,
) -> Floats:
    """As `my_chances`, by [my end, ending, seat]."""
    possible = dealer > 0
    turns, boards = _turns(mine, finished, to_play, possible, places, budget)
    chances = _shares(boards, places)
    to_come = chances[..., :0]  # [board, ending, seat that is not yet on it]
    for choices in reversed(to_play):
        turn = turns.pop()
        likelihoods = _best_ways(turn, choices, chances, dealer[possible])
        own = np.einsum("wb,bwe->be", likelihoods, _own_chances(turn, chances))
        later = np.einsum("wb,bwes->bes", likelihoods, to_come[turn.leads_to])
        to_come, chances = np.dstack([own, later]), _before(turn, likelihoods, chances)
    ranks = np.stack(np.broadcast_arrays(*(turn.ranks[turn.ways] for turn in turns)), axis=-1)
    positions = (ranks[..., None, :] > ranks[..., None]).sum(axis=-1)
    board = turns[-1].leads_to[0, turns[-1].ways]
    found = np.zeros((*mine.shape, len(turns) + len(to_play)))
    found[:, possible] = np.dstack([np.take_along_axis(chances[board], positions, -1), to_come[board]])
    return found


def _turns(
    mine: Floats,
    finished: Sequence[Floats],
    to_play: Sequence[Choices],
    possible: Flags,
    places: int,
    budget: Budget,
) -> tuple[list[_Turn], Ints]:
    """Every seat's turn, and the boards once all have played."""
    finals = [*(stacks[None] for stacks in finished), mine, *(seat.finals for seat in to_play)]
    theirs = np.unique(np.vstack([each for each in finals if each is not mine]))
    ranks = [_ranked(each[:, possible], theirs) for each in finals]
    boards, turns = np.empty((1, possible.sum(), 0), np.int64), []
    for seat, ends in enumerate(ranks):
        distinct, ways = np.unique(ends, axis=0, return_inverse=True)
        budget.spend(len(boards) * len(distinct))
        after, leads_to = _boards_after(boards, distinct, ranks[seat + 1 :], places)
        turns.append(_Turn(ways.ravel(), distinct, boards, leads_to))
        boards = after
    return turns, boards


def _ranked(stacks: Floats, theirs: Floats) -> Ints:
    """Twice the number of their stacks below each, and one more where it is level with one."""
    doubled = np.searchsorted(theirs, stacks, "left") + np.searchsorted(theirs, stacks, "right")
    return _SPACING * (1 + doubled)


def _boards_after(boards: Ints, ranks: Ints, to_come: Sequence[Ints], places: int) -> tuple[Ints, Ints]:
    """The distinct boards once one more seat has ended, and by [board, way] which of them that gives."""
    endings, size = ranks.shape[1], boards.shape[2] + 1
    columns, keys = [], np.zeros((len(boards), len(ranks), endings), np.int64)
    # Under any one ending there are few lists of stacks, so each is worked out once.
    for ending in range(endings):
        before, which = _distinct(boards[:, ending])
        pairs = np.empty((len(before), len(ranks), size), np.int64)
        pairs[..., :-1], pairs[..., -1] = before[:, None], ranks[:, ending]
        coming = [each[:, ending] for each in to_come]
        lists, key = _distinct(_simplest(-np.sort(-pairs.reshape(-1, size)), coming, places))
        columns.append(lists)
        keys[..., ending] = key.reshape(len(before), len(ranks))[which]
    distinct, leads_to = _distinct(keys.reshape(-1, endings))
    after = np.stack([lists[distinct[:, ending]] for ending, lists in enumerate(columns)], axis=1)
    return after, leads_to.reshape(len(boards), len(ranks))


def _simplest(lists: Ints, to_come: Sequence[Ints], places: int) -> Ints:
    """Lists of ranks, best first, made equal wherever the seats to come could not tell them apart."""
    least_to_come = np.tile([each.min() for each in to_come], (len(lists), 1))
    cut = np.sort(np.hstack([lists, least_to_come]))[:, -places, None]
    # Each moves up to just under the next rank that is to come, or stays level with it.
    marks = np.unique(np.concatenate([*to_come, [np.iinfo(np.int64).max]]))
    above = marks[np.searchsorted(marks, lists)]
    simplest = np.where(lists == above, lists, above - 1)
    for position in range(1, lists.shape[1]):
        step_down = lists[:, position] < lists[:, position - 1]
        simplest[:, position] = np.minimum(simplest[:, position], simplest[:, position - 1] - step_down)
    return np.where(lists < cut, _OUT, simplest)


def _distinct(rows: Ints) -> tuple[Ints, Ints]:
    """As `np.unique` along the rows, which takes ten times as long."""
    if not rows.shape[1]:
        return rows[:1], np.zeros(len(rows), np.int64)
    as_bytes = np.ascontiguousarray(rows).view(f"V{rows.shape[1] * rows.itemsize}").ravel()
    _, first, which = np.unique(as_bytes, return_index=True, return_inverse=True)
    return rows[first], which


def _shares(boards: Ints, places: int) -> Floats:
    """[board, ending, position], once all have played. A tie at the cut shares the places that are left."""
    cut = boards[..., places - 1, None]
    above, level = boards > cut, boards == cut
    left = places - above.sum(axis=-1, keepdims=True)
    return above + level * (left / level.sum(axis=-1, keepdims=True))


def _own_chances(turn: _Turn, chances: Floats) -> Floats:
    """[board, way, ending] for the seat whose turn it is. `chances` are those on the next turn's boards."""
    position = (turn.boards[:, None] > turn.ranks[..., None]).sum(axis=-1)
    return chances[turn.leads_to[..., None], np.arange(turn.ranks.shape[1]), position]


def _best_ways(turn: _Turn, choices: Choices, chances: Floats, dealer: Floats) -> Floats:
    """[way, board]: how likely this seat is to end each way, if it plays its best."""
    worth = _own_chances(turn, chances) @ dealer
    ends = choices.best(np.ascontiguousarray(worth.T[turn.ways]))
    return np.array([ends[turn.ways == way].sum(axis=0) for way in range(len(turn.ranks))])


def _before(turn: _Turn, likelihoods: Floats, chances: Floats) -> Floats:
    """[board, ending, position]: the chances of those on a board, before this seat plays."""
    found = np.zeros(turn.boards.shape)
    for way, ranks in enumerate(turn.ranks):
        then, passed = chances[turn.leads_to[:, way]], ranks[:, None] > turn.boards
        found += likelihoods[way, :, None, None] * np.where(passed, then[..., 1:], then[..., :-1])
    return found
