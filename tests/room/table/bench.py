"""A table with no server and no database, on a clock that the test moves."""

import json

from chiplead.core.actions import Action
from chiplead.core.json import to_json
from chiplead.room.table import flow, seating, snapshot
from chiplead.room.table.change import TableChange
from chiplead.room.table.views import Moment


class Bench:
    def __init__(self, owner, settings, chance):
        self.table, self.chance = seating.new_table("bench", owner, settings, chance), chance
        self.now = 1000.0
        self.records = []

    def do(self, command, *arguments):
        change = TableChange(self.table, self.now, self.chance)
        command(change, *arguments)
        flow.run_on(change)
        self.records += map(json.loads, change.records.values())
        # Going through the stored form each time shows that it loses nothing.
        self.table = snapshot.load(snapshot.save(change.table), self.chance)
        assert self.view(None) == json.loads(to_json(Moment(change.table, self.now).seen_by(None)))

    def view(self, player):
        return json.loads(to_json(Moment(self.table, self.now).seen_by(player)))

    def act(self, player, action):
        number = seating.own_seat(self.table, player)
        self.do(flow.answer, number, self.table.decision_id(number), Action.parse(action))

    def run_out_clock(self):
        self.now = self.table.deadline
        self.do(flow.time_out)
