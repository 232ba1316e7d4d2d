"""Time and peak memory of `chiplead replay` as the file grows."""

import itertools
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

# Nothing heavy is imported here: a child's peak memory counts its parent's at the fork.
CHIPLEAD = [sys.executable, "-m", "chiplead"]
ROUNDS = Path(__file__).parents[1] / "tests" / "cases" / "rounds.jsonl"


def write_rounds(path: Path, rounds: int, array: bool) -> None:
    lines = itertools.cycle(ROUNDS.read_text().splitlines())
    with path.open("w") as file:
        file.write("[" * array + next(lines))
        for line in itertools.islice(lines, rounds - 1):
            file.write(("," if array else "\n") + line)
        file.write("]" * array)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rounds.json")
        for rounds, array in ((10_000, False), (100_000, False), (100_000, True)):
            write_rounds(path, rounds, array)
            began = time.perf_counter()
            process = subprocess.Popen([*CHIPLEAD, "replay", "--json", path], stdout=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
            assert status == 0
            shape = "one array" if array else "one a line"
            seconds, megabytes = time.perf_counter() - began, usage.ru_maxrss / 1024
            print(f"{rounds:,} rounds, {shape}: {seconds:.1f} s, {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
