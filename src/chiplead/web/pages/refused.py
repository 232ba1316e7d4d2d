"""A refusal as a page for people, and as JSON for programs and scripts."""

from starlette.requests import Request
from starlette.responses import Response

from chiplead.web.pages.render import page
from chiplead.web.transport.refusals import as_json, refusal


async def refuse(request: Request, error: Exception) -> Response:
    if "text/html" not in request.headers.get("accept", "") or request.scope["path"].startswith("/api/"):
        return as_json(error)
    status, body = refusal(error)
    return page(request, "refused.html", status, message=body.message, missing=status == 404)
