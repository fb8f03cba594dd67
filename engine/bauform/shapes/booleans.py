"""Unions, differences and strokes of outlines, which Skia computes."""

from collections.abc import Sequence

import numpy as np
import pathops

from bauform.shapes.curves import Outline, contours_from, cubics, wound_clockwise

_STROKING_SIZE = 4000.0
"""Skia strokes to within a fixed distance, so paths are enlarged to about this size first."""


def to_skia(*outlines: Outline, open_ends: bool = False) -> pathops.Path:
    path = pathops.Path()
    for contour in (contour for outline in outlines for contour in outline):
        path.moveTo(contour[0, 0].real, contour[0, 0].imag)
        for numbers in np.ascontiguousarray(cubics(contour)[: len(contour) - open_ends, 1:]).view(float).tolist():
            path.cubicTo(*numbers)
        if not open_ends:
            path.close()
    return path


def from_skia(path: pathops.Path, scale: float = 1.0) -> Outline:
    path.convertConicsToQuads()
    steps = ((verb == pathops.PathVerb.MOVE, [complex(*each) / scale for each in points]) for verb, points in path)
    return wound_clockwise(contours_from(steps))


def stroke_area(path: pathops.Path, width: float, cap: str, join: str, merged: bool = False) -> Outline:
    """Unless `merged`, it may overlap itself."""
    left, top, right, bottom = path.bounds
    scale = _STROKING_SIZE / (right - left + bottom - top + width)
    caps = {"round": pathops.LineCap.ROUND_CAP, "square": pathops.LineCap.SQUARE_CAP}
    joins = {"round": pathops.LineJoin.ROUND_JOIN, "bevel": pathops.LineJoin.BEVEL_JOIN}
    path = path.transform(scale, 0, 0, scale)
    path.stroke(width * scale, caps.get(cap, pathops.LineCap.BUTT_CAP), joins.get(join, pathops.LineJoin.MITER_JOIN), 4)
    path.convertConicsToQuads()
    return from_skia(pathops.simplify(path) if merged else path, scale)


def union(outlines: Sequence[Outline]) -> Outline:
    return outlines[0] if len(outlines) == 1 else from_skia(pathops.simplify(to_skia(*outlines)))


def without(outline: Outline, holes: Sequence[Outline]) -> Outline:
    return from_skia(pathops.op(to_skia(outline), to_skia(*holes), pathops.PathOp.DIFFERENCE))


def intersection(a: Outline, b: Outline) -> Outline:
    return from_skia(pathops.op(to_skia(a), to_skia(b), pathops.PathOp.INTERSECTION))


def intersect(a: Outline, b: Outline) -> bool:
    return bool(pathops.op(to_skia(a), to_skia(b), pathops.PathOp.INTERSECTION).area > 1e-3)
