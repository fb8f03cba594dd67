"""Loose points and boxes. A box is two corners, and `boxes` has one in each row."""

import math

import numpy as np
from numpy.typing import NDArray

from bauform.shapes.curves import Points


def as_pairs(points: Points) -> NDArray[np.float32]:
    """As OpenCV takes them."""
    return points.astype(np.complex64).view(np.float32).reshape(-1, 2)


def as_pixels(points: Points, farthest: float = 1e6) -> NDArray[np.int32]:
    """As OpenCV draws them."""
    return np.ascontiguousarray(points, complex).view(float).reshape(-1, 2).clip(-farthest, farthest).astype(np.int32)


def as_points(pairs: NDArray[np.generic]) -> Points:
    """From x and y along the last axis."""
    return np.ascontiguousarray(pairs, float).view(complex)[..., 0]


def boxes_meet(boxes: Points, margins: NDArray[np.float64] | float = 0.0) -> NDArray[np.bool_]:
    """For each two, whether they overlap once each has grown by its margin."""
    reach = margins * (1 + 1j)
    low, high = (boxes[:, 0] - reach)[:, None], boxes[:, 1] + reach
    reaches = (low.real < high.real) & (low.imag < high.imag)
    return np.asarray(reaches & reaches.T)


def gaps_between(low: NDArray[np.number], high: NDArray[np.number]) -> NDArray[np.float64]:
    """The distance between each two boxes, given their corners as pairs."""
    return np.linalg.norm(np.maximum(low[:, None] - high, low - high[:, None]).clip(0), axis=2)


def circle_through(points: Points) -> tuple[complex, float]:
    """The center and the radius of the one whose equation they come closest to satisfying."""
    middle = points.mean()
    z = points - middle
    squares = z.real**2 + z.imag**2
    spread, skew, lean = squares.sum(), (z * z).sum(), (z * squares).sum()
    center = (spread * lean - skew * lean.conjugate()) / (spread**2 - abs(skew) ** 2 + 1e-9)
    return complex(middle + center), math.sqrt(spread / len(z) + abs(center) ** 2)
