"""Finds the pose and parameters of a kind from an outline alone."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from bauform.shapes.curves import Outline, Points, area, as_loop, bounds, box_around, flatten, nearest_on
from bauform.shapes.kind import Kind
from bauform.shapes.matching import matcher_for
from bauform.shapes.pose import Affine, Pose
from bauform.shapes.primitives import CUSTOM, kinds_named
from bauform.shapes.shape import Shape

_EXACT = 0.003
"""An outline that lies within this share of its size from a primitive is that primitive."""
_SAME_NODES = 2e-4
_STEPS, _MOST_TRIES = 14, 2


def recover(outline: Outline, kinds: Sequence[Kind]) -> Shape:
    """The shape, of one of `kinds`, that draws `outline`. If none does, the nearest with its points moved."""
    if shape := next(filter(None, (_by_nodes(outline, kind) for kind in kinds)), None):
        return shape
    polygons = [flatten(contour, 16) for contour in outline]
    low, high = bounds(outline)
    size = abs(high - low)
    if not kinds or sum(map(area, polygons)) <= 1e-6 * size**2:
        return as_drawn(outline)
    starts = list(matcher_for(tuple(kinds)).match([as_loop(polygons)]).starts(0))
    given = np.concatenate(polygons)[::4]
    for start in starts[:_MOST_TRIES]:
        shape = pulled_onto(start, polygons, size)
        drawn = [flatten(contour, 16) for contour in shape.outline()]
        if np.abs(nearest_on(drawn, given)[0] - given).max() <= _EXACT * size:
            return shape
    return _with_outline(starts[0], outline)


def _by_nodes(outline: Outline, kind: Kind) -> Shape | None:
    """The quick way, for an outline that still has the nodes that its kind gave it."""
    values = np.array([np.mean(each.starts) for each in kind.parameters])
    if kind.keeps_corners or [len(each) for each in kind.outline(*values)] != [len(each) for each in outline]:
        return None
    given = np.concatenate(outline).ravel()

    def mapped(values: NDArray[np.float64]) -> tuple[Affine, NDArray[np.float64]]:
        unit = np.concatenate(kind.outline(*values)).ravel()
        basis = np.array([unit.real, unit.imag, np.ones(len(unit))])
        columns = np.linalg.solve(basis @ basis.T, basis @ given)
        return Affine(*columns.tolist()), (columns @ basis - given).view(float)

    for _ in range(_STEPS):
        affine, misses = mapped(values)
        if np.abs(misses).max() < _SAME_NODES * (abs(affine.across) + abs(affine.down)):
            return Shape(kind, Pose.of(affine), tuple(values.tolist())) if affine.determinant > 0 else None
        slopes = np.array([mapped(values + nudge)[1] - misses for nudge in 1e-6 * np.eye(len(values))]) / 1e-6
        if not len(values) or np.abs(step := np.linalg.lstsq(slopes.T, misses)[0]).max() < 1e-4:
            break
        values = (values - step).clip(*kind.limits)
    return None


def posed(shape: Shape) -> Shape:
    """A shape that was taken as drawn, with its pose found."""
    if shape.points is None or shape.kind is CUSTOM:
        return shape
    found = recover(shape.outline(), (shape.kind,) if shape.kind.name != "arc" else kinds_named("arc"))
    return replace(shape, kind=found.kind, pose=found.pose, values=found.values, points=found.points)


def as_drawn(outline: Outline, kind: Kind = CUSTOM) -> Shape:
    """A shape with these very points. Much quicker than `recover`, where no pose is needed."""
    low, high = box_around(np.concatenate(outline))
    middle, half = (low + high) / 2, max(abs(high - low) / 2, 1e-6)
    return _with_outline(Shape(kind, Pose(middle.real, middle.imag, 0, half, half), kind.start_values()[0]), outline)


def _with_outline(shape: Shape, outline: Outline) -> Shape:
    to_unit = shape.pose.affine.inverse()
    return replace(shape, points=to_unit.contours(outline))


def pulled_onto(shape: Shape, polygons: list[Points], size: float, steps: int = _STEPS) -> Shape:
    """Gauss-Newton on the distances from the shape's outline to the polygons."""

    def shape_at(numbers: NDArray[np.float64]) -> Shape:
        return Shape(shape.kind, Pose(*numbers[:6].tolist()), tuple(numbers[6:].tolist()))

    def samples(numbers: NDArray[np.float64]) -> Points:
        return np.concatenate([flatten(contour, 8)[1::2] for contour in shape_at(numbers).outline()])

    numbers = np.array([*shape.pose, *shape.values])
    for _ in range(steps):
        points = samples(numbers)
        feet, headings = nearest_on(polygons, points)
        distances = ((feet - points) / headings).imag
        if np.abs(distances).max() < 1e-5 * size:
            break
        nudged = np.array([samples(numbers + nudge) for nudge in 1e-6 * np.eye(len(numbers))])
        slopes = ((nudged - points) / headings).imag.T / 1e-6
        reach = np.linalg.norm(nudged - points, axis=1) / 1e-6 + 1e-9
        step = np.linalg.lstsq(slopes / reach, distances, rcond=5e-3)[0]
        moved = numbers + step / reach
        moved[6:] = moved[6:].clip(*shape.kind.limits)
        if moved[3:5].min() <= 0:
            break
        numbers = moved
        if np.abs(step).max() < 1e-4 * size:
            break
    return shape_at(numbers)
