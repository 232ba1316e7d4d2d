"""Rows of numbers, with a lane for each shoe."""

import numpy as np

from chiplead.jit import kernel, row_operation
from chiplead.odds.hands import Floats

LANES = 32


@kernel
def rows_of_lanes(rows: int) -> Floats:
    """Zeros that start on a cache line, so that no vector straddles two."""
    room = np.zeros(rows * LANES + 8)
    start = -np.int64(room.ctypes.data) % 64 // 8
    return room[start : start + rows * LANES].reshape((rows, LANES))


# a × (b + number)
set_product = row_operation(LANES, lambda do, _, a, b, number: do.fmul(a, do.fadd(b, number)))
# into + a × b × number
add_product = row_operation(
    LANES,
    lambda do, into, a, b, number: do.fadd(
        into, do.fmul(do.fmul(a, b), number, flags=["contract"]), flags=["contract"]
    ),
)
