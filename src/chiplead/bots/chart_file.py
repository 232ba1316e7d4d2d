"""A chart as CSV: written plainly, and read however a spreadsheet has saved it."""

import csv
import re
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files

from chiplead.bots.chart import ROWS, UP_CARDS, Chart, value_name
from chiplead.core.errors import InvalidInput, quote

_COLUMNS = tuple(map(value_name, UP_CARDS))
_SPELLINGS = {"T": "10", "ACE": "A", "11": "A"}
_ROW = re.compile(r"(hard|soft|pair)(?:[ _-]|of)*(\w+?)s?")
# Other charts write R for surrender, and leave out the hit after a double or a surrender.
_CELL = re.compile(r"[dpu]{0,3}[sh]?")


def write_chart(chart: Chart) -> str:
    lines = [("hand", *_COLUMNS), *((name, *cells) for name, cells in chart.rows.items())]
    return "".join(",".join(line) + "\n" for line in lines)


def read_chart(text: str) -> Chart:
    lines = text.splitlines()
    for separator in ",;\t|":
        table = [[cell.strip() for cell in row] for row in _split(lines, separator)]
        for at, row in enumerate(table):
            names = [card_name(cell) for cell in row]
            if len(set(names) & set(_COLUMNS)) > len(_COLUMNS) / 2:
                return _read_rows(table[at + 1 :], _places(names))
    raise InvalidInput("there is no heading row; a chart starts with hand,2,3,4,5,6,7,8,9,10,A")


def _split(lines: Sequence[str], separator: str) -> list[list[str]]:
    try:
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise InvalidInput(f"this is not a CSV file: {error}") from None


def card_name(text: str) -> str:
    name = re.sub(r"[.,]0+$", "", text.upper())
    return _SPELLINGS.get(name, name)


def _places(heading: list[str]) -> dict[str, int]:
    for column in _COLUMNS:
        if heading.count(column) != 1:
            raise InvalidInput(f"column {column} {'comes twice' if column in heading else 'is missing'}")
    return {column: heading.index(column) for column in _COLUMNS}


def _read_rows(table: Iterable[list[str]], places: dict[str, int]) -> Chart:
    rows: dict[str, tuple[str, ...]] = {}
    for row in table:
        cells = {column: row[at] if at < len(row) else "" for column, at in places.items()}
        labels = [cell for at, cell in enumerate(row) if cell and at not in places.values()]
        name = next(filter(None, map(row_name, labels)), None)
        if name in rows:
            raise InvalidInput(f'row "{name}" comes twice')
        if name:
            rows[name] = tuple(read_cell(text, name, column) for column, text in cells.items())
        elif any(cells.values()) and tuple(map(card_name, cells.values())) != _COLUMNS:
            raise InvalidInput(
                f"{quote(labels[0] if labels else '')} is not a row of a chart; "
                "they are hard 5 to 21, soft 13 to 21, and pair 2 to 10 and A"
            )
    if missing := [name for name in ROWS if name not in rows]:
        raise InvalidInput(f'row "{missing[0]}" is missing')
    return Chart({name: rows[name] for name in ROWS})


def row_name(label: str) -> str | None:
    if not (match := _ROW.fullmatch(" ".join(label.lower().split()))):
        return None
    name = f"{match[1]} {card_name(match[2]) if match[1] == 'pair' else match[2]}"
    return name if name in ROWS else None


def read_cell(text: str, row: str, column: str) -> str:
    place = f'row "{row}", column {column}'
    letters = re.sub(r"[\s/]", "", text.lower()).replace("r", "u")
    if not letters:
        raise InvalidInput(f"{place} is empty")
    if not _CELL.fullmatch(letters) or len(set(letters)) < len(letters):
        raise InvalidInput(f"{place}: {quote(text)} is not a play; write S, H, Dh, Ds, P, Uh or Us")
    if "p" in letters and not row.startswith("pair"):
        raise InvalidInput(f"{place}: only a pair can be split")
    return (letters if letters[-1] in "shp" else f"{letters}h").capitalize()


@cache
def packaged_chart() -> Chart:
    """Basic strategy for the default rules."""
    return read_chart(files(__package__).joinpath("basic_strategy.csv").read_text("utf-8"))
