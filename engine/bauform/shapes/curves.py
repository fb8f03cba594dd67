"""Closed cubic Bézier contours.

A point is a complex number, x + iy, with y pointing down. A contour has one row for each segment:
its first node and its two handles. It ends where it began. Outer contours run clockwise on screen,
which makes their area positive, and the contours of openings run the other way.
"""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

Points = NDArray[np.complex128]
Contour = Points  # (segments, 3)
Outline = Sequence[Contour]


def lines(*nodes: complex) -> Points:
    """Straight segments through `nodes`, as rows of a contour."""
    points = np.array(nodes, dtype=complex)
    return points[:-1, None] + (points[1:] - points[:-1])[:, None] * np.array([0, 1 / 3, 2 / 3])


def closed_lines(nodes: ArrayLike) -> Contour:
    points = np.asarray(nodes, dtype=complex)
    return lines(*points, points[0])


def turn(center: complex, radius: float, start: float, sweep: float, segments: int) -> Points:
    """A circular arc, as rows of a contour."""
    step = sweep / segments
    reach = 4j / 3 * np.tan(step / 4)
    first = np.array([1, 1 + reach, np.exp(1j * step) * (1 - reach)])
    return center + radius * np.exp(1j * (start + step * np.arange(segments)))[:, None] * first


def left_open(rows: Points, end: complex) -> Contour:
    """The contour of a line with two ends. Its last segment leads back to the start, and is not stroked."""
    return np.vstack((rows, lines(end, rows[0, 0])))


def contours_from(steps: Iterable[tuple[bool, Sequence[complex]]], open_ends: bool = False) -> list[Contour]:
    """From a pen's steps: whether it is lifted, then any handles and the end."""
    subpaths: list[list[Sequence[complex]]] = []
    ends: list[complex] = []
    for lifted, points in steps:
        if lifted:
            subpaths.append([])
            ends.append(points[0])
        elif subpaths and points:
            start, ends[-1] = ends[-1], points[-1]
            if len(points) == 3:
                subpaths[-1].append((start, *points[:2]))
            elif len(points) == 2:
                subpaths[-1].append((start, (start + 2 * points[0]) / 3, (points[1] + 2 * points[0]) / 3))
            elif abs(points[0] - start) > 1e-6:
                subpaths[-1].append((start, (2 * start + points[0]) / 3, (start + 2 * points[0]) / 3))
    for rows, end in zip(subpaths, ends, strict=True):
        if rows and (open_ends or abs(end - rows[0][0]) > 1e-6):
            rows.append(lines(end, rows[0][0])[0])
    return [np.array(rows) for rows in subpaths if rows]


def box_outline(low: complex, high: complex) -> Outline:
    return [closed_lines([low, complex(high.real, low.imag), high, complex(low.real, high.imag)])]


def following(points: Points) -> Points:
    """Each point's successor around a closed loop."""
    return np.concatenate((points[1:], points[:1]))


def cubics(contour: Contour) -> Points:
    """All four control points of each segment."""
    return np.concatenate((contour, following(contour[:, :1])), axis=1)


def reverse(contour: Contour, is_open: bool = False) -> Contour:
    backward = cubics(contour)[::-1, :0:-1]
    return following(backward) if is_open else backward


def halved(contour: Contour, segment: int) -> Contour:
    """The same curve with a node in the middle of one segment."""
    a, b, c, d = cubics(contour)[segment]
    before, after = (a + 2 * b + c) / 4, (b + 2 * c + d) / 4
    halves = [[a, (a + b) / 2, before], [(before + after) / 2, after, (c + d) / 2]]
    return np.vstack((contour[:segment], halves, contour[segment + 1 :]))


def flatten(contour: Contour, steps: int = 12) -> Points:
    """A polygon with `steps` points on each segment."""
    return (cubics(contour) @ _weights(steps)).ravel()


@cache
def _weights(steps: int) -> Points:
    t = np.arange(steps) / steps + 0j
    return np.array([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])


def is_straight(contour: Contour, tolerance: float) -> NDArray[np.bool_]:
    """Which segments are lines with their handles at rest."""
    return np.asarray(np.abs(contour - closed_lines(contour[:, 0])).max(axis=1) <= tolerance)


def area(polygon: Points) -> float:
    return float((polygon.conj() * following(polygon)).imag.sum() / 2)


def wound_clockwise(outline: Outline) -> Outline:
    """With the largest contour running clockwise, and the others as they ran relative to it."""
    areas = [area(flatten(contour, 4)) for contour in outline]
    return outline if max(areas, key=abs, default=0) >= 0 else [reverse(contour) for contour in outline]


def as_loop(polygons: Sequence[Points]) -> Points:
    """Several polygons as one, joined by bridges that are walked both ways and so enclose nothing."""
    if len(polygons) == 1:
        return polygons[0]
    return np.concatenate([part for each in polygons for part in (each, each[:1], polygons[0][:1])])


def bounds(*outlines: Outline) -> tuple[complex, complex]:
    """The top left and bottom right corners of the box around them."""
    return box_around(np.concatenate([flatten(contour) for outline in outlines for contour in outline]))


def box_around(points: Points) -> tuple[complex, complex]:
    return complex(points.real.min(), points.imag.min()), complex(points.real.max(), points.imag.max())


def nearest_on(polygons: Sequence[Points], points: Points) -> tuple[Points, Points]:
    """For each point, the nearest point on the polygons' edges and the unit direction of that edge."""
    starts = np.concatenate(polygons)
    edges = np.concatenate([following(polygon) for polygon in polygons]) - starts
    real = np.abs(edges) > 1e-12
    starts, edges = starts[real], edges[real]
    feet = starts + np.clip(((points[:, None] - starts) / edges).real, 0, 1) * edges
    best = np.abs(feet - points[:, None]).argmin(axis=1)
    return feet[np.arange(len(points)), best], edges[best] / np.abs(edges[best])
