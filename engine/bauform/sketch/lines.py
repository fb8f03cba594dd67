"""What a stroke that encloses nothing becomes: a line, an arc, or else a smooth path."""

import cmath
import itertools
import math
from dataclasses import replace

import numpy as np

from bauform.shapes.curves import Points, left_open, lines
from bauform.shapes.paint import CLEAR, Stroke
from bauform.shapes.points import circle_through
from bauform.shapes.pose import Pose
from bauform.shapes.primitives import LINE
from bauform.shapes.recovery import as_drawn
from bauform.shapes.shape import Shape
from bauform.shapes.strokes import arc_along
from bauform.sketch.pen import evenly, length_of, simplified, size_of

_STRAIGHT, _ROUND, _SMOOTH = 0.022, 0.02, 0.012
"""How far a stroke may stray from each, as a share of its size."""
_CORNER = math.radians(55)


def line_or_arc(points: Points, style: Stroke) -> Shape | None:
    even, size = evenly(points, 48), size_of(points)
    center = complex(even.mean())
    heading = cmath.exp(0.5j * cmath.phase(((even - center) ** 2).sum()))
    along = (even - center) / heading
    if along.imag.std() < _STRAIGHT * size:
        middle, half = center + heading * (along.real.max() + along.real.min()) / 2, float(np.ptp(along.real)) / 2
        pose = Pose(middle.real, middle.imag, cmath.phase(heading), half, half)
        return Shape(LINE, pose, (), CLEAR, stroke=style._replace(open=True))
    pivot, radius = circle_through(even)
    angles = np.unwrap(np.angle(even - pivot))
    sweep = float(np.ptp(angles))
    is_steady = sweep > 0.9 * np.abs(np.diff(angles)).sum()
    if (
        np.abs(even - pivot).std() > _ROUND * size
        or sweep > 5.8
        or not is_steady
        or style.width > radius
        or style.dashes
    ):
        return None
    return arc_along(pivot, radius, float(angles.min()), sweep, style)


def smoothed(points: Points, style: Stroke) -> Shape:
    """Few curves, with the stroke's corners kept."""
    size = size_of(points)
    even = evenly(points, min(max(round(60 * length_of(points) / size), 16), 1500))
    rough = simplified(even, 0.02 * size)
    sharp = rough[1:-1][np.abs(np.angle(np.diff(rough)[1:] * np.diff(rough)[:-1].conj())) > _CORNER]
    # A tight curve also turns much between far points; a corner does so between near ones too.
    marks = [at for at in np.abs(even - sharp[:, None]).argmin(axis=1).tolist() if _turn_at(even, at) > 0.7 * _CORNER]
    cuts = sorted({0, *marks, len(even) - 1})
    rows = [_curves(even[a : b + 1], _SMOOTH * size) for a, b in itertools.pairwise(cuts)]
    return replace(as_drawn([left_open(np.vstack(rows), even[-1])]), paint=CLEAR, stroke=style._replace(open=True))


def _turn_at(points: Points, at: int) -> float:
    return abs(
        cmath.phase(
            (points[min(at + 3, len(points) - 1)] - points[at]) * (points[at] - points[max(at - 3, 0)]).conjugate()
        )
    )


def _curves(points: Points, tolerance: float, leaving: complex = 0, arriving: complex = 0) -> Points:
    """Cubic segments by least squares, split at the worst point. A heading of 0 is still free."""
    start, end = points[0], points[-1]
    chord = np.linspace(start, end, len(points))
    if len(points) < 4 or (not (leaving or arriving) and np.abs(points - chord).max() < 1.5 * tolerance):
        return lines(start, end)
    # Each handle moves along its heading, or freely if it has none.
    moves = [
        (at, way) for at, heading in enumerate((leaving, -arriving)) for way in ([heading] if heading else [1, 1j])
    ]
    t = np.linspace(0, 1, len(points))
    for _ in range(4):
        weights = np.array([3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t)])
        resting = start + (end - start) * t**2 * (3 - 2 * t)
        basis = np.array([weights[at] * way + 0j for at, way in moves])
        amounts = np.linalg.lstsq(basis.view(float).T, (points - resting).view(float))[0]
        fitted = resting + amounts @ basis
        speeds = np.gradient(fitted) / np.maximum(np.gradient(t), 1e-6)
        t = np.sort((t + ((points - fitted) * speeds.conj()).real / (np.abs(speeds) ** 2 + 1e-12)).clip(0, 1))
    handles = [
        sum(amount * way for amount, (own, way) in zip(amounts, moves, strict=True) if own == at) for at in (0, 1)
    ]
    misses = np.abs(fitted - points)
    if misses.max() < tolerance and max(map(abs, handles)) < length_of(points):
        return np.array([[start, start + handles[0], end + handles[1]]])
    worst = min(max(int(misses.argmax()), 2), len(points) - 2)
    heading = cmath.exp(1j * cmath.phase(points[min(worst + 2, len(points) - 1)] - points[worst - 2]))
    return np.vstack(
        (
            _curves(points[: worst + 1], tolerance, leaving, heading),
            _curves(points[worst:], tolerance, heading, arriving),
        )
    )
