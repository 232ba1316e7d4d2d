"""A table with no server and no database, on a clock that the test moves."""

import json

from chiplead.core.actions import Action
from chiplead.records.proof import NO_SEED
from chiplead.room import flow, seating, snapshot
from chiplead.room.change import Change
from chiplead.room.live_table import finish
from chiplead.room.views import Views


class Bench:
    def __init__(self, table):
        self.table = table
        self.now = 1000.0
        self.records = []

    def do(self, command, *arguments):
        change = Change(self.table, self.now)
        command(change, *arguments)
        if change.step.lines or flow.due(change.table):
            step = finish(change)
            self.records += map(json.loads, step.records.values())
            # Going through the stored form each time shows that it loses nothing.
            self.table = snapshot.load(step.state)
            assert self.view(None) == json.loads(Views(change.table, self.now).seen_by(None))

    def view(self, player):
        return json.loads(Views(self.table, self.now).seen_by(player))

    def act(self, player, action):
        number = seating.own_seat(self.table, player)
        self.do(flow.answer, number, self.table.decision_id(number), Action.parse(action), NO_SEED)

    def run_out_clock(self):
        self.now = self.table.deadline
        self.do(flow.time_out)
