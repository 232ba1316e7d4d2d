"""chiplead tournaments: for whoever runs the server."""

import re
from collections.abc import Awaitable, Callable
from contextlib import closing
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from chiplead.cli.serve import Database
from chiplead.core.errors import InvalidInput, printable, quote
from chiplead.core.json import dumps

if TYPE_CHECKING:
    from chiplead.room.house import House
    from chiplead.room.tournaments.tournament import Tournament

T = TypeVar("T")

app = typer.Typer(
    help="See the lobby, and unlist or end any tournament.",
    epilog="Example: chiplead tournaments list",
    no_args_is_help=True,
)

Which = Annotated[str, typer.Argument(metavar="TOURNAMENT", help="Its join code, its id, or a link to it.")]


@app.command("list", epilog="Example: chiplead tournaments list")
def list_lobby(
    db: Database = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the list as JSON.")] = False,
) -> None:
    """The tournaments in the lobby, soonest first."""
    from chiplead.room.tournaments.live_tournament import read_tournament

    async def listed(house: "House") -> list["Tournament"]:
        return [
            await read_tournament(house, each)
            for each in await house.store.lobby.listed(house.clock.now(), None)
        ]

    rows = [
        {
            "id": each.id,
            "code": each.code,
            "name": each.title,
            "people": each.people,
            "started": each.under_way,
        }
        for each in _in_room(db, listed)
    ]
    lines = [f"{row['code']}  {row['people']:>4} joined  {row['name']}" for row in rows]
    print(dumps({"tournaments": rows}) if as_json else "\n".join(lines) or "The lobby is empty.")


@app.command(epilog="Example: chiplead tournaments unlist K7Q4XD")
def unlist(which: Which, db: Database = None) -> None:
    """Take a tournament out of the lobby. Its link still works."""
    from chiplead.room.club import overrule

    async def do(house: "House") -> "Tournament":
        return await overrule.overrule(house, await _find(house, which), overrule.unlist)

    print(f"{printable(_in_room(db, do).title)} is not listed.")


@app.command(epilog="Example: chiplead tournaments end K7Q4XD")
def end(which: Which, db: Database = None) -> None:
    """End a tournament. It then has no winner, and counts for nothing."""
    from chiplead.room.club import overrule

    async def do(house: "House") -> "Tournament":
        return await overrule.overrule(house, await _find(house, which), overrule.end)

    ended = _in_room(db, do)
    print(f"{printable(ended.title)} {'is ended' if ended.cancelled else 'had been played to its end'}.")


async def _find(house: "House", which: str) -> str:
    if found := re.search(r"[0-9a-f]{24}", which):
        return found[0]
    code = which.strip().rstrip("/").rpartition("/")[2].upper()
    if code.isalnum() and (tournament_id := await house.store.tournament_with_code(code)):
        return tournament_id
    raise InvalidInput(f"no tournament in this room has the code {quote(code)}")


def _in_room(db: str | None, work: Callable[["House"], Awaitable[T]]) -> T:
    import asyncio

    from chiplead.room.chance import Chance
    from chiplead.room.clock import Clock
    from chiplead.room.house import House
    from chiplead.store.database import current_room, room_url
    from chiplead.store.errors import StorageDown, UnusableDatabase
    from chiplead.store.store import Store

    async def run() -> T:
        with closing(Store(current_room(room_url(db)))) as store:
            return await work(House(store, Clock(), Chance()))

    try:
        return asyncio.run(run())
    except StorageDown as error:
        raise UnusableDatabase(str(error)) from None
