"""Exact-area coverage: cut the outline at the pixel grid, then sum signed areas along each row."""

import math

import numpy as np

from bauform.raster.jit import Bounds, Floats, Indices, Plane, kernel
from bauform.raster.outline import Template, controls, edges_of, steps_for
from bauform.shapes.curves import Points

FLATNESS = 0.02
"""How far, in pixels, an edge may lie from the curve that it stands for."""


@kernel
def extent(edges: Points) -> tuple[float, float, float, float]:
    left, top, right, bottom = math.inf, math.inf, -math.inf, -math.inf
    for edge in range(len(edges)):
        point = edges[edge, 0]
        left, right = min(left, point.real), max(right, point.real)
        top, bottom = min(top, point.imag), max(bottom, point.imag)
    return left, top, right, bottom


@kernel
def pixel_box(edges: Points, window: Bounds) -> Bounds:
    """The pixels of `window` that the outline may touch."""
    left, top, right, bottom = extent(edges)
    x0 = min(max(math.floor(left), window[0]), window[2])
    y0 = min(max(math.floor(top), window[1]), window[3])
    x1 = max(min(math.floor(right) + 1, window[2]), x0)
    y1 = max(min(math.floor(bottom) + 1, window[3]), y0)
    return x0, y0, x1, y1


@kernel
def cut(edges: Points, box: Bounds) -> tuple[Indices, Floats]:
    """Pieces of the edges that each lie in one pixel of the rows of `box`.

    Returns (edge, column, row), counted from the box's corner, and the range of the edge's parameter.
    Column -1 stands for everything left of the box; what lies right of it covers nothing.
    """
    width, height = box[2] - box[0], box[3] - box[1]
    most = 0
    for edge in range(len(edges)):
        run = edges[edge, 1] - edges[edge, 0]
        most += int(min(abs(run.real), width) + min(abs(run.imag), height)) + 6
    cells, spans = np.empty((most, 3), np.int64), np.empty((most, 2))
    count = 0
    for edge in range(len(edges)):
        start, run = edges[edge, 0] - complex(box[0], box[1]), edges[edge, 1] - edges[edge, 0]
        # Everything beyond a side of the box is one cell, so far-flung edges cost nothing extra.
        x = min(max(math.floor(start.real), -1), width)
        y = min(max(math.floor(start.imag), -1), height)
        step_x, step_y = (1 if run.real > 0 else -1), (1 if run.imag > 0 else -1)
        per_x, per_y = 1 / run.real if run.real else 0.0, 1 / run.imag if run.imag else 0.0
        t = 0.0
        while t < 1:
            line_x, line_y = x + (step_x > 0), y + (step_y > 0)
            to_x = (line_x - start.real) * per_x if per_x and 0 <= line_x <= width else 2.0
            to_y = (line_y - start.imag) * per_y if per_y and 0 <= line_y <= height else 2.0
            reached = min(to_x, to_y, 1.0)
            if reached > t and 0 <= y < height and x < width:
                cells[count, 0], cells[count, 1], cells[count, 2] = edge, x, y
                spans[count, 0], spans[count, 1] = t, reached
                count += 1
            t = reached
            if to_x < to_y:
                x += step_x
            else:
                y += step_y
    return cells[:count], spans[:count]


@kernel
def fill(edges: Points, box: Bounds, cells: Indices, spans: Floats) -> tuple[Plane, float]:
    """Coverage over `box`, and the area that is wound backward or twice: a tangled outline has some."""
    width, height = box[2] - box[0], box[3] - box[1]
    coverage = np.zeros((height, width), np.float32)
    for piece in range(len(cells)):
        edge, x, y = cells[piece, 0], cells[piece, 1], cells[piece, 2]
        run = edges[edge, 1] - edges[edge, 0]
        rise = -run.imag * (spans[piece, 1] - spans[piece, 0])
        spill = 1.0
        if x >= 0:
            spill = edges[edge, 0].real + run.real * (spans[piece, 0] + spans[piece, 1]) / 2 - box[0] - x
            coverage[y, x] += rise * (1 - spill)
        if x + 1 < width:
            coverage[y, x + 1] += rise * spill
    tangle = np.float32(0)
    for y in range(height):
        row = coverage[y]
        winding = np.float32(0)
        for x in range(width):
            winding += row[x]
            row[x] = winding
        for x in range(width):
            covered = min(abs(row[x]), np.float32(1))
            tangle += abs(row[x] - covered)
            row[x] = covered if covered > np.float32(1e-5) else np.float32(0)
    return coverage, float(tangle)


@kernel
def rasterize(template: Template, vector: Floats, window: Bounds) -> tuple[Bounds, Plane]:
    """A shape's box within `window`, and its coverage there."""
    placed = controls(template, vector)
    least = np.int64(1)
    edges = edges_of(placed, template.successor, steps_for(placed, template.successor, FLATNESS, int(least)))
    box = pixel_box(edges, window)
    cells, spans = cut(edges, box)
    return box, fill(edges, box, cells, spans)[0]
