"""From a link, as people have it, to a room and a tournament in it."""

import re
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

from chiplead.arena.live.client import Client, Refused
from chiplead.core.errors import InvalidInput, quote

_TOURNAMENT = re.compile(r"(?:/api)?/tournaments/(\w+)(?:/.*)?", re.ASCII)
_INVITATION = re.compile(r"/join/([\w-]+)", re.ASCII)
_HOST = re.compile(r"(?:\[[0-9a-fA-F:.]+\]|(?:[\w-]{1,63}\.)*[\w-]{1,63}\.?)(?::\d+)?", re.ASCII)


class Link(NamedTuple):
    room: str
    path: str

    @classmethod
    def parse(cls, text: str) -> "Link":
        text = text.strip()
        wrong = InvalidInput(
            f"{quote(text)} is not a link to a tournament; "
            "give its invitation, like http://192.168.1.20:8021/join/CODE, or the address of its page"
        )
        try:
            url = urlsplit(text if "://" in text else f"http://{text}")
            has_room = url.scheme in ("http", "https") and _HOST.fullmatch(url.netloc) and url.port != 0
        except ValueError:
            raise wrong from None
        path = url.path.rstrip("/")
        if path == "/join":  # where a code that was typed in leads
            path += "/" + parse_qs(url.query).get("code", [""])[0]
        if not (has_room and (_TOURNAMENT.fullmatch(path) or _INVITATION.fullmatch(path))):
            raise wrong
        return cls(f"{url.scheme}://{url.netloc}", path)

    def tournament(self, client: Client) -> str:
        """Its id. An invitation leads on to the tournament's page, whose address has it."""
        if page := _TOURNAMENT.fullmatch(self.path):
            return page[1]
        try:
            reply = client.request("GET", self.path)
        except Refused as refusal:
            if refusal.status != 404:
                raise
            code = self.path.split("/")[2]
            raise InvalidInput(f"no tournament at {self.room} has the code {quote(code)}") from None
        if not (page := _TOURNAMENT.fullmatch(reply.location or "")):
            raise client.not_a_room(reply)
        return page[1]
