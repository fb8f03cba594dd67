"""Joins the strokes that make one figure, and keeps apart those that do not."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bauform.parts.view import clusters_of
from bauform.shapes.curves import Points, box_around
from bauform.shapes.pose import Pose
from bauform.shapes.primitives import CIRCLE
from bauform.shapes.shape import Shape
from bauform.sketch.closed import enclosed_by
from bauform.sketch.lines import line_or_arc, smoothed
from bauform.sketch.pen import PenStroke, evenly, size_of

_REACH = 0.24
"""How far an end may lie from a stroke that it continues, as a share of the larger one's size."""
_MOST_PIECES, _MOST_TRIES = 5, 40
_SPECK = 0.04


class Figure(NamedTuple):
    shape: Shape
    strokes: Sequence[PenStroke]
    """The longest first."""


def figures_in(strokes: Sequence[PenStroke]) -> list[Figure]:
    """In the order in which they were begun. Specks are left out."""
    # Beside its neighbors, not the whole page: a small drawing among large ones is no speck.
    centers, sizes = np.array([each.points.mean() for each in strokes]), np.array([each.size for each in strokes])
    scales = np.where(np.abs(centers[:, None] - centers) < 1.5 * sizes, sizes, 0).max(axis=1)
    is_dot = (sizes < _SPECK * scales) | (sizes < [1.2 * each.style.width for each in strokes])
    drawn = [each for each, small in zip(strokes, is_dot, strict=True) if not small]
    joins = _joins(drawn)
    figures = [each for cluster in clusters_of(range(len(drawn)), joins) for each in _figures_among(drawn, cluster)]
    dots = [each for each, small in zip(strokes, is_dot, strict=True) if small]
    figures += [Figure(_dot(each), [each]) for each in dots if _is_meant(each, dots, figures)]
    order = {stroke: at for at, stroke in enumerate(strokes)}
    return sorted(figures, key=lambda figure: min(map(order.__getitem__, figure.strokes)))


def _joins(strokes: Sequence[PenStroke]) -> NDArray[np.bool_]:
    """Whether an end of one lies near an end of the other, or on it; and both have one color."""
    samples = np.array([evenly(each.points, 24) for each in strokes]).reshape(-1, 24)
    sizes, paints = np.array([each.size for each in strokes]), [each.style.paint for each in strokes]
    inks = np.array([paints.index(each) for each in paints])
    joins = np.zeros((len(strokes), len(strokes)), bool)
    for at, own in enumerate(samples):
        gaps = np.abs(samples[..., None] - own[[0, -1]]).min(axis=2) / np.maximum(sizes, sizes[at])[:, None]
        joins[at] = (gaps[:, [0, -1]].min(axis=1) < _REACH) | (gaps.min(axis=1) < 0.4 * _REACH)
        # As the two triangles of a star.
        joins[at] |= np.abs(samples.mean(axis=1) - own.mean()) + np.abs(sizes - sizes[at]) < 2 * _REACH * sizes[at]
    return (joins | joins.T) & (inks[:, None] == inks)


def _figures_among(strokes: Sequence[PenStroke], cluster: frozenset[int]) -> Iterator[Figure]:
    """Closed primitives first, those of most strokes before the others; then lines."""

    def closed(members: Sequence[int]) -> Figure | None:
        chosen = sorted((strokes[at] for at in members), key=lambda each: -each.length)
        shape = enclosed_by([each.points for each in chosen])
        if shape is None:
            return None
        return Figure(replace(shape, paint=chosen[0].fill, stroke=chosen[0].style._replace(open=False)), chosen)

    free = set(cluster)
    singles = {at: figure for at in sorted(cluster) if (figure := closed([at]))}
    whole = closed(sorted(cluster)) if 1 < len(cluster) <= 12 else None
    # A figure that is whole by itself takes in only what retraces it. But a star's arm may look whole.
    if whole and (whole.shape.kind.name == "star" or _may_be_one(strokes, cluster, singles)):
        yield whole
        return
    yield from singles.values()
    free -= singles.keys()
    for members in itertools.islice(_loops(strokes, sorted(free)), _MOST_TRIES):
        if free.issuperset(members) and (figure := closed(members)):
            free.difference_update(members)
            yield figure
    yield from _open_figures([strokes[at] for at in sorted(free)])


