"""From a vector of numbers to a polygon.

A shape's vector holds its pose (6 numbers), its kind's parameters (2) and, if it has points of its
own, their coordinates. Its template holds the kind's outline sampled over the parameters.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from bauform.raster.jit import Floats, Indices, kernel
from bauform.shapes.curves import Points
from bauform.shapes.kind import Kind, Parameter
from bauform.shapes.shape import Shape

X, Y, ANGLE, SCALE_X, SCALE_Y, SHEAR, VALUES, POINTS = 0, 1, 2, 3, 4, 5, 6, 8
_UNUSED = Parameter("", 0.0, 1.0, ())
_MOST_STEPS = 64


class Template(NamedTuple):
    table: Points  # (samples, samples, segments, 3)
    anchors: Points  # (segments, 3), or empty unless the kind keeps its corners
    successor: Indices  # the segment that follows each
    limits: Floats  # (2 parameters, low and high)


def _successors(lengths: tuple[int, ...]) -> Indices:
    starts = np.cumsum((0, *lengths))
    return np.concatenate([at + np.roll(np.arange(n), -1) for at, n in zip(starts, lengths, strict=False)])


@cache
def kind_template(kind: Kind) -> Template:
    used = len(kind.parameters)
    first, second = (*kind.parameters, _UNUSED, _UNUSED)[:2]
    grid = [np.linspace(each.low, each.high, each.samples) for each in (first, second)]
    table = np.array([[np.vstack(kind.outline(*(p, q)[:used])) for q in grid[1]] for p in grid[0]])
    anchors = np.vstack(kind.outline(*[0.0] * used)) if kind.keeps_corners else np.empty((0, 3), complex)
    lengths = tuple(map(len, kind.outline(*kind.start_values()[0])))
    limits = np.array([[first.low, first.high], [second.low, second.high]])
    return Template(table, anchors, _successors(lengths), limits)


@cache
def _points_template(lengths: tuple[int, ...]) -> Template:
    table = np.zeros((2, 2, sum(lengths), 3), complex)
    return Template(table, np.empty((0, 3), complex), _successors(lengths), np.array([[-9.0, 9.0]] * 2))


def template_of(shape: Shape) -> Template:
    if shape.points is None:
        return kind_template(shape.kind)
    return _points_template(tuple(map(len, shape.points)))


def vector_of(shape: Shape) -> Floats:
    vector = np.array((*shape.pose, *shape.values, 0.0, 0.0)[:POINTS])
    if shape.points is None:
        return vector
    return np.concatenate((vector, np.vstack(shape.points).ravel().view(float)))


@kernel
def _cell(template: Template, vector: Floats, axis: int) -> tuple[int, float]:
    low, high, last = template.limits[axis, 0], template.limits[axis, 1], template.table.shape[axis] - 1
    at = (vector[VALUES + axis] - low) / (high - low) * last
    index = min(max(int(at), 0), last - 1)
    return index, at - index


@kernel
def controls(template: Template, vector: Floats) -> Points:
    """Nodes and handles in place: (segments, 3)."""
    table = template.table
    i, s = _cell(template, vector, 0)
    j, t = _cell(template, vector, 1)
    scale_x, scale_y = vector[SCALE_X], vector[SCALE_Y]
    shorter = min(scale_x, scale_y)
    heading = complex(math.cos(vector[ANGLE]), math.sin(vector[ANGLE]))
    placed = np.empty((table.shape[2], 3), np.complex128)
    for segment in range(table.shape[2]):
        for k in range(3):
            if len(vector) > POINTS:
                at = POINTS + 6 * segment + 2 * k
                x, y = vector[at], vector[at + 1]
            else:
                near = table[i, j, segment, k] * (1 - t) + table[i, j + 1, segment, k] * t
                far = table[i + 1, j, segment, k] * (1 - t) + table[i + 1, j + 1, segment, k] * t
                x, y = near.real * (1 - s) + far.real * s, near.imag * (1 - s) + far.imag * s
            if len(template.anchors):
                anchor = template.anchors[segment, k]
                x = anchor.real + (x - anchor.real) * shorter / scale_x
                y = anchor.imag + (y - anchor.imag) * shorter / scale_y
            upright = complex((x + vector[SHEAR] * y) * scale_x, y * scale_y)
            placed[segment, k] = complex(vector[X], vector[Y]) + heading * upright
    return placed


@kernel
def steps_for(placed: Points, successor: Indices, tolerance: float, least: int) -> Indices:
    """How many edges each segment needs to stay within `tolerance` of its curve."""
    steps = np.empty(len(placed), np.int64)
    for segment in range(len(placed)):
        a, b, c = placed[segment, 0], placed[segment, 1], placed[segment, 2]
        first, second = a - 2 * b + c, b - 2 * c + placed[successor[segment], 0]
        bend = math.sqrt(max(first.real**2 + first.imag**2, second.real**2 + second.imag**2))
        steps[segment] = max(int(min(math.sqrt(0.75 * bend / tolerance), _MOST_STEPS)) + 1, least)
    return steps


@kernel
def edges_of(placed: Points, successor: Indices, steps: Indices) -> Points:
    """The flattened outline: (edges, start and end). Linear in `placed`, so it maps velocities too."""
    edges = np.empty((steps.sum(), 2), np.complex128)
    edge = 0
    for segment in range(len(placed)):
        a, b, c = placed[segment, 0], placed[segment, 1], placed[segment, 2]
        d = placed[successor[segment], 0]
        linear, square, cube = 3 * (b - a), 3 * (a - 2 * b + c), d - a + 3 * (b - c)
        point = a
        for step in range(1, steps[segment] + 1):
            t = step / steps[segment]
            edges[edge, 0] = point
            point = d if step == steps[segment] else a + t * (linear + t * (square + t * cube))
            edges[edge, 1] = point
            edge += 1
    return edges
