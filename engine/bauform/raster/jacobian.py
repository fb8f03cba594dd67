"""How coverage changes with a shape's numbers. It does so only in pixels that the outline crosses."""

import numpy as np

from bauform.raster.jit import Bounds, Floats, Indices, kernel
from bauform.raster.outline import Template, controls, edges_of
from bauform.shapes.curves import Points

_NUDGE = 1e-6


@kernel
def edge_fluxes(template: Template, vector: Floats, directions: Floats, steps: Indices, edges: Points) -> Floats:
    """(edges, start and end, directions): the outward speed of each end, times the edge's length."""
    placed = controls(template, vector)
    fluxes = np.empty((len(edges), 2, len(directions)))
    moved = np.empty(len(vector))
    for direction in range(len(directions)):
        for k in range(len(vector)):
            moved[k] = vector[k] + _NUDGE * directions[direction, k]
        velocity = controls(template, moved)
        for segment in range(len(placed)):
            for k in range(3):
                velocity[segment, k] = (velocity[segment, k] - placed[segment, k]) * (1 / _NUDGE)
        speeds = edges_of(velocity, template.successor, steps)
        for edge in range(len(edges)):
            run = edges[edge, 1] - edges[edge, 0]
            for end in range(2):
                speed = speeds[edge, end]
                fluxes[edge, end, direction] = speed.real * run.imag - speed.imag * run.real
    return fluxes


@kernel
def boundary_jacobian(fluxes: Floats, box: Bounds, cells: Indices, spans: Floats) -> tuple[Indices, Floats]:
    """The boundary pixels as (column, row) in `box`, and for each its coverage's derivatives."""
    row_of = np.zeros((box[3] - box[1], box[2] - box[0]), np.int32)
    pixels, rows = np.empty((len(cells), 2), np.int64), np.zeros((len(cells), fluxes.shape[2]))
    count = 0
    for piece in range(len(cells)):
        edge, x, y = cells[piece, 0], cells[piece, 1], cells[piece, 2]
        if x < 0:
            continue
        if row_of[y, x] == 0:
            pixels[count, 0], pixels[count, 1] = x, y
            count += 1
            row_of[y, x] = count
        row = row_of[y, x] - 1
        length, middle = spans[piece, 1] - spans[piece, 0], (spans[piece, 0] + spans[piece, 1]) / 2
        from_start, from_end = length * (1 - middle), length * middle
        for direction in range(fluxes.shape[2]):
            rows[row, direction] += from_start * fluxes[edge, 0, direction] + from_end * fluxes[edge, 1, direction]
    return pixels[:count], rows[:count]
