"""Unions, differences and strokes of outlines, which Skia computes."""

from collections.abc import Iterator, Sequence

import numpy as np
import pathops

from bauform.shapes.curves import (
    Contour,
    Outline,
    Points,
    area,
    box_around,
    contours_from,
    cubics,
    flatten,
    following,
    reverse,
    wound_clockwise,
)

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


def from_skia(path: pathops.Path) -> Outline:
    path.convertConicsToQuads()
    steps = ((verb == pathops.PathVerb.MOVE, [complex(*each) for each in points]) for verb, points in path)
    return wound_clockwise(contours_from(steps))


def _wound(path: pathops.Path) -> Outline:
    """From the even-odd result of an operation. The library's own rewinding fails where contours touch."""
    loops = [loop for contour in from_skia(path) for loop in _loops_of(contour)]
    polygons = [flatten(each) for each in loops]
    boxes = np.array([box_around(each) for each in polygons]).reshape(-1, 2)
    wound = []
    for at, (loop, polygon) in enumerate(zip(loops, polygons, strict=True)):
        probes = ((polygon + following(polygon)) / 2)[:: max(len(polygon) // 7, 1)]
        inner, outer = probes.mean() - boxes[:, 0], boxes[:, 1] - probes.mean()
        around = np.flatnonzero(np.min([inner.real, inner.imag, outer.real, outer.imag], axis=0) >= 0)
        depth = sum(_holds_most(polygons[other], probes) for other in around if other != at)
        wound.append(loop if (area(polygon) < 0) == depth % 2 else reverse(loop))
    return wound


def _loops_of(contour: Contour) -> Iterator[Contour]:
    """It is parted wherever it passes a node twice."""
    rows: dict[complex, Contour] = {}
    for row in (*contour, contour[0]):
        if row[0] in rows:
            yield np.array([rows.pop(node) for node in list(rows)[list(rows).index(row[0]) :]])
        rows[row[0]] = row


def _holds_most(polygon: Points, probes: Points) -> bool:
    rays = polygon - probes[:, None]
    return bool((np.abs(np.angle(np.roll(rays, -1, axis=1) * rays.conj()).sum(axis=1)) > np.pi).mean() > 0.5)


def _combined(a: pathops.Path, b: pathops.Path, operation: pathops.PathOp) -> Outline:
    return _wound(pathops.op(a, b, operation, fix_winding=False))


def simplified(path: pathops.Path) -> Outline:
    """The same area, with no contour crossing another."""
    return _wound(pathops.simplify(path, fix_winding=False))


def stroke_area(path: pathops.Path, width: float, cap: str, join: str, merged: bool = False) -> Outline:
    """Unless `merged`, it may overlap itself."""
    left, top, right, bottom = path.bounds
    scale = _STROKING_SIZE / (right - left + bottom - top + width)
    caps = {"round": pathops.LineCap.ROUND_CAP, "square": pathops.LineCap.SQUARE_CAP}
    joins = {"round": pathops.LineJoin.ROUND_JOIN, "bevel": pathops.LineJoin.BEVEL_JOIN}
    path = path.transform(scale, 0, 0, scale)
    path.stroke(width * scale, caps.get(cap, pathops.LineCap.BUTT_CAP), joins.get(join, pathops.LineJoin.MITER_JOIN), 4)
    path.convertConicsToQuads()
    return [contour / scale for contour in (simplified if merged else from_skia)(path)]


def union(outlines: Sequence[Outline]) -> Outline:
    return outlines[0] if len(outlines) == 1 else simplified(to_skia(*outlines))


def without(outline: Outline, holes: Sequence[Outline]) -> Outline:
    return _combined(to_skia(outline), to_skia(*holes), pathops.PathOp.DIFFERENCE)


def intersection(a: Outline, b: Outline) -> Outline:
    return _combined(to_skia(a), to_skia(b), pathops.PathOp.INTERSECTION)


def intersect(a: Outline, b: Outline) -> bool:
    return bool(pathops.op(to_skia(a), to_skia(b), pathops.PathOp.INTERSECTION).area > 1e-3)


def grown(outline: Outline, reach: float) -> Outline:
    """Shrunk, if `reach` is negative."""
    rim = stroke_area(to_skia(outline), 2 * abs(reach), "round", "round", merged=True)
    return union([outline, rim]) if reach > 0 else without(outline, [rim])
