"""Jobs for a worker's process, which has to import them, so they have a light module of their own."""

import time


def pass_gate(gate):
    while not gate.exists():
        time.sleep(0.01)


def count_and_raise(tally, error, *_):
    with tally.open("a") as file:
        file.write("x")
    raise error("on purpose")
