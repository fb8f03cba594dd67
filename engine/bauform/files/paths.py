"""Between outlines and SVG path data."""

import cmath
import math
from collections.abc import Iterator

import pathops
import svgelements

from bauform.files.markup import number
from bauform.shapes.booleans import simplified, stroke_area
from bauform.shapes.curves import Contour, Outline, contours_from, turn
from bauform.shapes.pose import Affine

_WIDEST_SWEEP = math.radians(91)
_STRAIGHT = 0.006
"""How far rounding can put a line's handles from rest."""


def point_text(point: complex) -> str:
    return f"{number(point.real)} {number(point.imag)}"


def path_data(outline: Outline, open_ends: bool = False) -> str:
    words = []
    for contour in outline:
        rows = (contour.round(3) + 0).tolist()
        start = rows[0][0]
        words.append(f"M{start.real:.9g} {start.imag:.9g}")
        for (a, b, c), (d, _, _) in zip(rows, rows[1:] + rows[:1], strict=True):
            if abs(2 * b - a - c) + abs(2 * c - b - d) > _STRAIGHT:
                words.append(f"C{b.real:.9g} {b.imag:.9g} {c.real:.9g} {c.imag:.9g} {d.real:.9g} {d.imag:.9g}")
            else:
                words.append(f"L{d.real:.9g} {d.imag:.9g}")
        if words[-1].startswith("L"):
            words.pop()
        words.append("" if open_ends and rows[-1][0] != start else "Z")
    return "".join(words)


def _steps(data: str, drawn_closes: bool = False) -> Iterator[tuple[bool, list[complex]]]:
    """Whether the pen is lifted, then any handles and the end, in absolute coordinates. A close may have no points."""
    for segment in svgelements.Path(data):
        if isinstance(segment, svgelements.Move):
            yield True, [complex(segment.end)]
        elif isinstance(segment, svgelements.Arc):
            yield from ((False, each) for each in _arc_steps(segment))
        else:
            is_blank = isinstance(segment, svgelements.Close) and not drawn_closes
            yield False, [] if is_blank else [complex(at) for at in list(segment)[1:]]


def _arc_steps(arc: svgelements.Arc) -> list[list[complex]]:
    """With the same nodes and handles as the primitives, which the library's own curves lack."""
    if not (count := math.ceil(abs(arc.sweep) / _WIDEST_SWEEP)):
        return [[complex(arc.end)]]
    heading = cmath.exp(1j * arc.get_rotation())
    ellipse = Affine(arc.rx * heading, 1j * arc.ry * heading, complex(arc.center))
    nodes = [*ellipse.points(turn(0, 1, arc.get_start_t(), arc.sweep, count)).ravel().tolist(), complex(arc.end)]
    return [nodes[at : at + 3] for at in range(1, len(nodes), 3)]


def contours_of(data: str) -> list[Contour]:
    """Each subpath, closed, running the way that it was written."""
    return contours_from(_steps(data))


def start_points(data: str) -> list[complex]:
    """Where the pen was set down, which is all that there is of a dot."""
    return [points[0] for lifted, points in _steps(data) if lifted]


def lines_of(data: str) -> tuple[list[Contour], bool]:
    """Each subpath as a stroke follows it, and whether they have open ends."""
    is_open = data.lower().count("z") < data.lower().count("m")
    return contours_from(_steps(data, is_open), is_open), is_open


def _pen_path(data: str) -> pathops.Path:
    """Unlike an outline, it may have open ends."""
    path = pathops.Path()
    for lifted, points in _steps(data):
        draw = path.moveTo if lifted else (path.close, path.lineTo, path.quadTo, path.cubicTo)[len(points)]
        draw(*(part for point in points for part in (point.real, point.imag)))
    return path


def stroke_outline(data: str, width: float, cap: str, join: str) -> Outline:
    return stroke_area(_pen_path(data), width, cap, join)


def even_odd_outline(data: str) -> Outline:
    path = _pen_path(data)
    path.fillType = pathops.FillType.EVEN_ODD
    return simplified(path)
