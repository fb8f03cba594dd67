"""Where a figure lies and how large it looks, in a way that compares across kinds."""

import cmath
import math
from typing import NamedTuple

from bauform.shapes.curves import Outline, area, as_loop, box_around, flatten
from bauform.shapes.matching import summarize


class Extent(NamedTuple):
    center: complex
    size: float
    """The root mean square distance of its area from the center: a thin line and a dot both have a fair one."""
    area: float
    heading: float = 0.0
    """The direction in which it is longest."""


def extent_of(outline: Outline, is_open: bool = False) -> Extent:
    loop = as_loop([flatten(contour, 8) for contour in outline])
    low, high = box_around(loop)
    if is_open or area(loop) <= 1e-6 * abs(high - low) ** 2:
        return Extent((low + high) / 2, max(abs(high - low) / 3.5, 1e-6), 0.0)
    summary = summarize([loop])
    size = math.sqrt(2) * math.hypot(abs(summary.size[0]), abs(summary.stretch[0]))
    return Extent(summary.center.item(0), size, area(loop), cmath.phase(summary.stretch[0]) / 2)
