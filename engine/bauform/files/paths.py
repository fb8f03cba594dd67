"""Between outlines and SVG path data."""

from collections.abc import Iterator

import pathops
import svgelements

from bauform.files.markup import number
from bauform.shapes.booleans import from_skia
from bauform.shapes.curves import Contour, Outline, contours_from, cubics, is_straight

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


def _steps(data: str) -> Iterator[tuple[bool, list[complex]]]:
    """Whether the pen is lifted, then any handles and the end, in absolute coordinates. A close has no points."""
    for whole in svgelements.Path(data):
        for segment in whole.as_cubic_curves() if isinstance(whole, svgelements.Arc) else [whole]:
            if isinstance(segment, svgelements.Move):
                yield True, [complex(segment.end)]
            else:
                yield False, [] if isinstance(segment, svgelements.Close) else [complex(at) for at in list(segment)[1:]]


def contours_of(data: str) -> list[Contour]:
    """Each subpath, closed, running the way that it was written."""
    return contours_from(_steps(data))


def _pen_path(data: str, scale: float = 1.0) -> pathops.Path:
    """Unlike an outline, it may have open ends."""
    path = pathops.Path()
    for lifted, points in _steps(data):
        draw = path.moveTo if lifted else (path.close, path.lineTo, path.quadTo, path.cubicTo)[len(points)]
        draw(*(scale * part for point in points for part in (point.real, point.imag)))
    return path


def stroke_outline(data: str, width: float, cap: str, join: str) -> Outline:
    left, top, right, bottom = _pen_path(data).bounds
    scale = _SKIA_SIZE / (right - left + bottom - top + width)
    caps = {"round": pathops.LineCap.ROUND_CAP, "square": pathops.LineCap.SQUARE_CAP}
    joins = {"round": pathops.LineJoin.ROUND_JOIN, "bevel": pathops.LineJoin.BEVEL_JOIN}
    path = _pen_path(data, scale)
    path.stroke(width * scale, caps.get(cap, pathops.LineCap.BUTT_CAP), joins.get(join, pathops.LineJoin.MITER_JOIN), 4)
    return from_skia(path, scale)


def even_odd_outline(data: str) -> Outline:
    path = _pen_path(data)
    path.fillType = pathops.FillType.EVEN_ODD
    return from_skia(pathops.simplify(path))
