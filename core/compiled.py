"""How the inner loops are compiled."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

_PATHS = sorted(Path(__file__).parent.glob("induction/**/*.py"))
_SOURCES = b"".join(path.read_bytes() for path in [Path(__file__), *_PATHS])
_VERSION = hashlib.sha256(_SOURCES).hexdigest()[:8]


def kernel(function: Function) -> Function:
    """Compile on first use and keep the result on disk. Runs without the GIL."""
    # numba's cache misses a change in a helper from another file, so its name covers them all.
    function.__qualname__ += f"_{_VERSION}"
    compile_it = numba.njit(cache=True, nogil=True, error_model="numpy", no_cfunc_wrapper=True)
    return cast(Function, compile_it(function))


def helper(function: Function) -> Function:
    """Compiled when a kernel calls it, plain Python otherwise. It may not allocate arrays."""
    # Without reference counts, handing an array to a helper costs nothing.
    register = register_jitable(
        _nrt=False, error_model="numpy", no_cfunc_wrapper=True, forceinline=True
    )
    return cast(Function, register(function))
