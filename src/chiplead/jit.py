"""Compiling with Numba, once: the machine code is kept on disk wherever there is a place for it."""

import hashlib
import os
import re
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.extending import intrinsic
from platformdirs import user_cache_path

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile at the first call. A kernel may call those of its own package, and takes the rules as data."""
    compiled = numba.njit(nogil=True, error_model="numpy", fastmath={"contract"})(function)
    package = Path(sys.modules[function.__module__].__file__ or "").parent
    if hasattr(compiled, "enable_caching") and (folder := _cache_folder(package)):
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            compiled.enable_caching()
        finally:
            numba.config.CACHE_DIR = usual
    return cast(F, compiled)


def step(function: F) -> F:
    """A small part of a kernel, written out wherever it is called. It may not make arrays."""
    # Without reference counting, which would cost more than most steps do.
    return cast(
        F, numba.njit(forceinline=True, _nrt=False, error_model="numpy", fastmath={"contract"})(function)
    )


def row_operation(width: int, formula: Callable[..., Any]) -> Any:
    """Arithmetic on rows of so many floats at a stroke. Left alone, the compiler vectorises only by luck.

    A kernel calls it with three arrays, each followed by a row's number, and then a number. The first row is
    set to `formula(builder, first, second, third, number)`, which is written in LLVM's instructions.
    """
    row, int64 = ir.VectorType(ir.DoubleType(), width), numba.types.int64

    def declare(_: Any, into: Any, at: Any, a: Any, a_at: Any, b: Any, b_at: Any, number: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
            pointers = []
            for kind, array, place in zip((into, a, b), arguments[:6:2], arguments[1::2], strict=True):
                data = context.make_array(kind)(context, builder, array).data
                pointers.append(builder.gep(builder.bitcast(data, row.as_pointer()), [place]))
            first = builder.insert_element(ir.Constant(row, None), arguments[6], ir.IntType(32)(0))
            spread = builder.shuffle_vector(
                first, first, ir.Constant(ir.VectorType(ir.IntType(32), width), None)
            )
            values = [builder.load(pointer, align=8) for pointer in pointers]
            builder.store(formula(builder, *values, spread), pointers[0], align=8)

        return numba.types.void(into, int64, a, int64, b, int64, numba.types.float64), generate

    return intrinsic(declare)


@cache
def _cache_folder(package: Path) -> Path | None:
    # Numba notices a change only in a kernel's own file, so the folder is named for all that it may call.
    sources = (path.read_bytes() for path in sorted(package.glob("*.py")))
    kernels = b"".join(source for source in sources if re.search(rb"chiplead\.jit|llvmlite", source))
    name = f"kernels-{hashlib.sha256(kernels + Path(__file__).read_bytes()).hexdigest()[:12]}"
    places = (os.environ.get("NUMBA_CACHE_DIR"), package / "__pycache__", user_cache_path("chiplead", False))
    for folder in [Path(place, name) for place in places if place]:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError:
            continue
        if os.access(folder, os.W_OK):
            return folder
    return None
