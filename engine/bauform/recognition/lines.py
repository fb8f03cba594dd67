"""A sketch in the one form that every recogniser sees, whatever drew or saved it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bauform.shapes.curves import Points, box_around
from bauform.shapes.points import as_pairs
from bauform.sketch.pen import evenly, length_of, simplified, size_of

Lines = list[Points]
Numbers = NDArray[Any]
SIDE, TRAIL = 255, 256
_TOLERANCE, _MOST_LINES = 2, 128
_DOT, _SPECK = 0.004, 0.04


def normalized(strokes: Sequence[Points]) -> Lines:
    """Without dots and stray specks, simplified, and centered in a square of SIDE."""
    lines = _without_strays(strokes)
    shortest = sorted(range(len(lines)), key=lambda at: -length_of(lines[at]))[_MOST_LINES:]
    lines = [lines[at] for at in np.delete(np.arange(len(lines)), shortest)]
    low, high = box_around(np.concatenate(lines))
    scale = SIDE / (max((high - low).real, (high - low).imag) or 1)
    return [simplified((each - (low + high) / 2) * scale + SIDE * (0.5 + 0.5j), _TOLERANCE) for each in lines]


def _without_strays(strokes: Sequence[Points]) -> Lines:
    sizes = [size_of(each) for each in strokes]
    if not (largest := max(sizes)):
        return list(strokes)
    low, high = box_around(
        np.concatenate([each for each, size in zip(strokes, sizes, strict=True) if size > _SPECK * largest])
    )
    whole = abs(high - low)
    return [
        each
        for each, size in zip(strokes, sizes, strict=True)
        if size > min(_DOT * whole, largest / 2) and size_of(np.append(each, (low, high))) < 1.1 * whole
    ]


def trail_of(lines: Lines, count: int = TRAIL) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """`count` points along the pen's way, between 0 and 1, and for each step between them whether the pen was down."""
    run = np.cumsum([0, *(length_of(each) + 1e-9 for each in lines)])
    counts = 2 + np.diff(np.round(run / run[-1] * max(count - 2 * len(lines), 0))).astype(int)
    points = np.concatenate([evenly(line, own) for line, own in zip(lines, counts, strict=True)])
    is_down = np.diff(np.repeat(np.arange(len(lines)), counts)) == 0
    return as_pairs(points / SIDE), is_down.astype(np.float32)
