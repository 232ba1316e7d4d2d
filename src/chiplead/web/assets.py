"""Scripts, styles and art. Their address changes with their contents, so a browser fetches each once."""

import hashlib
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).with_name("static")
VERSIONED = "/static/v/"


@cache
def prefix() -> str:
    contents = b"".join(file.read_bytes() for file in sorted(FOLDER.rglob("*.*")))
    return VERSIONED + hashlib.sha256(contents).hexdigest()[:10]


@cache
def table_files() -> list[str]:
    """A lobby fetches these ahead, or a whole hall would ask for them at the start."""
    return [f"{prefix()}/table/{file.name}" for file in sorted((FOLDER / "table").iterdir())]


def caching(path: str) -> bytes:
    if path.startswith(VERSIONED):
        return b"max-age=31536000, immutable"
    return b"no-cache" if path.startswith("/static/") else b"no-store"
