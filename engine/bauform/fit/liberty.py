"""The free style: a primitive whose own points have moved."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from bauform.fit.freedom import Freedom
from bauform.fit.rules import Fitted, Rules
from bauform.fit.scene import Context
from bauform.raster.jit import Floats
from bauform.shapes.curves import Contour, Points, closed_lines, cubics, following, halved
from bauform.shapes.pose import Pose
from bauform.shapes.primitives import with_corners
from bauform.shapes.shape import Shape

MOST_NODES = 12
_STRAIGHT_ENOUGH = 0.3


def liberated(fitted: Fitted, choices: Floats, context: Context, rules: Rules) -> Fitted:
    """The shape with as many moved points as pay: none, its nodes, its sides too, or added nodes."""
    shape = fitted.shape
    if sum(map(len, shape.unit_outline())) > MOST_NODES:
        return fitted
    options = [fitted, rules.fit(replace(shape, points=shape.unit_outline()), choices, context, 10)]
    for split in _splits(options[-1].shape):
        bent = rules.fit(split, choices, context, 12, Freedom.AFFINE | Freedom.BEND)
        if bent.gain > max(option.gain for option in options) + 0.3 * rules.unit:
            options += [bent, rules.fit(_straightened(bent.shape), choices, context, 3)]
    return max(options, key=rules.profit)


def _splits(shape: Shape) -> Iterator[Shape]:
    """As it is, then with its longest sides halved."""
    yield shape
    assert shape.points is not None
    if len(shape.points) == 1 and len(contour := shape.points[0]) < MOST_NODES:
        for _ in range(min(MOST_NODES - len(contour), len(contour) + 2)):
            sides = np.abs(np.diff(shape.pose.affine.points(cubics(contour)))).sum(axis=1)
            contour = halved(contour, int(sides.argmax()))
        yield replace(shape, points=[contour])


def _straightened(shape: Shape) -> Shape:
    """Sides that barely curve become lines."""

    def straighten(contour: Contour) -> Contour:
        placed = shape.pose.affine.points(contour)
        chords = following(placed[:, 0]) - placed[:, 0]
        bulge = np.abs(((placed - placed[:, :1]) * np.exp(-1j * np.angle(chords))[:, None]).imag).max(axis=1)
        return np.where((bulge < _STRAIGHT_ENOUGH)[:, None], closed_lines(contour[:, 0]), contour)

    return replace(shape, points=[straighten(contour) for contour in shape.unit_outline()])


def polygon_on(piece: Points, rules: Rules) -> Shape | None:
    """A polygon with its nodes on a piece's most telling corners, if the kinds allow one."""
    while len(piece) > 3:
        before, after = np.roll(piece, 1), following(piece)
        bumps = np.abs(((piece - before).conj() * (after - piece)).imag)
        if len(piece) <= MOST_NODES and bumps.min() > 1:
            break
        piece = np.delete(piece, bumps.argmin())
    kind = with_corners(len(piece))
    if kind.name not in (each.name for each in rules.kinds):
        return None
    center, size = complex(piece.mean()), float(piece.std()) + 0.5
    return Shape(kind, Pose(center.real, center.imag, 0, size, size), points=[closed_lines((piece - center) / size)])
