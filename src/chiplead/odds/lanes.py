"""Arithmetic on a row of numbers at a stroke. Left alone, the compiler vectorises only by luck."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from chiplead.jit import kernel
from chiplead.odds.hands import Floats

LANES = 32

_ROW = ir.VectorType(ir.DoubleType(), LANES)


@kernel
def rows_of_lanes(rows: int) -> Floats:
    """Zeros that start on a cache line, so that no vector straddles two."""
    room = np.zeros(rows * LANES + 8)
    start = -np.int64(room.ctypes.data) % 64 // 8
    return room[start : start + rows * LANES].reshape((rows, LANES))


def _operation(formula: Any) -> Any:
    """A call `(rows, into, a, b, number)` that sets `rows[into]` to the formula of the other three."""

    def declare(_: Any, rows: Any, into: Any, a: Any, b: Any, number: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
            array, *places, scalar = arguments
            data = builder.bitcast(context.make_array(rows)(context, builder, array).data, _ROW.as_pointer())
            pointers = [builder.gep(data, [place]) for place in places]
            first = builder.insert_element(ir.Constant(_ROW, None), scalar, ir.IntType(32)(0))
            spread = builder.shuffle_vector(
                first, first, ir.Constant(ir.VectorType(ir.IntType(32), LANES), None)
            )
            values = [builder.load(pointer, align=8) for pointer in pointers]
            builder.store(formula(builder, *values, spread), pointers[0], align=8)

        return types.void(rows, types.int64, types.int64, types.int64, types.float64), generate

    return intrinsic(declare)


# a × (b + number)
set_product = _operation(lambda do, _, a, b, number: do.fmul(a, do.fadd(b, number)))
# into + a × b × number
add_product = _operation(
    lambda do, into, a, b, number: do.fadd(
        into, do.fmul(do.fmul(a, b), number, flags=["contract"]), flags=["contract"]
    )
)
