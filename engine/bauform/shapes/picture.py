"""A bitmap, ready to be fitted."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Picture:
    pixels: NDArray[np.uint8]
    """(rows, columns, 4): RGBA, not premultiplied."""
    width: int
    height: int
    reduction: int = 1
    """How many pixels of the original lie along one of `pixels`; large bitmaps are read smaller."""
