"""Text files as editors and Windows save them."""

import codecs
import io
from typing import TextIO

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("chiplead.windows-1252", _as_windows_1252)


def as_text(stream: io.BufferedReader) -> TextIO:
    """Decode UTF-8, UTF-16 or UTF-32. Bytes that are not UTF-8 are read as Windows-1252."""
    head = stream.peek(4)[:4]
    encoding = next((name for mark, name in _MARKS if head.startswith(mark)), None)
    if encoding is None and b"\0" in head[:2]:
        encoding = "utf-16-be" if head[0] == 0 else "utf-16-le"
    if encoding:
        return io.TextIOWrapper(stream, encoding, errors="replace")
    return io.TextIOWrapper(stream, "utf-8-sig", errors="chiplead.windows-1252")
