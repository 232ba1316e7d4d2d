"""Starting the room, or finding the one that already runs on this database."""

import contextlib
import json
import sys
import threading
import time
import webbrowser
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

from filelock import FileLock, Timeout

from chiplead.core.errors import InvalidInput, quote
from chiplead.room.engines import Engines
from chiplead.room.room import Room
from chiplead.store.database import open_database, room_url, sqlite_file
from chiplead.store.errors import UnusableDatabase
from chiplead.store.store import Store
from chiplead.web import addresses
from chiplead.web.server import Server, make_room_for_a_crowd
from chiplead.web.site import Site, is_loopback

_WAIT_FOR_OTHER_SECONDS = 15


def launch(
    *,
    lan: bool,
    host: str | None,
    port: int | None,
    public_url: str | None,
    db: str | None,
    contact: str | None,
    browser: bool,
) -> None:
    host = host or (addresses.EVERYWHERE[0] if lan else addresses.LOOPBACK)
    public_url = public_url and _site_address(public_url)
    url = room_url(db)
    file = sqlite_file(url)
    note = file.with_name(f"{file.name}.address") if file else None
    with _sole_use(note) as running:
        if running:
            print("This room is already running. To change its options, stop it first.")
            _announce(running["here"], running["friends"], lan=False, browser=browser)
            return
        with (
            addresses.listen(host, port) as listener,
            contextlib.closing(Store(open_database(url))) as store,
            contextlib.closing(Engines()) as engines,
        ):
            port = listener.getsockname()[1]
            here = addresses.url(addresses.LOOPBACK if host in addresses.EVERYWHERE else host, port)
            site = Site(public_url, _lan_url(host, port), contact, host.lower())
            friends = site.public_url or site.lan_url

            def on_open() -> None:
                if note:
                    note.write_text(json.dumps({"here": here, "friends": friends}), "utf-8")
                _announce(here, friends, lan=lan, browser=browser)
                print("Ctrl-C closes the room. Everything is saved as you play.", flush=True)
                engines.warm_up()
                make_room_for_a_crowd()

            with contextlib.suppress(KeyboardInterrupt):
                Server(Room(store, engines), site, on_open).run([listener])


def _site_address(text: str) -> str:
    with contextlib.suppress(ValueError):
        parts = urlsplit(text.strip().lower())
        if parts.scheme in ("http", "https") and parts.hostname and not parts.path.strip("/"):
            usual = f":{443 if parts.scheme == 'https' else 80}"
            return f"{parts.scheme}://{parts.netloc.removesuffix(usual)}"
    raise InvalidInput(
        f"--public-url must be like https://cards.example.org, with no path; not {quote(text)}"
    )


def _lan_url(host: str, port: int) -> str | None:
    if host in addresses.EVERYWHERE:
        return next((addresses.url(address, port) for address in addresses.own_addresses()), None)
    return None if is_loopback(host) else addresses.url(host, port)


@contextlib.contextmanager
def _sole_use(note: Path | None) -> Iterator[dict[str, str] | None]:
    """Hold a SQLite file for this process. If another holds it, give the addresses from its note instead."""
    if note is None:
        yield None
        return
    lock = FileLock(note.with_suffix(".lock"))
    try:
        note.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        running = _take_or_read(lock, note)
    except OSError as error:
        raise UnusableDatabase(f"cannot keep a database in {note.parent}: {error.strerror}") from None
    try:
        yield running
    finally:
        if not running:
            note.unlink(missing_ok=True)
            lock.release()


def _take_or_read(lock: FileLock, note: Path) -> dict[str, str] | None:
    give_up = time.monotonic() + _WAIT_FOR_OTHER_SECONDS
    while time.monotonic() < give_up:
        with contextlib.suppress(Timeout):
            lock.acquire(timeout=0.1)
            note.unlink(missing_ok=True)  # left by a room that was killed
            return None
        # The other may still be starting, and not have written it yet.
        with contextlib.suppress(FileNotFoundError, ValueError):
            return dict(json.loads(note.read_text("utf-8")))
    raise UnusableDatabase(f"another Chiplead holds {note.with_suffix('')}, but has not opened its room")


def _announce(here: str, friends: str | None, *, lan: bool, browser: bool) -> None:
    print(f"Chiplead is open at {here}")
    if friends:
        print(f"Friends can join at {friends}")
        _print_qr_code(friends)
    elif lan:
        print("This machine has no address on a network, so phones cannot reach it yet.")
    else:
        print("Only this computer can reach it. Start with --lan to let phones on your network in.")
    sys.stdout.flush()
    if browser:
        # A text browser would hold up the room until it is closed.
        threading.Thread(target=webbrowser.open, args=(here,)).start()


def _print_qr_code(url: str) -> None:
    import segno

    # Half blocks need Unicode; otherwise the code is drawn with colours.
    segno.make(url, error="l").terminal(compact="utf" in (sys.stdout.encoding or "").lower(), border=2)
