"""Unions and differences of outlines, which Skia computes."""

from collections.abc import Sequence

import numpy as np
import pathops

from bauform.shapes.curves import Outline, contours_from, cubics, wound_clockwise


def to_skia(*outlines: Outline) -> pathops.Path:
    path = pathops.Path()
    for contour in (contour for outline in outlines for contour in outline):
        path.moveTo(contour[0, 0].real, contour[0, 0].imag)
        for numbers in np.ascontiguousarray(cubics(contour)[:, 1:]).view(float).tolist():
            path.cubicTo(*numbers)
        path.close()
    return path


def from_skia(path: pathops.Path, scale: float = 1.0) -> Outline:
    path.convertConicsToQuads()
    steps = ((verb == pathops.PathVerb.MOVE, [complex(*each) / scale for each in points]) for verb, points in path)
    return wound_clockwise(contours_from(steps))


def union(outlines: Sequence[Outline]) -> Outline:
    return outlines[0] if len(outlines) == 1 else from_skia(pathops.simplify(to_skia(*outlines)))


def without(outline: Outline, holes: Sequence[Outline]) -> Outline:
    return from_skia(pathops.op(to_skia(outline), to_skia(*holes), pathops.PathOp.DIFFERENCE))


def intersection(a: Outline, b: Outline) -> Outline:
    return from_skia(pathops.op(to_skia(a), to_skia(b), pathops.PathOp.INTERSECTION))


def intersect(a: Outline, b: Outline) -> bool:
    return bool(pathops.op(to_skia(a), to_skia(b), pathops.PathOp.INTERSECTION).area > 1e-3)
