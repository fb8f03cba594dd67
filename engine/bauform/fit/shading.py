"""Linear and radial gradients, fitted to what shows of each finished shape."""

import itertools
from collections.abc import Iterator

import numpy as np

from bauform.fit.box import pixels_of
from bauform.fit.inks import color_of, is_hole, solid_ink
from bauform.fit.rules import Rules
from bauform.fit.scene import Scene
from bauform.fit.target import Target
from bauform.raster.ink import HIDES, OPAQUE
from bauform.raster.jit import Bounds, Floats, Plane
from bauform.shapes.curves import Points
from bauform.shapes.paint import Gradient

GROUND = -1
_MOST_SAMPLES = 900
_KNOTS = ((0, 1), (0, 0.5, 1), (0, 0.75, 1), (0, 0.6, 0.85, 1))
_LEAST_RANGE = 0.07


def gradients_for(scene: Scene, shaded: Target, rules: Rules) -> dict[int, Gradient]:
    """The gradients worth having, by layer. `shaded` is the scene's target with its shading still on."""
    gradients = {}
    for index in range(GROUND, len(scene.layers)):
        ink = scene.ground if index == GROUND else scene.layers[index].ink
        if is_hole(ink) or ink[HIDES] < 1 or rules.deadline.has_passed():
            continue
        box = shaded.frame if index == GROUND else scene.layers[index].box
        if gradient := _best_gradient(
            shaded, box, scene.light(box, 0) if index == GROUND else scene.visible(index), rules.unit
        ):
            gradients[index] = gradient
    return gradients


def _offsets(radial: bool, start: complex, end: complex, points: Points) -> Floats:
    along = (points - start) / (end - start)
    return np.asarray(np.abs(along) if radial else along.real)


def _colors(gradient: Gradient, points: Points) -> Floats:
    offsets = _offsets(gradient.radial, gradient.start, gradient.end, points)
    knots, colors = zip(*gradient.stops, strict=True)
    return np.array([np.interp(offsets, knots, np.array(colors)[:, channel] - 0.5) for channel in range(3)])


def _best_gradient(target: Target, box: Bounds, visible: Plane, price: float) -> Gradient | None:
    planes, calm = target.planes[:, *pixels_of(box)], target.calm[pixels_of(box)]
    rows, columns = np.nonzero((visible > 0.98) & (calm > 0.3) & (planes[3] > 0.98 * OPAQUE))
    count = len(rows)
    if count < 30:
        return None
    rows, columns = (each[:: count // _MOST_SAMPLES + 1] for each in (rows, columns))
    points, colors = (
        columns + 1j * rows + complex(box[0] + 0.5, box[1] + 0.5),
        planes[:3, rows, columns].T.astype(float),
    )
    price *= len(points) / count
    flat_error = float(((colors - colors.mean(axis=0)) ** 2).sum())
    if flat_error < price:
        return None

    def fitted(radial: bool, start: complex, end: complex, knots: tuple[float, ...]) -> tuple[float, Gradient]:
        offsets = _offsets(radial, start, end, points)
        hats = np.array([np.interp(offsets, knots, row) for row in np.eye(len(knots))])
        mean = colors.mean(axis=0)
        stops = (np.linalg.solve(hats @ hats.T + 0.01 * np.eye(len(knots)), hats @ (colors - mean)) + mean).clip(
            -0.5, 0.5
        )
        error = float(((hats.T @ stops - colors) ** 2).sum()) + (0.15 * price + 0.01 * flat_error) * (
            len(knots) + radial
        )
        painted = (color_of(solid_ink(np.append(stop, OPAQUE))) for stop in stops)
        return error, Gradient(radial, start, end, tuple(zip(knots, painted, strict=True)))

    def radial_at(center: complex) -> tuple[float, Gradient]:
        return fitted(True, center, center + float(np.abs(points - center).max()), _KNOTS[-1])

    center, step = complex(points.mean()), float(np.abs(points - points.mean()).max()) / 2
    for _ in range(6):
        center, step = (
            min((center + step * way for way in (0, 1, -1, 1j, -1j)), key=lambda at: radial_at(at)[0]),
            step * 0.55,
        )
    spans = [(True, center, radial_at(center)[1].end), *((False, *span) for span in _linear_spans(points, colors))]
    error, gradient = min(
        (fitted(*span, knots) for span, knots in itertools.product(spans, _KNOTS)), key=lambda each: each[0]
    )
    spread = np.ptp(_colors(gradient, points), axis=1).max()
    # Where a gradient explains little, the variation is detail that has no shape, not shading.
    return gradient if error < min(flat_error - price, 0.6 * flat_error) and spread > _LEAST_RANGE else None


def _linear_spans(points: Points, colors: Floats) -> Iterator[tuple[complex, complex]]:
    middle = complex(points.mean())
    slopes = np.linalg.lstsq((points - middle).view(float).reshape(-1, 2), colors - colors.mean(axis=0))[0]
    steepest = complex(*np.linalg.svd(slopes)[0][:, 0])
    level = 1j ** round(np.angle(steepest) / (np.pi / 2))
    for heading in (level, steepest):
        along = ((points - middle) / heading).real
        yield middle + heading * (along.min() - 1), middle + heading * (along.max() + 1)
