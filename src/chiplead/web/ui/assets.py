"""Scripts, styles and art. Their address changes with their contents, so a browser fetches each once."""

import hashlib
import re
from functools import cache
from pathlib import Path

from markupsafe import Markup
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from chiplead.text.catalogue import find_language
from chiplead.text.language import Language
from chiplead.web.transport.guard import VERSIONED

FOLDER = Path(__file__).parents[1]
# Only these are served. The types are stated, since the Windows registry often calls a script plain text.
MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".png": "image/png", ".svg": "image/svg+xml"}
_ADDRESS = re.compile(rf"(?:{VERSIONED}[^/]*/|/static/)(.+)")
_TRANSLATIONS = re.compile(r"languages/(.+)\.js")


class StaticFiles:
    """Served from memory and ahead of the router, because each phone that joins asks for dozens."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        # Any version will do: a page from before an upgrade is better off with a new file than with none.
        found = scope.get("method") in ("GET", "HEAD") and _ADDRESS.fullmatch(scope["path"])
        if found and found[1] in _contents():
            app = Response(_contents()[found[1]], media_type=MEDIA_TYPES[Path(found[1]).suffix])
        elif found and (code := _TRANSLATIONS.fullmatch(found[1])) and (language := find_language(code[1])):
            app = Response(language.script, media_type=MEDIA_TYPES[".js"])
        await app(scope, receive, send)


@cache
def _contents() -> dict[str, bytes]:
    files = sorted(file for file in FOLDER.rglob("*.*") if file.suffix in MEDIA_TYPES)
    return {file.relative_to(FOLDER).as_posix(): file.read_bytes() for file in files}


@cache
def prefix() -> str:
    return VERSIONED + hashlib.sha256(b"".join(_contents().values())).hexdigest()[:10]


@cache
def translations(language: Language) -> Markup:
    """The script that gives the others their messages. English needs none."""
    version = hashlib.sha256(language.script.encode()).hexdigest()[:10]
    script = Markup('<script type="module" src="{}{}/languages/{}.js"></script>')
    return script.format(VERSIONED, version, language.code) if language.script else Markup()


@cache
def styles(*names: str, media: str = "all") -> Markup:
    link = Markup('<link rel="stylesheet" href="{}/{}.css" media="{}">')
    return Markup().join(link.format(prefix(), name, media) for name in names)


@cache
def scripts(*names: str) -> Markup:
    script = Markup('<script type="module" src="{}/{}.js"></script>')
    return Markup().join(script.format(prefix(), name) for name in names)


@cache
def table_files() -> list[str]:
    """Fetched ahead of a table, which then opens at once, and a whole hall does not ask at the start."""
    names = [
        name
        for name in _contents()
        if name.startswith(("table/", "felt/", "reactions/")) and name != "felt/types.js"
    ]
    return [f"{prefix()}/{name}" for name in (*names, "ui/scripts/dom.js", "ui/scripts/switches.js")]
