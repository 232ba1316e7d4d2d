"""Charts in the layouts that people publish. Each is the packaged chart, written another way."""

import re

import pytest

from chiplead import BlackjackRules, InvalidInput
from chiplead.bots.chart import Chart
from chiplead.bots.chart_file import packaged_chart, read_chart, write_chart
from chiplead.bots.chart_words import read_cell, row_names
from tests.support.harness import FILES

CLEAN = write_chart(packaged_chart())
HEADING, *LINES = CLEAN.splitlines()
WORDS = {"H": "Hit", "S": "STAND", "P": "split", "Dh": "Double down/Hit", "Ds": "Double or stand"}


def relabelled(hard, soft, pair, heading=HEADING):
    """A pattern has {0} for the total or the pair's card, and {1} for the card beside the ace."""

    def label(row):
        kind, value = row.split()
        beside = int(value) - 11 if kind == "soft" else None
        return {"hard": hard, "soft": soft, "pair": pair}[kind].format(value, beside)

    rows = packaged_chart().rows
    return "\n".join([heading, *(",".join((label(row), *cells)) for row, cells in rows.items())])


def without(*rows, text=CLEAN):
    return "\n".join(line for line in text.splitlines() if line.split(",")[0] not in rows)


def in_sections(title):
    bare = relabelled("{0}", "{0}", "{0}").splitlines()[1:]
    parts = {"Hard totals": bare[:17], "SOFT": bare[17:26], "Pairs": bare[26:]}
    return "\n".join(line for name, part in parts.items() for line in (title.format(name), *part))


def with_pictures(text):
    return re.sub(r",(\w+),(\w+)$", r",\1,\1,\1,\1,\2", text, flags=re.MULTILINE).replace(
        "10,10,10,10,A", "Ten,Jack,Queen,King,Ace"
    )


