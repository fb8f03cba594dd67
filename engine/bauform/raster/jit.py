"""How every kernel is compiled."""

import importlib
import sys
from collections.abc import Callable
from typing import TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Plane = NDArray[np.float32]  # (height, width), or several as (planes, height, width)
Indices = NDArray[np.int64]
Bounds = tuple[int, int, int, int]  # left, top, right, bottom; the last two exclusive

_Function = TypeVar("_Function", bound=Callable[..., object])

# numba loads SciPy's BLAS just to see whether it is there. That takes a fifth of a second, and no kernel needs it.
if (_BLAS := "scipy.linalg.cython_blas") not in sys.modules:
    sys.modules[_BLAS] = None  # type: ignore[assignment]
    try:
        importlib.import_module("numba.np.arraymath")
    finally:
        del sys.modules[_BLAS]


def kernel(function: _Function) -> _Function:
    # Reordering sums lets row loops use SIMD. Infinities must survive: they mark a refused step.
    fast = {"reassoc", "contract", "arcp", "nsz"}
    # A callee that is not inlined is linked to whichever copy was loaded first, and copies round differently.
    compiler = numba.njit(cache=True, nogil=True, fastmath=fast, error_model="numpy", forceinline=True)
    return cast(_Function, compiler(function))
