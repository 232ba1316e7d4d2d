"""Mistakes to retry, stored as a review would leave them."""

import json

from sqlalchemy import create_engine, insert, select

from chiplead.room.names import new_id
from chiplead.store.database import parse_url
from chiplead.store.schema import mistakes, players


def add_mistake(database, name, position, action, loss=0.3, *, opponents="expert", final=False):
    """For the player of this name. Gives its address in the drill, without the attempt's number."""
    row = {"id": new_id(), "at": 0, "loss": loss, "position": json.dumps(position), "action": action}
    engine = create_engine(parse_url(database))
    with engine.begin() as connection:
        player = connection.scalar(select(players.c.id).where(players.c.name == name))
        row |= {"player_id": player, "opponents": opponents, "final": final, "mended": False}
        connection.execute(insert(mistakes), row)
    engine.dispose()
    return f"/drill/mistakes/{row['id']}"
