"""A rough gain for many outlines, at the cost of their height instead of their area."""

import math

import numpy as np

from bauform.raster.jit import Bounds, Floats, Indices, Plane, kernel
from bauform.raster.outline import Template, controls, edges_of, steps_for
from bauform.shapes.curves import Points

_ROUGH_FLATNESS = 0.2


@kernel
def running_sums(gain: Plane) -> Plane:
    """For each row, the sum of everything left of each pixel border."""
    sums = np.zeros((gain.shape[0], gain.shape[1] + 1), np.float32)
    for y in range(gain.shape[0]):
        total = np.float32(0)
        for x in range(gain.shape[1]):
            total += gain[y, x]
            sums[y, x + 1] = total
    return sums


@kernel
def _left_of(sums: Plane, window: Bounds, start: complex, end: complex) -> float:
    """The gain left of an edge, sampled at the rows' centers; negative for an edge that rises."""
    first = max(math.ceil(min(start.imag, end.imag) - 0.5), window[1])
    last = min(math.ceil(max(start.imag, end.imag) - 0.5), window[3])
    total, slant = 0.0, (end.real - start.real) / (end.imag - start.imag)
    for y in range(first, last):
        x = min(max(start.real + (y + 0.5 - start.imag) * slant - window[0], 0.0), sums.shape[1] - 1.001)
        column, row = int(x), y - window[1]
        total += sums[row, column] + (x - column) * (sums[row, column + 1] - sums[row, column])
    return total if end.imag > start.imag else -total


@kernel
def estimate_polygons(sums: Plane, window: Bounds, points: Points, counts: Indices) -> tuple[Floats, Floats]:
    """The gain and the area of polygons whose points follow one another in `points`."""
    gains, areas = np.zeros(len(counts)), np.zeros(len(counts))
    first = 0
    for polygon in range(len(counts)):
        start = points[first + counts[polygon] - 1]
        for at in range(first, first + counts[polygon]):
            gains[polygon] += _left_of(sums, window, start, points[at])
            areas[polygon] += (start.real * points[at].imag - start.imag * points[at].real) / 2
            start = points[at]
        first += counts[polygon]
    return gains, areas


@kernel
def estimate_shape(sums: Plane, window: Bounds, template: Template, vector: Floats) -> float:
    placed = controls(template, vector)
    least = np.int64(1)
    edges = edges_of(placed, template.successor, steps_for(placed, template.successor, _ROUGH_FLATNESS, int(least)))
    total = 0.0
    for edge in range(len(edges)):
        total += _left_of(sums, window, edges[edge, 0], edges[edge, 1])
    return total
