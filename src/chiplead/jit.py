"""Compiling with Numba, once: the machine code is kept on disk wherever there is a place for it."""

import hashlib
import os
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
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
    """A small part of a kernel, written out wherever it is called."""
    return cast(F, numba.njit(inline="always", error_model="numpy")(function))


@cache
def _cache_folder(package: Path) -> Path | None:
    # Numba notices a change only in a kernel's own file, so the folder is named for all that it may call.
    sources = (path.read_bytes() for path in sorted(package.glob("*.py")))
    kernels = b"".join(source for source in sources if b"chiplead.jit" in source)
    name = f"kernels-{hashlib.sha256(kernels).hexdigest()[:12]}"
    places = (os.environ.get("NUMBA_CACHE_DIR"), package / "__pycache__", user_cache_path("chiplead", False))
    for folder in [Path(place, name) for place in places if place]:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError:
            continue
        if os.access(folder, os.W_OK):
            return folder
    return None
