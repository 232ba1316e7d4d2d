"""Time and peak memory of `chiplead replay` as the file grows."""

import itertools
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

from tests.command import CHIPLEAD
from tests.harness import cases


def write_rounds(path: Path, rounds: int, array: bool) -> None:
    lines = itertools.cycle([json.dumps(case) for case in cases("rounds")])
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
            print(
                f"{rounds:,} rounds, {shape}: {time.perf_counter() - began:.1f} s, {usage.ru_maxrss / 1024:.0f} MB"
            )


if __name__ == "__main__":
    main()
