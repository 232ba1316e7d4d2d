"""What every request passes first: the check on its origin, and the headers that confine a page."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from chiplead.web.site import Site

_POLICY = (
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    # A table's address is its key, so it must not follow a link out of the room.
    (b"referrer-policy", b"same-origin"),
]


class Guard:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app = app
        self._public = urlsplit(site.public_url).netloc if site.public_url else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        if scope.get("method") not in ("GET", "HEAD") and self._foreign(Headers(scope=scope)):
            refusal = {"code": "not_allowed", "message": "Another site's page cannot act in this room."}
            await (JSONResponse(refusal, 403) if scope["type"] == "http" else WebSocketClose())(
                scope, receive, send
            )
            return
        caching = b"no-cache" if scope["path"].startswith("/static/") else b"no-store"

        async def send_confined(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS, (b"cache-control", caching)]
            await send(message)

        await self._app(scope, receive, send_confined if scope["type"] == "http" else send)

    def _foreign(self, headers: Headers) -> bool:
        origin = headers.get("origin")
        return origin is not None and origin.partition("://")[2] not in (headers.get("host"), self._public)
