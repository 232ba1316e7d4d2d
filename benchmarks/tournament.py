"""Seconds for a real room, on a SQLite file, to play 600 bots to a winner."""

import tempfile
import time

from tests.support.command import serving
from tests.support.contests import Contest
from tests.support.harness import Player


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        serving("--db", f"sqlite:///{folder}/room", "--port", 0) as room,
    ):
        contest = Contest(Player(room.url, "Host"), min_entrants=600)
        began = time.perf_counter()
        contest.start()
        while (summary := contest.seen_by())["status"] != "finished":
            time.sleep(0.25)
        seconds = time.perf_counter() - began
        rounds = contest.host.http.get(f"{contest.home}/records").text.count("\n")
        print(f"600 bots, {len(summary['tables'])} tables, {rounds:,} rounds: {seconds:.1f} s")


if __name__ == "__main__":
    main()
