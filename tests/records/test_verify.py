import copy
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.command import chiplead
from tests.support.harness import RELEASED

KNOWN = json.loads((RELEASED / "0001.json").read_text("utf-8"))
BLACKJACK, *OTHERS = KNOWN["records"].values()


def run(folder, records, command="verify"):
    (file := folder / "rounds.jsonl").write_text("\n".join(map(json.dumps, records)), "utf-8")
    return chiplead(command, file)


def test_true_records_pass_also_a_table_after_a_table(tmp_path):
    assert run(tmp_path, [record for table in (BLACKJACK, *OTHERS) for record in table]).status == 0
    assert run(tmp_path, BLACKJACK[2:]).status == 0


def other_hex(text):
    return f"{int(text[0], 16) ^ 1:x}{text[1:]}"


CHANGES = {
    "card 1 is": lambda r: r.update(cards=" ".join([r["cards"].split()[1], *r["cards"].split()[1:]])),
    "but the proof deals": lambda r: r["proof"]["seeds"].insert(0, other_hex(r["proof"]["seeds"].pop(0))),
    "do not match the commitment": lambda r: r["proof"].update(secret=other_hex(r["proof"]["secret"])),
    "but the rules pay": lambda r: r["net"].append(r["net"].pop() + 0.5),
    "no proof": lambda r: r.pop("proof"),
    "in hex": lambda r: r["proof"].update(secret=7),
    "unfinished": lambda r: r.update(actions=r["actions"][:1]),
}


@pytest.mark.parametrize("cause", CHANGES)
def test_a_change_fails_and_names_the_round(tmp_path, cause):
    records = copy.deepcopy(BLACKJACK)
    CHANGES[cause](records[2])
    outcome = run(tmp_path, records)
    assert outcome.status == 1
    assert outcome.err.startswith("Round 3, record 3 (line 3): ")
    assert cause in outcome.err


def test_a_shoe_must_follow_from_the_round_before(tmp_path):
    gap = [BLACKJACK[0], BLACKJACK[2]]
    assert "missing" in run(tmp_path, gap).err
    assert "does not follow" in run(tmp_path, [record | {"round": None} for record in gap]).err


ANY_JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text()
    | st.sampled_from(["1 bet 5", "AS ??", "00"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)


@given(st.data())
@pytest.mark.long
def test_no_damage_to_a_record_crashes_a_reader(tmp_path, data):
    record = holder = copy.deepcopy(OTHERS[-1][0])
    while True:
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
        if not (holder[key] and isinstance(holder[key], dict | list) and data.draw(st.booleans())):
            break
        holder = holder[key]
    holder[key] = data.draw(ANY_JSON)
    assert {run(tmp_path, [record], command).status for command in ("verify", "replay", "coach")} <= {0, 1, 2}
