"""Colors as the eye compares them, in Björn Ottosson's OKLab, and the choice of one palette color for each ink."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from bauform.shapes.paint import CLEAR, Color, Gradient, Hole, Paint

Lab = NDArray[np.float64]
"""Lightness, two axes of hue, and opacity, along the last axis."""

_TO_CONES = np.array(
    [
        [0.4122214708, 0.5363325363, 0.0514459929],
        [0.2119034982, 0.6806995451, 0.1073969566],
        [0.0883024619, 0.2817188376, 0.6299787005],
    ]
)
_TO_LAB = np.array(
    [
        [0.2104542553, 0.7936177850, -0.0040720468],
        [1.9779984951, -2.4285922050, 0.4505937099],
        [0.0259040371, 0.7827717662, -0.8086757660],
    ]
)
_FROM_CONES, _FROM_LAB = np.linalg.inv(_TO_CONES), np.linalg.inv(_TO_LAB)


def to_lab(colors: Sequence[Color] | NDArray[np.float32]) -> Lab:
    lab = np.array(colors, dtype=float).reshape(-1, 4)
    rgb = lab[:, :3]
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    lab[:, :3] = np.cbrt(linear @ _TO_CONES.T) @ _TO_LAB.T
    return lab


def from_lab(lab: Lab) -> list[Color]:
    linear = ((lab[:, :3] @ _FROM_LAB.T) ** 3 @ _FROM_CONES.T).clip(0, 1)
    rgb = np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)
    return [Color(*each) for each in np.column_stack((np.round(rgb * 255) / 255, lab[:, 3].clip(0, 1))).tolist()]


def distances(a: Lab, b: Lab) -> NDArray[np.float64]:
    """From each of `a` to each of `b`."""
    return np.linalg.norm(a[:, None] - b, axis=2)


def flat_color(paint: Paint | None) -> Color:
    """The one color that stands for a paint."""
    if isinstance(paint, Gradient):
        return from_lab(to_lab([color for _, color in paint.stops]).mean(axis=0, keepdims=True))[0]
    return CLEAR if paint is None or isinstance(paint, Hole) else paint


def choose_apart(costs: NDArray[np.float64], order: Sequence[int], clashes: NDArray[np.float64]) -> NDArray[np.intp]:
    """For each ink, in `order`, its cheapest palette color, where `clashes` prices sharing one with an earlier ink."""
    chosen = np.full(len(costs), -1)
    for at in order:
        done = chosen >= 0
        chosen[at] = (costs[at] + np.bincount(chosen[done], clashes[at, done], costs.shape[1])).argmin()
    return chosen
