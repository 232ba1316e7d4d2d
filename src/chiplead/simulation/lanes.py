"""Rows of whole numbers that kernels work on at a stroke, with the usual operators.

Left alone, the compiler vectorises only by luck. `below` and `equal` give -1 where they hold and 0
elsewhere, and treat the numbers as unsigned.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model

LANES = 64


class _Row(types.Type):  # type: ignore[misc]
    def __init__(self, bits: int) -> None:
        self.llvm = ir.VectorType(ir.IntType(bits), 16 * LANES // bits)
        super().__init__(f"Row{bits}")


@register_model(_Row)
class _RowModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _Row) -> None:
        super().__init__(manager, kind, kind.llvm)


_SHORTS, _WORDS = _Row(16), _Row(64)


def _as_row(context: Any, builder: Any, value: Any, kind: Any, row: _Row) -> Any:
    if isinstance(kind, _Row):
        return value
    number = context.cast(builder, value, kind, types.Integer.from_bitwidth(row.llvm.element.width))
    first = builder.insert_element(ir.Constant(row.llvm, None), number, ir.IntType(32)(0))
    return builder.shuffle_vector(
        first, first, ir.Constant(ir.VectorType(ir.IntType(32), row.llvm.count), None)
    )


def _of_two(formula: Callable[[Any, Any, Any], Any]) -> Any:
    """The second may be a plain number."""

    def declare(_: Any, a: Any, b: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return formula(builder, values[0], _as_row(context, builder, values[1], b, a))

        return a(a, b), generate

    return intrinsic(declare)


def _install(operation: Any, formula: Callable[[Any, Any, Any], Any]) -> None:
    apply = _of_two(formula)
    overload(operation)(lambda a, b: (lambda a, b: apply(a, b)) if isinstance(a, _Row) else None)


def _comparison(sign: str) -> Callable[[Any, Any, Any], Any]:
    return lambda do, a, b: do.sext(do.icmp_unsigned(sign, a, b), a.type)


for _name, _instruction in {
    "add": "add",
    "sub": "sub",
    "mul": "mul",
    "and_": "and_",
    "or_": "or_",
    "xor": "xor",
    "lshift": "shl",
    "rshift": "lshr",
}.items():
    _install(getattr(operator, _name), getattr(ir.IRBuilder, _instruction))
below, equal = _of_two(_comparison("<")), _of_two(_comparison("=="))
# The same as `below` for numbers under 2^15, and quicker on most processors.
less = _of_two(lambda do, a, b: do.sext(do.icmp_signed("<", a, b), a.type))


def _high_half(do: Any, a: Any, b: Any) -> Any:
    wide = ir.VectorType(ir.IntType(32), LANES)
    return do.trunc(
        do.lshr(do.mul(do.zext(a, wide), do.zext(b, wide)), ir.Constant(wide, [16] * LANES)), a.type
    )


high_product = _of_two(_high_half)


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind = signature.args[0]
    data = context.make_array(kind)(context, builder, values[0]).data
    return builder.gep(builder.bitcast(data, _Row(kind.dtype.bitwidth).llvm.as_pointer()), [values[1]])


def _load(_: Any, array: Any, row: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=2)

    return _Row(array.dtype.bitwidth)(array, types.int64), generate


def _store(_: Any, array: Any, row: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        row = _as_row(context, builder, values[2], value, _Row(array.dtype.bitwidth))
        builder.store(row, _address(context, builder, signature, values), align=2)

    return types.void(array, types.int64, value), generate


def _to_shorts(_: Any, words: Any) -> Any:
    return _SHORTS(_WORDS), lambda context, do, signature, values: do.bitcast(values[0], _SHORTS.llvm)


def _where(_: Any, test: Any) -> Any:
    def generate(context: Any, do: Any, signature: Any, values: Any) -> Any:
        return do.bitcast(do.icmp_signed("<", values[0], ir.Constant(_SHORTS.llvm, None)), ir.IntType(LANES))

    return types.uint64(_SHORTS), generate


def _first_lane(_: Any, lanes: Any) -> Any:
    return types.int64(types.uint64), lambda context, do, signature, values: do.cttz(
        values[0], ir.IntType(1)(1)
    )


# load(array, row) and store(array, row, value), for arrays whose rows are 16 × LANES bits long.
load, store, to_shorts = intrinsic(_load), intrinsic(_store), intrinsic(_to_shorts)
# The lanes where a comparison holds, as the bits of a number; and the lowest of those.
where, first_lane = intrinsic(_where), intrinsic(_first_lane)
