"""WebKit's driver does not report a page's errors, so the room is served with a script that keeps them."""

from pathlib import Path

from starlette.datastructures import MutableHeaders
from starlette.responses import FileResponse

SCRIPT = Path(__file__).with_name("watch.js")
HEAD = b"<head>"
WATCHED_HEAD = b'<head><script src="/watch.js"></script>'


def watched(app):
    async def serve(scope, receive, send):
        if scope["type"] != "http":
            return await app(scope, receive, send)
        if scope["path"] == "/watch.js":
            return await FileResponse(SCRIPT)(scope, receive, send)
        del MutableHeaders(scope=scope)["accept-encoding"]

        async def add_script(message):
            if message["type"] == "http.response.start":
                del MutableHeaders(scope=message)["content-length"]
            else:
                message["body"] = message.get("body", b"").replace(HEAD, WATCHED_HEAD)
            await send(message)

        return await app(scope, receive, add_script)

    return serve
