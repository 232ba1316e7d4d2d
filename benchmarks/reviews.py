"""Fifty people open their reviews at once, while someone else puts a question to the coach each second."""

import re
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import psutil

from tests.support.command import serving
from tests.support.contests import Contest
from tests.support.harness import Player

PEOPLE, HANDS, SECONDS = 50, 5, 120


def play(player: Any, contest: Any) -> None:
    while (summary := contest.seen_by(player))["status"] != "finished":
        table = summary["your_table"]
        if table and (decision := player.view(table)["decision"]):
            verb = next(verb for verb in ("bet", "decline", "stand") if verb in decision["actions"])
            player.send(table, decision["id"], "bet 50" if verb == "bet" else verb)
        else:
            time.sleep(0.25)


def watch(player: Any, contest: Any, began: float) -> list[tuple[float, int, int]]:
    """Poll as the page does. Each look gives its time, the hands shown and the bytes received."""
    looks = []
    while time.monotonic() - began < SECONDS:
        text = player.http.get(f"{contest.home}/review/1?fragment").text
        looks.append((time.monotonic() - began, text.count("<h3>Hand"), len(text)))
        if "data-settled" in text:
            break
        every = re.search(r'data-every="(\d+)"', text)
        time.sleep(int(every[1]) / 1000 if every else 0.7)
    return looks


def ask(player: Any, chips: int) -> float | None:
    """The seconds that an answer took, or None if it was refused."""
    position = {"name1": "Ann", "chips1": chips, "bet1": 200, "name2": "Bo", "chips2": 1000}
    began = time.monotonic()
    reply = player.http.get("/coach/advice", params=position, timeout=300)
    return time.monotonic() - began if reply.is_success and 'class="error"' not in reply.text else None


def workers_cpu(server: Any) -> float:
    return float(sum(sum(child.cpu_times()[:2]) for child in server.children()))


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        serving("--db", f"sqlite:///{folder}/room", "--port", 0) as room,
        ThreadPoolExecutor(PEOPLE) as phones,
    ):
        asker = Player(room.url, "Host")
        people = [Player(room.url, f"Guest {number}") for number in range(PEOPLE)]
        contest = Contest(asker, *people, seats=5, hands=HANDS).start()
        list(phones.map(play, people, [contest] * PEOPLE))
        ask(asker, 1100)  # waits for the compiler
        server = psutil.Process(room.pid)
        began, cpu = time.monotonic(), sum(server.cpu_times()[:2])
        worked = workers_cpu(server)
        watching = [phones.submit(watch, each, contest, began) for each in people]
        answers: list[float | None] = []
        while not all(each.done() for each in watching):
            time.sleep(1)
            answers.append(ask(asker, 1101 + len(answers)))
        seconds, cpu = time.monotonic() - began, sum(server.cpu_times()[:2]) - cpu
        worked = workers_cpu(server) - worked
    pages = [each.result() for each in watching]
    for mark in (30, 60, SECONDS):
        shown = [max((hands for at, hands, _ in looks if at <= mark), default=0) for looks in pages]
        print(f"after {mark} s: {sum(shown)} hands shown, and {sum(map(bool, shown))} people have their last")
    waits = [each for each in answers if each is not None]
    print(f"coach: {len(answers) - len(waits)} of {len(answers)} questions refused")
    if waits:
        print(f"coach: answers took {statistics.median(waits):.2f} s, and at most {max(waits):.2f} s")
    kilobytes = sum(size for looks in pages for _, _, size in looks) / 1000
    print(f"pages: {sum(map(len, pages)) / seconds:.0f} requests and {kilobytes / seconds:.0f} kB a second")
    print(f"server: {cpu / seconds:.0%} of a core over {seconds:.0f} s; its workers: {worked / seconds:.0%}")


if __name__ == "__main__":
    main()
