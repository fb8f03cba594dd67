"""The level tiles beneath a layout's shapes, laid without seams."""

from collections.abc import Sequence

import numpy as np

from bauform.layouts.board import Box
from bauform.shapes.paint import Color
from bauform.shapes.pose import Pose
from bauform.shapes.primitives import RECTANGLE
from bauform.shapes.shape import Shape, Tags


def rectangle(box: Box, ink: Color) -> Shape:
    return Shape(
        RECTANGLE,
        Pose(box.center.real, box.center.imag, 0, box.size.real / 2, box.size.imag / 2),
        (),
        ink,
        tags=Tags(part="ground"),
    )


def underlapped(grounds: Sequence[tuple[Box, Color]], paper: Color, reach: float) -> list[Shape]:
    """Each ground runs on beneath its neighbors to the right and below, so its visible edges stay exact."""
    if not grounds:
        return []
    lows, highs = np.array([box for box, _ in grounds], complex).T
    slack = 1e-3 * reach
    far = highs + reach * (1 + 1j)
    gaps = far[:, None] - lows
    reaches = (gaps.real > slack) & (gaps.imag > slack)
    gaps = highs - lows[:, None]
    beneath = reaches & (gaps.real > slack) & (gaps.imag > slack) & ~np.eye(len(grounds), dtype=bool)
    shapes, waiting, needed = [], np.ones(len(grounds), bool), np.array([ink != paper for _, ink in grounds])
    needed |= beneath[needed].any(axis=0)
    while waiting.any():
        ready = np.flatnonzero(waiting & ~beneath[waiting].any(axis=0))
        for at in ready if len(ready) else np.flatnonzero(waiting)[:1]:
            (low, high), ink = grounds[at]
            waiting[at], others = False, beneath[at]
            # Only where neighbors cover the whole side.
            heights = np.minimum(highs.imag, high.imag) - np.maximum(lows.imag, low.imag)
            widths = np.minimum(highs.real, high.real) - np.maximum(lows.real, low.real)
            right = heights[others & (heights > slack)].sum() > (high - low).imag - slack
            below = widths[others & (widths > slack)].sum() > (high - low).real - slack
            if needed[at]:
                shapes.append(rectangle(Box(low, high + reach * complex(right, below)), ink))
    return shapes
