"""A chart as CSV: written plainly, and read in the layouts that people publish."""

import csv
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import takewhile

from chiplead.bots.chart import ROWS, Chart
from chiplead.bots.chart_words import COLUMNS, card_name, play_letters, read_cell, row_names, section_name
from chiplead.core.errors import InvalidInput, at, quote

Cells = tuple[str, ...]

_HIT, _STAND = ("H",) * len(COLUMNS), ("S",) * len(COLUMNS)
# A chart may start and end short of these, where the play is obvious. Each list runs inward.
_OBVIOUS_ENDS = (
    (("hard 5", "hard 6", "hard 7"), _HIT),
    (("hard 21", "hard 20", "hard 19", "hard 18"), _STAND),
    (("soft 21", "soft 20"), _STAND),
)
_NEVER_SPLIT = {"pair 5": "hard 10", "pair 10": "hard 20"}
# Twos and aces that may not be split. They are hit unless the chart says otherwise.
_UNSPLIT_PAIRS = ("hard 4", "soft 12")


def write_chart(chart: Chart) -> str:
    lines = [("hand", *COLUMNS), *((name, *cells) for name, cells in chart.rows.items())]
    return "".join(",".join(line) + "\n" for line in lines)


def read_chart(text: str) -> Chart:
    lines = text.splitlines()
    for separator in ",;\t|":
        table = [[cell.strip() for cell in row] for row in _split(lines, separator)]
        if any(map(_is_heading, table)):
            return _whole_chart(_gather(_read_rows(table)))
    raise InvalidInput("there is no heading row; a chart starts with hand,2,3,4,5,6,7,8,9,10,A")


def _split(lines: Sequence[str], separator: str) -> list[list[str]]:
    try:
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise InvalidInput(f"this is not a CSV file: {error}") from None


def _is_heading(row: Sequence[str]) -> bool:
    return len(set(map(card_name, row)) & set(COLUMNS)) > len(COLUMNS) / 2


def _read_rows(table: Sequence[list[str]]) -> Iterator[tuple[str, Cells]]:
    section = "hard"
    up_cards: dict[int, str] = {}
    for number, row in enumerate(table, 1):
        with at(f"line {number}"):
            section = next(filter(None, map(section_name, row)), section) if _is_title(row) else section
            if _is_heading(row):
                up_cards = _up_cards(row)
            elif up_cards:
                labels, plays = _labels_and_plays(row, up_cards)
                # A kind of hand may stand in a column of its own, on its first row alone.
                section = next(filter(None, map(section_name, labels)), section)
                for name in _hands(labels, plays, section):
                    yield name, _cells(name, plays, up_cards)


def _is_title(row: Sequence[str]) -> bool:
    return _is_heading(row) or sum(map(bool, row)) == 1


def _up_cards(heading: Sequence[str]) -> dict[int, str]:
    """By their place in a row. The ten may have several places, one for each picture."""
    up_cards = {place: card for place, card in enumerate(map(card_name, heading)) if card in COLUMNS}
    for column in COLUMNS:
        written = [heading[place].lower() for place, card in up_cards.items() if card == column]
        if not written:
            raise InvalidInput(f"column {column} is missing")
        if len(written) > (len(set(written)) if column == "10" else 1):
            raise InvalidInput(f"column {column} comes twice")
    return up_cards


def _labels_and_plays(row: list[str], up_cards: Mapping[int, str]) -> tuple[list[str], dict[int, str]]:
    first, last = min(up_cards), max(up_cards)
    spilt = []
    # A label like A,7 without quotes takes two cells, and a heading may have no cell over the labels.
    while any(row[last + 1 : last + 2]) and row[first] and not play_letters(row[first]):
        spilt.append(row[first])
        row = row[:first] + row[first + 1 :]
    labels = [
        *row[:first],
        *spilt,
        *(row[place] for place in range(first, len(row)) if place not in up_cards),
    ]
    plays = {place: row[place] if place < len(row) else "" for place in up_cards}
    return [label for label in labels if label], plays


def _hands(labels: Sequence[str], plays: Mapping[int, str], section: str) -> list[str]:
    """The rows that a line fills: none for a title, a note or a rule across the table."""
    # The labels together come first: a kind and a total, in either order. The rest may be notes.
    together = [" ".join(labels), " ".join(labels[:2]), " ".join(labels[1:3]), " ".join(labels[1::-1])]
    names = next(filter(None, (row_names(label, section) for label in (*together, *labels))), [])
    if names or not any(play.strip("-:") for play in plays.values()):
        return names
    if not labels:
        raise InvalidInput('this row has no label; start it with its hand, like "hard 16", "A7" or "8,8"')
    raise InvalidInput(f'{quote(together[1])} is not a hand like "hard 16", "13-16", "A7" or "8,8"')


def _cells(name: str, plays: Mapping[int, str], up_cards: Mapping[int, str]) -> Cells:
    cells: dict[str, str] = {}
    for place, column in up_cards.items():
        cell = read_cell(plays[place], name, column)
        if cells.setdefault(column, cell) != cell:
            raise InvalidInput(f'row "{name}": the ten and the picture cards must have the same play')
    return tuple(cells[column] for column in COLUMNS)


def _gather(found: Iterator[tuple[str, Cells]]) -> dict[str, Cells]:
    rows: dict[str, Cells] = {}
    for name, cells in found:
        if name == "pair A" and name in rows and "soft 12" not in rows:
            # Aces may be listed among the soft hands too, and are not split there.
            rows["soft 12"], rows[name] = sorted((rows[name], cells), key=_splits)
            if _splits(rows[name]) and not _splits(rows["soft 12"]):
                continue
        if name in rows:
            raise InvalidInput(f'row "{name}" comes twice')
        rows[name] = cells
    return rows


def _splits(cells: Cells) -> bool:
    return "p" in "".join(cells).lower()


def _whole_chart(given: Mapping[str, Cells]) -> Chart:
    rows = dict(given)
    for names, cells in _OBVIOUS_ENDS:
        rows |= dict.fromkeys(takewhile(lambda name: name not in given, names), cells)
    rows = {pair: rows[total] for pair, total in _NEVER_SPLIT.items() if total in rows} | rows
    if missing := [name for name in ROWS if name not in rows]:
        raise InvalidInput(f'row "{missing[0]}" is missing')
    unusual = [name for name in _UNSPLIT_PAIRS if rows.get(name, _HIT) != _HIT]
    return Chart({name: rows[name] for name in (*ROWS, *unusual)})


@cache
def packaged_chart() -> Chart:
    """Basic strategy for the default rules."""
    return read_chart(files(__package__).joinpath("basic_strategy.csv").read_text("utf-8"))
