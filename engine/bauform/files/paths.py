"""Between outlines and SVG path data, and the path operations that Skia does for us."""

from collections.abc import Sequence

import numpy as np
import pathops
import svgelements

from bauform.files.markup import number
from bauform.shapes.curves import Contour, Outline, area, cubics, flatten, is_straight, lines, reverse

_SKIA_SIZE = 4000.0
"""Skia strokes to within a fixed distance, so paths are enlarged to about this size first."""


def point_text(point: complex) -> str:
    return f"{number(point.real)} {number(point.imag)}"


def path_data(outline: Outline) -> str:
    words = []
    for contour in outline:
        words.append(f"M{point_text(contour[0, 0])}")
        straight = is_straight(contour, 1e-3)
        for index, (_, first, second, end) in enumerate(cubics(contour)):
            if not straight[index]:
                words.append(f"C{point_text(first)} {point_text(second)} {point_text(end)}")
            elif index < len(contour) - 1:
                words.append(f"L{point_text(end)}")
        words.append("Z")
    return "".join(words)


def _segments(data: str) -> list[svgelements.PathSegment]:
    """Moves, lines, quadratics, cubics and closes, in absolute coordinates."""
    segments: list[svgelements.PathSegment] = []
    for segment in svgelements.Path(data):
        segments += segment.as_cubic_curves() if isinstance(segment, svgelements.Arc) else [segment]
    return segments


def contours_of(data: str) -> list[Contour]:
    """Each subpath, closed, running the way that it was written."""
    subpaths: list[list[Sequence[complex]]] = []
    ends: list[complex] = []
    for segment in _segments(data):
        end = complex(segment.end)
        if isinstance(segment, svgelements.Move):
            subpaths.append([])
            ends.append(end)
        elif subpaths:
            start, ends[-1] = ends[-1], end
            if isinstance(segment, svgelements.CubicBezier):
                subpaths[-1].append((start, complex(segment.control1), complex(segment.control2)))
            elif isinstance(segment, svgelements.QuadraticBezier):
                control = complex(segment.control)
                subpaths[-1].append((start, (start + 2 * control) / 3, (end + 2 * control) / 3))
            elif abs(end - start) > 1e-6:
                subpaths[-1].append(lines(start, end)[0])
    for rows, end in zip(subpaths, ends, strict=True):
        if rows and abs(end - rows[0][0]) > 1e-6:
            rows.append(lines(end, rows[0][0])[0])
    return [np.array(rows) for rows in subpaths if rows]


def wound_clockwise(outline: Outline) -> Outline:
    """With the largest contour running clockwise, and the others as they ran relative to it."""
    areas = [area(flatten(contour, 4)) for contour in outline]
    return outline if max(areas, key=abs, default=0) >= 0 else [reverse(contour) for contour in outline]


def _to_skia(data: str, scale: float = 1.0) -> pathops.Path:
    path = pathops.Path()
    for segment in _segments(data):
        numbers = [scale * part for point in list(segment)[1:] or [segment.end] for part in (point.x, point.y)]
        if isinstance(segment, svgelements.Move):
            path.moveTo(scale * segment.end.x, scale * segment.end.y)
        elif isinstance(segment, svgelements.Close):
            path.close()
        else:
            {2: path.lineTo, 4: path.quadTo, 6: path.cubicTo}[len(numbers)](*numbers)
    return path


def _from_skia(path: pathops.Path, scale: float = 1.0) -> Outline:
    path.convertConicsToQuads()
    letters = {pathops.PathVerb.MOVE: "M", pathops.PathVerb.LINE: "L", pathops.PathVerb.QUAD: "Q"}
    letters |= {pathops.PathVerb.CUBIC: "C", pathops.PathVerb.CLOSE: "Z"}
    data = "".join(letters[verb] + " ".join(f"{x / scale} {y / scale}" for x, y in points) for verb, points in path)
    return wound_clockwise(contours_of(data))


def stroke_outline(data: str, width: float, cap: str) -> Outline:
    left, top, right, bottom = _to_skia(data).bounds
    scale = _SKIA_SIZE / (right - left + bottom - top + width)
    caps = {"round": pathops.LineCap.ROUND_CAP, "square": pathops.LineCap.SQUARE_CAP}
    path = _to_skia(data, scale)
    path.stroke(width * scale, caps.get(cap, pathops.LineCap.BUTT_CAP), pathops.LineJoin.MITER_JOIN, 4)
    return _from_skia(path, scale)


def even_odd_outline(data: str) -> Outline:
    path = _to_skia(data)
    path.fillType = pathops.FillType.EVEN_ODD
    return _from_skia(pathops.simplify(path))


def without(outline: Outline, holes: Sequence[Outline]) -> Outline:
    cut = _to_skia("".join(map(path_data, holes)))
    return _from_skia(pathops.op(_to_skia(path_data(outline)), cut, pathops.PathOp.DIFFERENCE))


def intersect(a: Outline, b: Outline) -> bool:
    return bool(pathops.op(_to_skia(path_data(a)), _to_skia(path_data(b)), pathops.PathOp.INTERSECTION).area > 1e-3)
