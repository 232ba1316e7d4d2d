"""The same player on several devices: links that add one, and dropping one."""

import contextlib

from chiplead.room import limits
from chiplead.room.errors import NotAllowed, TooFast, TooLate, Unidentified, Unknown
from chiplead.room.house import House
from chiplead.room.players import Players, hashed, token_from
from chiplead.store.errors import Conflict
from chiplead.store.players import Device, Link

_SPENT = "that link has been used, replaced or has expired, or is for another room"
_FULL = f"the limit is {limits.DEVICES_A_PLAYER} devices a player; drop one first"


class Devices:
    """A `tap` is the one-use key of a form. Secrets are made from it, so that two taps make one."""

    def __init__(self, house: House, players: Players) -> None:
        self._store, self._clock, self._players = house.store.players, house.clock, players

    async def offer(self, player: str, token: str, tap: str, *, for_recovery: bool) -> str:
        """The key of a new link, which replaces any other of its kind."""
        if not for_recovery and await self.in_the_way(player):
            raise TooFast(_FULL)
        now = self._clock.now()
        key = token_from(token, f"{'recovery' if for_recovery else 'short-lived'} {tap}")
        expires = None if for_recovery else now + 60 * limits.DEVICE_LINK_MINUTES
        with contextlib.suppress(Conflict):
            await self._store.add_link(Link(hashed(key), player, expires, None), hashed(token), now)
        link = await self._store.link(hashed(key), now)
        if link is None or link.used_by:
            raise TooLate("that link has been used, replaced or has expired; make a new one")
        return key

    async def find(self, key: str, player: str | None) -> Link:
        """A used link is found only by its own player."""
        link = await self._store.link(hashed(key), self._clock.now())
        if link is None or (link.used_by and link.player_id != player):
            raise Unknown(_SPENT)
        return link

    async def follow(self, key: str, tap: str, kind: str, old_token: str | None) -> str:
        """The token of a new device. It is never the browser's old one, which others may have seen."""
        token = token_from(key, tap)
        try:
            await self._add(await self.find(key, None), token, kind, old_token)
        except (Unknown, Conflict, TooFast) as refusal:
            if not await self._players.identify(token):  # else the first of two taps has added it
                raise Unknown(_SPENT) if isinstance(refusal, Conflict) else refusal from None
        return token

    async def in_the_way(self, player: str) -> list[Device]:
        """The oldest devices, if there is no room for another."""
        devices = await self._store.devices(player)
        return devices[: max(0, len(devices) + 1 - limits.DEVICES_A_PLAYER)]

    async def drop(self, player: str, token: str, device: Device) -> None:
        """The player's links go with it, since it may know any of them."""
        if device.token_hash == hashed(token):
            raise NotAllowed("a device cannot drop itself; do it from another of yours")
        await self._store.drop(player, device.token_hash, hashed(token), self._clock.now())
        if device in await self._store.devices(player):
            raise Unidentified("this device has been dropped")
        self._players.dropped.note([device.token_hash])

    async def _add(self, link: Link, token: str, kind: str, old_token: str | None) -> None:
        device = Device(hashed(token), kind, now := self._clock.now())
        # A recovery link must work even if every place is taken by a device that is lost.
        replaced = [each.token_hash for each in await self.in_the_way(link.player_id)]
        if replaced and not link.for_recovery:
            raise TooFast(_FULL)
        if old_token:
            replaced.append(hashed(old_token))
        await self._store.add_device(link, device, replaced, now)
        self._players.dropped.note(replaced)
