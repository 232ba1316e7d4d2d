"""Opening the files that people bring."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO, cast

from chiplead.core.errors import InvalidInput, at, printable
from chiplead.records.text import as_text


@contextmanager
def reading(path: Path) -> Iterator[TextIO]:
    """The file as text, or standard input for "-". Any refusal meanwhile names the file."""
    piped = str(path) == "-"
    with at("standard input" if piped else printable(str(path))):
        try:
            stream = cast(io.BufferedReader, sys.stdin.buffer) if piped else path.open("rb")
        except OSError as error:
            raise InvalidInput(f"cannot read it: {error.strerror}") from None
        with as_text(stream) as text:
            yield text
