"""A stroke of the pen, as points."""

from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np

from bauform.shapes.curves import Points, area, box_around
from bauform.shapes.paint import CLEAR, Color, Gradient, Stroke
from bauform.shapes.points import as_pairs, as_points

_OUTLINE_SAMPLES = 128


@dataclass(eq=False)
class PenStroke:
    points: Points
    style: Stroke
    fill: Color | Gradient = CLEAR
    origin: object = field(default=None, repr=False)
    """What it was read from."""

    @cached_property
    def length(self) -> float:
        return length_of(self.points)

    @cached_property
    def size(self) -> float:
        return size_of(self.points)


def length_of(points: Points) -> float:
    return float(np.abs(np.diff(points)).sum())


def size_of(points: Points) -> float:
    """The diagonal of the box around them."""
    low, high = box_around(points)
    return abs(high - low)


def evenly(points: Points, count: int) -> Points:
    run = np.append(0, np.cumsum(np.abs(np.diff(points))))
    return np.asarray(np.interp(np.linspace(0, run[-1], count), run, points), complex)


def simplified(points: Points, tolerance: float) -> Points:
    return as_points(cv2.approxPolyDP(as_pairs(points), tolerance, False)[:, 0])


def spine_of(outline: Points) -> tuple[Points, float] | None:
    """The line and the width of the pen that left this outline; None if it is too broad for a stroke."""
    loop = np.append(outline, outline[0])
    around, count = evenly(loop, 2 * _OUTLINE_SAMPLES + 1)[:-1], 2 * _OUTLINE_SAMPLES
    if (width := 2 * abs(area(around)) / max(length_of(loop), 1e-9)) > 0.12 * size_of(around):
        return None
    # From the right tip, the two banks run side by side.
    steps, tips = np.arange(_OUTLINE_SAMPLES + 1), np.arange(_OUTLINE_SAMPLES)[:, None]
    tip = int(np.abs(around[(tips + steps) % count] - around[(tips - steps) % count]).mean(axis=1).argmin())
    bank, other = around[(tip + steps) % count], around[(tip - steps) % count]
    # In a bend the outer bank is longer, so each point looks for its opposite nearby.
    near = (steps[:, None] + np.arange(-14, 15)).clip(0, _OUTLINE_SAMPLES)
    opposite = other[near[steps, np.abs(other[near] - bank[:, None]).argmin(axis=1)]]
    return ((bank + opposite) / 2, width) if np.abs(bank - opposite).mean() < 2 * width else None