LAYOUTS = {
    "semicolons": CLEAN.replace(",", ";").upper(),
    "blank rows": CLEAN.replace(",10,", ",T,").replace("pair 10", "Pair t").replace("\n", "\r\n,,,\r\n"),
    "a title": "Dealer stands on soft 17, 2026,,\n\n" + CLEAN.replace(",", " , ").lower(),
    "any order": "\n".join([HEADING, *sorted(LINES, reverse=True)]),
    "quoted cards": relabelled("{0}", '"A,{1}"', '"{0},{0}"'),
    "unquoted cards": relabelled("{0}", "A,{1}", "{0},{0}"),
    "spaced cards": relabelled("{0}", "A {1}", "{0} {0}"),
    "dashes": relabelled("{0}", "{1}-A", "{0}-{0}").replace("10-10", "T-T"),
    "aces as 11": relabelled("{0}", "A{1}", "{0}{0}").replace("AA", "1111").replace(",A\n", ",11\n"),
    "letters": relabelled("H{0}", "S{0}", "P{0}"),
    "a letter and two cards": relabelled("H{0}", "S{0}", "P{0},{0}"),
    "plurals": relabelled("{0}", "soft {0}", "Pair of {0}s").replace("Pair of As", "Aces"),
    "kind last": relabelled("{0},hard", "{0},soft", "{0},pair", "total," + HEADING),
    "kind as a letter": relabelled("H,{0}", "S,{0}", "P,{0}", "kind," + HEADING),
    "kind and cards": relabelled("hard,{0}", "soft,A{1}", "pair,{0}{0}", "kind," + HEADING),
    "numbered lines": "\n".join([f"#,{HEADING}", *(f"{at},{line}" for at, line in enumerate(LINES))]),
    "notes": CLEAN.replace("\n", ",see 12\n"),
    "no corner": CLEAN.removeprefix("hand,"),
    "section headings": in_sections("{},2,3,4,5,6,7,8,9,10,A"),
    "section titles": HEADING + "\n" + in_sections("{}"),
    "ranges": without(*(f"hard {total}" for total in (6, 7, 8, 14, 15, 16, 18, 19, 20, 21)), "soft 14")
    .replace("hard 5", "5-8")
    .replace("hard 13", "13 to 16")
    .replace("hard 17", "17+")
    .replace("soft 13", "A2–A3"),
    "short ends": without("hard 5", "hard 6", "hard 7", "hard 18", "hard 19", "hard 20", "hard 21"),
    "no fives or tens": without("pair 5", "pair 10"),
    "words": re.sub(r"(?<=,)(H|S|P|Dh|Ds)\b", lambda cell: WORDS[cell[0]], CLEAN),
    "bare doubles": CLEAN.replace("Dh", "D").replace("Ds", "D"),
    "pictures": with_pictures(CLEAN),
    "named cards": CLEAN.replace(HEADING, "Player,Two,Three,Four,Five,Six,Seven,Eight,Nine,Ten,Ace"),
    "aces twice": CLEAN + "AA" + ",H" * 10,
    "markdown": "\n".join(
        f"| {line.replace(',', ' | ')} |" for line in [HEADING, "---," * 10 + "---", *LINES]
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_reads_as_the_plain_chart(layout):
    assert read_chart(LAYOUTS[layout]) == packaged_chart()


@pytest.mark.parametrize(
    "name", ["plain", "extra-rows", "kind-column", "no-obvious-rows", "short-labels", "word-cells"]
)
def test_a_sample_file_reads_as_the_plain_chart(name):
    assert read_chart((FILES / f"chart-{name}.csv").read_text()) == packaged_chart()


@pytest.mark.parametrize(
    ("label", "first", "last"),
    [
        ("11", "hard 11", "hard 11"),
        ("9-11", "hard 9", "hard 11"),
        ("22", "pair 2", "pair 2"),
        ("8 or less", "hard 2", "hard 8"),
        ("A,8+", "soft 19", "soft 21"),
        ("A-2 - A-3", "soft 13", "soft 14"),
        ("soft 19-21", "soft 19", "soft 21"),
        ("sixes", "pair 6", "pair 6"),
        ("K,K", "pair 10", "pair 10"),
    ],
)
def test_a_label_covers_its_rows(label, first, last):
    rows = row_names(label)
    assert (rows[0], rows[-1]) == (first, last)


@pytest.mark.parametrize(
    ("row", "text", "cell"),
    [
        ("hard 16", "R", "Uh"),
        ("hard 17", "Surrender", "Us"),
        ("pair 8", "U", "Up"),
        ("pair 7", "U", "Uh"),
        ("soft 17", "D", "Dh"),
        ("soft 18", "Double", "Ds"),
        ("soft 18", "D/H", "Dh"),
        ("pair 4", "Pd", "Pdh"),
        ("pair 9", "SP", "P"),
    ],
)
def test_a_cell_falls_back_as_a_player_would(row, text, cell):
    assert read_cell(text, row, "A") == cell


def test_only_a_split_with_an_alternative_needs_doubling_afterwards():
    chart = Chart({"pair 4": ("P", "Ph", "Pdh", "Ps", "Uph", "Up")})
    assert chart.under(BlackjackRules()) == chart
    assert chart.under(BlackjackRules(double_after_split=False)).rows == {
        "pair 4": ("P", "H", "Dh", "S", "Uph", "Up")
    }


def test_a_row_for_aces_that_cannot_be_split_is_followed():
    chart = read_chart(CLEAN + "soft 12,H,H,H,H,D,H,H,H,H,H")
    assert chart.move(12, True, 1, 6, ["hit", "stand", "double"]) == "double"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (CLEAN.replace("hard 9,H,Dh", "hard 9,H,"), 'row "hard 9", column 3 is empty'),
        (CLEAN.replace("hard 9,H,Dh", "hard 9,H,X"), 'line 6: row "hard 9", column 3: "X" is not a play'),
        (CLEAN.replace(",H", ",1"), 'column 2: "1" is not a play'),
        (CLEAN.replace("hard 9,", "hard 8,"), 'row "hard 8" comes twice'),
        (CLEAN + "pair A" + ",P" * 10, 'row "pair A" comes twice'),
        (CLEAN.replace(",10,A", ",10"), "column A is missing"),
        (CLEAN.replace("hard 9,", ","), "line 6: this row has no label"),
        (re.sub(r"(?m)^[^,]*,", "", CLEAN), "line 2: this row has no label"),
        (CLEAN.replace("hard 16", '"10,6"'), 'line 13: "10,6" is not a hand'),
        (without("hard 19"), 'row "hard 19" is missing'),
        (with_pictures(CLEAN).replace("Dh,H,H,H,H,H\nhard 11", "Dh,H,H,S,H,H\nhard 11"), "picture cards"),
        ("\n".join(LINES), "no heading row"),
    ],
)
def test_a_fault_is_named(text, words):
    with pytest.raises(InvalidInput, match=re.escape(words)):
        read_chart(text)
