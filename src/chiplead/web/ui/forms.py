"""Reading what people typed into the pages' forms."""

from collections.abc import Mapping
from typing import Any

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from chiplead.core.errors import InvalidInput
from chiplead.core.game import Game
from chiplead.core.rules import BET_LIMITS, Rules
from chiplead.core.settings import BadSetting, Setting, Settings
from chiplead.room.errors import Unidentified
from chiplead.room.names import DEFAULT_NAME, id_from, new_id
from chiplead.room.players import is_token, new_token
from chiplead.room.table.person import Person
from chiplead.text import msg, number, sentence
from chiplead.web.transport.site import newcomer_token, room_of, set_token, token_of
from chiplead.web.ui.render import for_templates
from chiplead.web.ui.user_agent import device_of

LONGEST_ANSWER = 40  # to a drill; none is longer, and it must fit in an address


async def fields(request: Request) -> dict[str, str]:
    """A field that comes twice counts once, as its last: a ticked box follows its own hidden "false"."""
    async with request.form(max_files=0) as form:
        return {name: value for name, value in form.multi_items() if isinstance(value, str)}


def typed_settings(kind: type[Settings], form: Mapping[str, str]) -> dict[str, Any]:
    return {name: setting.read(form[name]) for name, setting in kind.described().items() if name in form}


@for_templates
def as_typed(value: object) -> str:
    """A setting's value as a form holds it. A fraction gets its reader's decimal mark."""
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value))
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return number(value) if value % 1 else f"{value:g}"
    return "" if value is None else str(value)


@for_templates
def preset_values(game: Game, rules: Rules) -> dict[str, Any]:
    """What a tile of table rules fills in. It leaves the stakes alone, unless the tiles differ in them."""
    stakes = {(each.min_bet, each.max_bet, each.bet_step) for each in game.presets.values()}
    left_alone = BET_LIMITS if len(stakes) == 1 else ()
    return {name: value for name, value in rules.to_dict().items() if name not in left_alone}


def error_text(error: InvalidInput, described: Mapping[str, Setting]) -> str:
    """A refusal as a sentence that names settings as the form does."""
    labels = {name: msg("“{name}”", name=setting.label) for name, setting in described.items()}
    return sentence(error.labelled(labels) if isinstance(error, BadSetting) else error.message)


class Guest:
    """The person behind a form. They become a player with their first one."""

    def __init__(self, request: Request, person: Person, new_token: str | None) -> None:
        self._request = request
        self.person, self.player = person, person.id
        self._new_token = new_token

    @classmethod
    async def named(cls, request: Request, player: str | None, form: Mapping[str, str]) -> "Guest":
        room, token = room_of(request), None
        players = room.players
        typed, before = form.get("name", "").strip(), form.get("name_before", "")
        if player is None:
            if before and not token_of(request):
                # The form was drawn for a player, and a new one would take their place in this browser.
                raise Unidentified(msg("your browser did not say who you are; open the page again"))
            given = newcomer_token(request)
            token = given if is_token(given) and not await players.was_dropped(given) else new_token()
            player = await players.add(typed or DEFAULT_NAME, token, kind=device_of(request))
        elif typed and typed != before:
            await players.rename(player, typed)
        room.attendance.hear(player)  # a newcomer's request came with no token to hear
        return cls(request, await players.person(player), token)

    def id_for(self, form: Mapping[str, str]) -> str:
        """For what this form opens. A second tap sends the same idempotency key, and so opens nothing new."""
        if not form.get("idempotency_key"):
            return new_id()
        return id_from(self.player, self._request.url.path, sorted(form.items()))

    def go_to(self, url: str) -> Response:
        response = RedirectResponse(url, 303)
        if self._new_token:
            set_token(self._request, response, self._new_token)
        return response
