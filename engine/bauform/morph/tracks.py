"""One shape's way into another."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from bauform.morph.outlines import Matched, Shares, matched
from bauform.morph.paints import blended_inks, blended_strokes
from bauform.shapes.extent import extent_of
from bauform.shapes.paint import Hole, Paint
from bauform.shapes.pose import Affine, Pose
from bauform.shapes.primitives import CUSTOM
from bauform.shapes.shape import Shape
from bauform.shapes.strokes import center_line, inked

_FLATTEST = 0.03


class Track:
    def __init__(self, first: Shape, second: Shape) -> None:
        first, second = _drawn_alike(first, second)
        self._outlines: Matched | None = None
        if first.points is None and second.points is None:
            first, second = _of_one_kind(first, second)
        if first.kind is not second.kind or first.points is not second.points:
            first, second = self._match_outlines(first, second)
        elif first.points is None:
            first, second = _posed_alike(first, second)
        self.first, self.second = first, second

    def _match_outlines(self, first: Shape, second: Shape) -> tuple[Shape, Shape]:
        poses, outlines = [], []
        for shape in (first, second):
            center, size, *_ = extent_of(outline := shape.outline(), shape.is_open)
            poses.append(Pose(center.real, center.imag, 0, size, size))
            outlines.append([(contour - center) / size for contour in outline])
        self._outlines = matched(outlines[0], outlines[1], first.is_open, second.is_open)
        kind = first.kind if first.kind is second.kind else CUSTOM
        return (
            replace(first, kind=kind, pose=poses[0], values=kind.start_values()[0]),
            replace(second, pose=poses[1]._replace(angle=self._outlines.angle), values=kind.start_values()[0]),
        )

    def shapes(self, shares: Shares) -> list[Shape]:
        a, b = self.first, self.second
        carry = b.pose.affine @ a.pose.affine.inverse()
        paints: list[Paint] = [Hole()] * len(shares)
        if not (isinstance(a.paint, Hole) or isinstance(b.paint, Hole)):
            paints = list(blended_inks(a.paint, b.paint, shares, carry))
        values = np.array(a.values) + shares[:, None] * np.subtract(b.values, a.values)
        if a.kind.bends:
            values[:, 0] = np.copysign(np.maximum(np.abs(values[:, 0]), _FLATTEST), values[:, 0])
        return [
            Shape(a.kind, pose, tuple(own), paint, points, stroke=stroke)
            for pose, own, paint, points, stroke in zip(
                blended_poses(a.pose, b.pose, shares),
                values.tolist(),
                paints,
                self._outlines.blended(shares) if self._outlines else [a.points] * len(shares),
                blended_strokes(a.stroke, b.stroke, shares, carry),
                strict=True,
            )
        ]


def blended_poses(a: Pose, b: Pose, shares: Shares) -> list[Pose]:
    """The short way round. The slant blends as a distance, so a shape that grows from nothing keeps its own."""
    start, end = (np.array([*pose[:5], pose.shear * pose.scale_x]) for pose in (a, b))
    end[2] = a.angle + _turn(a, b)
    numbers = start + shares[:, None] * (end - start)
    numbers[:, 5] /= numbers[:, 3]
    return list(map(Pose._make, numbers.tolist()))


def _turn(a: Pose, b: Pose) -> float:
    return math.remainder(b.angle - a.angle, math.tau)


def _drawn_alike(a: Shape, b: Shape) -> tuple[Shape, Shape]:
    """A line and an area become two lines or two areas."""
    if a.stroke and b.stroke:
        return a, b
    if b.is_line:
        return _drawn_alike(b, a)[::-1]
    return (a, line) if a.is_line and a.is_open and (line := center_line(b)) else (inked(a), b)


def _of_one_kind(a: Shape, b: Shape) -> tuple[Shape, Shape]:
    """If there is a kind that can be both: a square and a circle are rounded rectangles."""
    first, second = (dict([(each.kind, each.values), *each.kind.widenings(each.pose.is_round)]) for each in (a, b))
    if not (kind := next((each for each in first if each in second), None)):
        return a, b
    poses = [each.pose.equivalents(0)[0] if each.kind.symmetry == 0 else each.pose for each in (a, b)]
    for at, each in enumerate((a, b)):
        if each.kind.symmetry == 0 and each.pose.is_round:
            poses[at] = poses[at]._replace(angle=poses[1 - at].angle)
    return replace(a, kind=kind, pose=poses[0], values=first[kind]), replace(
        b, kind=kind, pose=poses[1], values=second[kind]
    )


def _posed_alike(a: Shape, b: Shape) -> tuple[Shape, Shape]:
    """Of all the ways to describe two shapes of a kind, the two that differ least."""
    pose, values = min(_descriptions(b), key=lambda each: _effort(a.pose, each[0]))
    return a, replace(b, pose=pose, values=values)


def _descriptions(shape: Shape) -> Iterator[tuple[Pose, tuple[float, ...]]]:
    # A turn moves round corners that are stretched or slanted, but for a half turn.
    is_strained = shape.kind.keeps_corners and abs(shape.pose.shear) > 1e-3
    yield from ((pose, shape.values) for pose in shape.pose.equivalents(2 if is_strained else shape.kind.symmetry))
    if shape.kind.bends:
        turned = Pose.of(shape.pose.affine @ Affine.similarity(cmath.exp(1j * math.pi)))
        yield turned, (-shape.values[0], *shape.values[1:])


def _effort(a: Pose, b: Pose) -> float:
    stretch = math.log(a.scale_x * b.scale_y / (a.scale_y * b.scale_x))
    return abs(_turn(a, b)) + 0.8 * abs(stretch) + 0.8 * abs(a.slant - b.slant)