def _may_be_one(strokes: Sequence[PenStroke], cluster: frozenset[int], singles: dict[int, Figure]) -> bool:
    size = size_of(np.concatenate([strokes[at].points for at in cluster]))
    return all(strokes[at].size > 0.6 * size for at in singles)


def _loops(strokes: Sequence[PenStroke], among: Sequence[int]) -> Iterator[list[int]]:
    """Strokes that follow each other end to end and come back to the start, the fewest first."""
    ends = {at: strokes[at].points[[0, -1]].tolist() for at in among}
    chains, seen = [([at], ends[at][1]) for at in among], set()
    for _ in range(_MOST_PIECES - 1):
        chains = [
            ([*chain, at], ends[at][1 - side])
            for chain, tip in chains
            for at in among
            for side in (0, 1)
            if at > chain[0]
            and at not in chain
            and abs(ends[at][side] - tip) < _REACH * max(strokes[at].size, strokes[chain[-1]].size)
        ][: 20 * _MOST_TRIES]
        for chain, tip in chains:
            if (
                abs(tip - ends[chain[0]][0]) < _REACH * max(strokes[at].size for at in chain)
                and frozenset(chain) not in seen
            ):
                seen.add(frozenset(chain))
                yield chain


def _open_figures(strokes: list[PenStroke]) -> Iterator[Figure]:
    """Strokes are joined where together they make one line or arc."""
    while strokes:
        strokes.remove(first := max(strokes, key=lambda each: each.length))
        points, members = first.points, [first]
        shape = line_or_arc(points, first.style)
        for other in list(strokes) if shape else ():
            if (joined := _joined(points, other)) is not None and (longer := line_or_arc(joined, first.style)):
                points, shape = joined, longer
                members.append(other)
                strokes.remove(other)
        is_scribbled = first.length > 3.5 * first.size and first.size < 12 * first.style.width
        yield Figure(
            _dot(first) if is_scribbled else shape or replace(smoothed(points, first.style), paint=first.fill), members
        )


def _joined(points: Points, other: PenStroke) -> Points | None:
    ways = [(a, b) for a in (points, points[::-1]) for b in (other.points, other.points[::-1])]
    a, b = min(ways, key=lambda each: abs(each[0][-1] - each[1][0]))
    before, after = evenly(a, 8), evenly(b, 8)
    goes_on = abs(np.angle((after[1] - after[0]) * (before[-1] - before[-2]).conjugate())) < 0.6
    return np.concatenate((a, b)) if goes_on and abs(a[-1] - b[0]) < 0.5 * _REACH * size_of(points) else None


def _dot(stroke: PenStroke) -> Shape:
    low, high = box_around(stroke.points)
    center, radius = (low + high) / 2, stroke.size / 2.8 + stroke.style.width / 2
    return Shape(CIRCLE, Pose(center.real, center.imag, 0, radius, radius), (), stroke.style.paint)


def _is_meant(dot: PenStroke, dots: Sequence[PenStroke], figures: Sequence[Figure]) -> bool:
    """A dot is meant if it lies well inside a figure with company there, as eyes and pupils do."""
    apart = dots[0].points.mean() - dots[-1].points.mean()
    if (
        len(dots) == 2
        and abs(apart.imag) < 0.25 * abs(apart.real)
        and all(each.shape.is_open or not each.shape.stroke for each in figures)
    ):
        return bool(figures)
    for shape, _ in figures:
        if shape.stroke and not shape.is_open:
            to_unit = shape.pose.affine.inverse()
            inside = [each for each in dots if abs(to_unit.point(complex(each.points.mean()))) < 0.8]
            is_pupil = (
                abs(to_unit.point(complex(dot.points.mean()))) < 0.6
                and dot.size + dot.style.width > 0.25 * shape.pose.scale_x
            )
            if dot in inside and (len(inside) > 1 or is_pupil):
                return True
    return False
