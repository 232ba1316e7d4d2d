"""A tournament's results, for a spreadsheet."""

import csv
import io

from chiplead.core.chips import to_number
from chiplead.room.tournaments.progress import Progress

# A spreadsheet runs a cell that starts with one of these, in either width, as a formula.
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def _as_text(cell: str) -> str:
    return f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell


def results_csv(progress: Progress) -> bytes:
    text = io.StringIO()
    # Quoted, so that a spreadsheet which splits at semicolons cannot find a formula inside a name.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["place", "name", "bot", "last stage", "removed", "chips", "won a playoff"])
    for each in progress.standings:
        flags = each.entrant.bot, each.entrant.removed, each.won_playoff
        bot, removed, won_playoff = ("yes" if flag else "no" for flag in flags)
        name = _as_text(each.entrant.name).replace(";", ",")
        chips = None if each.last_chips is None else to_number(each.last_chips)
        writer.writerow([each.place, name, bot, each.stage, removed, chips, won_playoff])
    # Without the mark, Excel takes UTF-8 for its own code page.
    return text.getvalue().encode("utf-8-sig")
