"""Scripts, styles and art. Their address changes with their contents, so a browser fetches each once."""

import hashlib
from functools import cache
from pathlib import Path

from chiplead.web.transport.guard import VERSIONED

FOLDER = Path(__file__).with_name("static")


@cache
def prefix() -> str:
    contents = b"".join(file.read_bytes() for file in sorted(FOLDER.rglob("*.*")))
    return VERSIONED + hashlib.sha256(contents).hexdigest()[:10]


@cache
def table_files() -> list[str]:
    """A lobby fetches these ahead, or a whole hall would ask for them at the start."""
    files = [*(FOLDER / "table").rglob("*.*"), FOLDER / "proof.js", FOLDER / "switches.js"]
    return sorted(f"{prefix()}/{file.relative_to(FOLDER).as_posix()}" for file in files)
