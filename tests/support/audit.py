"""Playing on through failures, and checking afterwards that every answered action counts exactly once."""

import hashlib
import hmac
import itertools
import json
import threading
import time
from collections import Counter, defaultdict
from contextlib import suppress

import httpx

from chiplead.records.verify import Verifier


class Stubborn(threading.Thread):
    """Sends an action again until it is answered, to whichever server is up."""

    def __init__(self, player, urls, place):
        super().__init__(daemon=True)
        self.player, self.urls, self.place = player, itertools.cycle(urls), place
        self.answered, self.done, self.failure = [], threading.Event(), None

    def call(self, method, path, **more):
        give_up = time.monotonic() + 60
        while time.monotonic() < give_up:
            with suppress(httpx.TransportError):
                reply = self.player.http.request(method, next(self.urls) + path, **more)
                if reply.status_code not in (429, 503):
                    assert reply.status_code == 200, reply.text
                    return reply.json()
            time.sleep(0.03)
        raise AssertionError("no server answered")

    def run(self):
        try:
            while not self.done.is_set():
                if not self.take_turn():
                    time.sleep(0.02)
        except Exception as failure:
            self.failure = failure

    def take_turn(self):
        table = self.place.removeprefix("/api/tables/")
        if table == self.place:
            table = self.call("GET", self.place)["your_table"]
        if not table or not (decision := (view := self.call("GET", f"/api/tables/{table}"))["decision"]):
            return False
        verb = next(
            verb for verb in ("bet", "decline", "hit", "stand", "stay") if verb in decision["actions"]
        )
        action = (
            f"bet {min(5 + len(self.answered) % 7, decision['amounts']['bet']['max'])}"
            if verb == "bet"
            else verb
        )
        action = "stand" if action == "hit" and len(self.answered) % 3 else action
        self.call("POST", f"/api/tables/{table}/actions", json={"decision": decision["id"], "action": action})
        self.answered.append((table, view["hand"], action))
        return True

    def finish(self):
        self.done.set()
        self.join()
        if self.failure:
            raise self.failure


def check_records(url, tables, clients):
    """Returns how many rounds there were."""
    recorded, finished = defaultdict(Counter), set()
    for table in tables:
        verifier = Verifier()
        for line in httpx.get(f"{url}/api/tables/{table}/records", trust_env=False).text.splitlines():
            verifier.check(record := json.loads(line))
            finished.add((table, record["round"]))
            assert "by_house" not in record
            for seat, action in (move.split(" ", 1) for move in record["actions"]):
                recorded[record["seats"][int(seat) - 1]["name"]][table, record["round"], action] += 1
    for client in clients:
        assert recorded[client.player.name] == Counter(
            each for each in client.answered if each[:2] in finished
        )
    return len(finished)


def cards_by_the_book(proof, decks, count):
    """The published recipe, written apart from the product's code."""
    names = [rank + suit for rank in [*map(str, range(2, 11)), *"JQKA"] for suit in "CDHS"]
    secret = bytes.fromhex(proof["secret"])
    assert hashlib.sha256(secret + bytes(proof["shoe"])).hexdigest() == proof["commitment"]
    key = hmac.new(secret, bytes.fromhex("".join(proof["seeds"])), "sha256").digest()
    left = [name for name, copies in zip(names, proof["shoe"], strict=True) for _ in range(copies)]
    dealt, attempt = [], 0
    while len(dealt) < count:
        left = left or [
            name for name, kept in zip(names, proof["shoe"], strict=True) for _ in range(decks - kept)
        ]
        x = int.from_bytes(hmac.new(key, attempt.to_bytes(4, "big"), "sha256").digest()[:4], "big")
        attempt += 1
        if x < 2**32 - 2**32 % len(left):
            dealt.append(left.pop(x % len(left)))
    return dealt
