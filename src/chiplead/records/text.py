"""Text files as editors and Windows save them."""

import io
import math
from typing import TextIO

from charset_normalizer import from_bytes

from chiplead.core.errors import InvalidInput

SAMPLE_BYTES = 1 << 20

# Given a free choice, the library takes Windows-1252 for one of its many look-alikes.
_ENCODINGS = ["utf_8", "cp1252"]
# Every file of ours has zero bytes in these. Without one, a short file in UTF-8 could pass for Chinese.
_WIDE_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]


def as_text(stream: io.BufferedReader) -> TextIO:
    """Decode a stream of any length, by what its first megabyte looks like."""
    buffered = io.BufferedReader(stream, SAMPLE_BYTES)
    sample = _whole_characters(buffered.peek())
    allowed = _ENCODINGS + _WIDE_ENCODINGS if b"\0" in sample else _ENCODINGS
    # JSON and CSV are no prose, so nothing is ruled out for looking messy.
    match = from_bytes(sample, cp_isolation=allowed, threshold=math.inf, preemptive_behaviour=False).best()
    if match is None:
        raise InvalidInput("this is not text in UTF-8, UTF-16, UTF-32 or Windows-1252")
    encoding = "utf_8_sig" if match.encoding == "utf_8" else match.encoding
    return io.TextIOWrapper(buffered, encoding, errors="replace")


def _whole_characters(sample: bytes) -> bytes:
    """Half a character at the end would rule its encoding out. None goes on past four ASCII bytes."""
    if len(sample) < SAMPLE_BYTES:
        return sample
    end = len(sample)
    while not sample[end - 4 : end].isascii():
        end -= 4
    return sample[:end]
