"""Which language a request is answered in."""

import re
from functools import lru_cache

from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse, Response
from starlette.types import Scope

from chiplead.core.json import to_json
from chiplead.core.typed import THOUSANDS_MARK
from chiplead.text.catalogue import find_language
from chiplead.text.language import ENGLISH, Language
from chiplead.web.transport.site import set_cookie, within_room

LANGUAGE_COOKIE = "chiplead_language"

_ACCEPTED = re.compile(r"([a-z][\w-]*)\s*(?:;\s*q=(\d(?:\.\d+)?))?", re.IGNORECASE)
_SWITCH = re.compile(rb"(?P<form>\w+=[\w-]+&)*language=(?P<code>[\w-]+)")


def language_of(request: HTTPConnection) -> Language:
    """The API is in English whatever the browser, unless a page's script names a language in the query."""
    if named := find_language(request.query_params.get("language", "")):
        return named
    if request.scope["path"].startswith("/api/"):
        return ENGLISH
    chosen = find_language(request.cookies.get(LANGUAGE_COOKIE, ""))
    accepted = map(find_language, _by_preference(request.headers.get("accept-language", "")[:200]))
    return chosen or next(filter(None, accepted), ENGLISH)


@lru_cache(maxsize=256)
def _by_preference(header: str) -> list[str]:
    weights = {tag: float(weight or 1) for tag, weight in _ACCEPTED.findall(header)}
    return sorted(filter(weights.get, weights), key=lambda tag: -weights[tag])


def json_for(request: HTTPConnection, value: object) -> Response:
    """For a page's script, with any words in the page's language."""
    return Response(to_json(value, language_of(request)), media_type="application/json")


async def read_numbers_in_language(request: HTTPConnection) -> None:
    """For the rest of this request, what is typed counts as its sender's language writes numbers."""
    THOUSANDS_MARK.set(language_of(request).thousands_mark)


def switch_language(scope: Scope, body: bytes) -> Response | None:
    """None unless this is the switch's form. It goes to the page's own address, so a "#" survives.

    Any fields before the language are those of the form that made the page. The browser is told to post
    them again, and they go on into the room once the cookie comes with them.
    """
    chosen = _SWITCH.fullmatch(body)
    if (
        not chosen
        or scope["path"].startswith("/api/")
        or not (language := find_language(chosen["code"].decode()))
    ):
        return None
    request, has_form = HTTPConnection(scope), bool(chosen["form"])
    if has_form and request.cookies.get(LANGUAGE_COOKIE) == language.code:
        return None
    url = request.url.remove_query_params("language") if "language" in request.query_params else request.url
    response = RedirectResponse(within_room(str(url)), 307 if has_form else 303)
    set_cookie(request, response, LANGUAGE_COOKIE, language.code)
    return response
