"""Levenberg-Marquardt descent of one shape in its context, with the ink solved at every step."""

import math

import numpy as np

from bauform.raster.compositing import LIGHT, MISS, UNDER, sums_over
from bauform.raster.coverage import FLATNESS, cut, extent, fill, pixel_box
from bauform.raster.ink import HIDES, best_ink
from bauform.raster.jacobian import boundary_jacobian, edge_fluxes
from bauform.raster.jit import Bounds, Floats, Indices, Plane, kernel
from bauform.raster.outline import POINTS, SCALE_X, SCALE_Y, SHEAR, VALUES, Template, controls, edges_of, steps_for
from bauform.shapes.curves import Points

_LEAST_SCALE = 0.15
_MOST_SHEAR = 3.0
_MOST_OVERSHOOT = 30.0
_MOST_TANGLE = 0.3
_BENDABLE_STEPS = 4
_LEAST_DAMPING = 1e-3
_MOST_STRIDE = 16.0


@kernel
def _normal_equations(
    context: Plane, corner: tuple[int, int], coverage: Plane, ink: Floats, pixels: Indices, rows: Floats, stride: float
) -> tuple[Floats, Floats, Floats]:
    """The curvature (lower triangle), the slope, and each direction's reach for damping.

    A pixel that wants all of the ink or none says which way the edge should go but not how far, so
    its curvature is divided by `stride`. That lets a misplaced edge travel while the others hold.
    """
    size = rows.shape[1]
    curvature, slope, reach = np.zeros((size, size)), np.zeros(size), np.zeros(size)
    contrast, gentle = 0.0, 1 / math.sqrt(stride)
    for pixel in range(len(pixels)):
        x, y = pixels[pixel, 0] + corner[0], pixels[pixel, 1] + corner[1]
        weight = pull = 0.0
        for channel in range(4):
            change = context[LIGHT, y, x] * (ink[channel] - ink[HIDES] * context[UNDER + channel, y, x])
            weight += change * change
            pull += change * context[MISS + channel, y, x]
        contrast += weight
        curve = weight * (gentle if 0.06 * weight < pull < 0.94 * weight else 1 / stride)
        pull -= weight * coverage[pixels[pixel, 1], pixels[pixel, 0]]
        for i in range(size):
            value = rows[pixel, i]
            if value != 0:
                reach[i] += value * value
                if weight > 1e-9:
                    slope[i] += pull * value
                    for j in range(i + 1):
                        curvature[i, j] += curve * value * rows[pixel, j]
    for i in range(size):
        reach[i] = (reach[i] + 1e-3) * (contrast / max(len(pixels), 1) + 1e-6) / stride
    return curvature, slope, reach


@kernel
def _solve(lower: Floats, slope: Floats, reach: Floats, damping: float) -> Floats:
    """Cholesky, in place. Numba's own solvers need SciPy, which would double the start-up time."""
    size = len(slope)
    step = np.empty(size)
    for i in range(size):
        lower[i, i] += damping * reach[i]
        for j in range(i + 1):
            value = lower[i, j]
            for k in range(j):
                value -= lower[i, k] * lower[j, k]
            lower[i, j] = math.sqrt(max(value, 1e-18)) if i == j else value / lower[j, j]
        value = slope[i]
        for k in range(i):
            value -= lower[i, k] * step[k]
        step[i] = value / lower[i, i]
    for i in range(size - 1, -1, -1):
        for k in range(i + 1, size):
            step[i] -= lower[k, i] * step[k]
        step[i] /= lower[i, i]
    return step


@kernel
def _stepped(template: Template, vector: Floats, directions: Floats, step: Floats) -> Floats:
    moved = vector.copy()
    for direction in range(len(step)):
        for k in range(len(vector)):
            moved[k] += step[direction] * directions[direction, k]
    for axis in range(2):
        moved[VALUES + axis] = min(max(moved[VALUES + axis], template.limits[axis, 0]), template.limits[axis, 1])
    return moved


@kernel
def _overshoot(edges: Points, fence: Floats) -> float:
    left, top, right, bottom = extent(edges)
    return float(max(fence[0] - left, fence[1] - top, right - fence[2], bottom - fence[3], 0.0))


@kernel
def descend(
    template: Template,
    start: Floats,
    directions: Floats,
    context: Plane,
    window: Bounds,
    fence: Floats,
    choices: Floats,
    translucent: bool,
    trials: int,
    enough: float,
) -> tuple[float, Floats, Floats]:
    """Moves `start` along `directions` for at most `trials` steps, or until one gains under `enough`.

    The outline may not leave `fence`. Returns the shape's gain, its vector and its ink; the gain is
    minus infinity if it began outside and did not come in.
    """
    best, vector, ink = -math.inf, start, np.zeros(5)
    coverage, corner = np.zeros((0, 0), np.float32), (0, 0)
    pixels, rows = np.zeros((0, 2), np.int64), np.zeros((0, len(directions)))
    least_steps = _BENDABLE_STEPS if len(start) > POINTS else 1
    damping, stride, promised, tangled = _LEAST_DAMPING, 1.0, math.inf, math.inf
    trial, outside = start, _MOST_OVERSHOOT
    for count in range(trials + 1):
        placed = controls(template, trial)
        steps = steps_for(placed, template.successor, FLATNESS, least_steps)
        edges = edges_of(placed, template.successor, steps)
        gained = -math.inf
        overshoot = _overshoot(edges, fence)
        if (
            overshoot <= outside
            and min(trial[SCALE_X], trial[SCALE_Y]) > _LEAST_SCALE
            and abs(trial[SHEAR]) < _MOST_SHEAR
        ):
            box = pixel_box(edges, window)
            cells, spans = cut(edges, box)
            covered, tangle = fill(edges, box, cells, spans)
            gain, solved = best_ink(sums_over(context, window, covered, box), choices, translucent)
            if gain > best and tangle <= tangled + _MOST_TANGLE:
                gained, best, vector, ink, tangled = gain - best, gain, trial, solved, min(tangle, tangled)
                outside = overshoot
                if count == trials or (gained < enough and promised < 4 * enough):
                    break
                coverage, corner = covered, (box[0] - window[0], box[1] - window[1])
                fluxes = edge_fluxes(template, vector, directions, steps, edges)
                pixels, rows = boundary_jacobian(fluxes, box, cells, spans)
        if best == -math.inf or count == trials:
            break
        if gained < 0:
            if stride > 1:
                stride = max(stride / 4, 1.0)
            else:
                damping = max(damping * 8, 0.1)
        else:
            damping = max(damping / 4, _LEAST_DAMPING)
            if gained > 1.2 * promised:
                stride = min(stride * 2.5, _MOST_STRIDE)
            elif gained < 0.5 * promised:
                stride = max(stride / 2, 1.0)
        curvature, slope, reach = _normal_equations(context, corner, coverage, ink, pixels, rows, stride)
        step = _solve(curvature, slope, reach, damping)
        promised = 0.0
        for k in range(len(step)):
            promised += step[k] * slope[k]
        if not promised > enough / 2:
            break
        trial = _stepped(template, vector, directions, step)
    return best if outside == 0 else -math.inf, vector, ink
