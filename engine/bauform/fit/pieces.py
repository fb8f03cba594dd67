"""Outlines worth trying in a patch that may be several shapes merged, or what shows of a hidden one.

Pieces are plain polygons and belong to no kind; matching says which kinds they resemble.
"""

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from bauform.raster.jit import Plane
from bauform.shapes.curves import Points, area, as_loop, following
from bauform.shapes.points import as_pairs, as_points, circle_through

Mask = NDArray[np.uint8]

_NOTCH, _CORNER = math.radians(18), math.radians(52)
_MOST_NOTCHES, _MOST_LINES, _MOST_RAILS = 9, 7, 10
_AROUND = np.exp(1j * np.linspace(0, math.tau, 25))


class Region(NamedTuple):
    rim: Points
    openings: list[Points]


def regions_of(mask: Mask) -> list[Region]:
    """The parts of a mask as polygons, largest first."""
    # Contours pass through pixel centers: doubling the mask keeps a line of single pixels from collapsing.
    _, doubled = cv2.threshold(cv2.resize(mask * np.uint8(255), None, fx=2, fy=2), 110, 1, cv2.THRESH_BINARY)
    contours, family = cv2.findContours(doubled, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    regions: dict[int, Region] = {}
    for index in sorted(range(len(contours)), key=lambda each: -cv2.contourArea(contours[each]))[:12]:
        contour, parent = contours[index], family[0, index, 3]
        tolerance = min(max(0.005 * cv2.arcLength(contour, True), 0.9), 1.9)
        corners = cv2.approxPolyDP(contour, tolerance, True)[::-1, 0]
        polygon = (as_points(corners) + (0.5 + 0.5j)) / 2
        if len(polygon) < 3:
            continue
        if parent < 0:
            regions[index] = Region(polygon, [])
        elif parent in regions:
            regions[parent].openings.append(polygon)
    return list(regions.values())


def hull(points: Points) -> Points:
    return points[cv2.convexHull(as_pairs(points), returnPoints=False)[:, 0]]


def whole_pieces(region: Region) -> list[Points]:
    return [region.rim, hull(region.rim), *([as_loop([region.rim, region.openings[0]])] if region.openings else [])]


def partial_pieces(
    region: Region, others: list[Region], gain: Plane, random: np.random.Generator
) -> tuple[list[Points], list[Points]]:
    """Cuts of a region, and figures constructed on its edges. `others` are nearby regions of the same ink."""
    loops = [_Loop(polygon, gain) for polygon in (region.rim, *region.openings[:2], *(each.rim for each in others))]
    starts = np.concatenate([loop.points[loop.real] for loop in loops])
    runs = np.concatenate([loop.runs[loop.real] for loop in loops])
    longest = np.argsort(-np.abs(runs) * random.uniform(0.7, 1.3, len(runs)))
    starts, runs = starts[longest], runs[longest]
    cuts = [*(hull(np.concatenate((region.rim, other.rim))) for other in others), *loops[0].cuts(random)]
    return cuts, [
        *_round_pieces([bend for loop in loops for bend in loop.bends()]),
        *_triangles(starts[:_MOST_LINES], runs[:_MOST_LINES]),
        *_bars(starts, runs, region.rim, gain),
    ]


class _Loop:
    def __init__(self, points: Points, gain: Plane) -> None:
        self.points, self.runs = points, following(points) - points
        self.turns = np.angle(self.runs / np.concatenate((self.runs[-1:], self.runs[:-1])))
        outside = points + self.runs / 2 - 1.6j * self.runs / np.abs(self.runs)
        x, y = np.floor(outside.real).astype(int), np.floor(outside.imag).astype(int)
        within = (x >= 0) & (y >= 0) & (x < gain.shape[1]) & (y < gain.shape[0])
        self.real = within & (gain[y * within, x * within] < -1e-5)
        """The edges beyond which paint does harm. At the others, a shape may go on unseen."""

    def cuts(self, random: np.random.Generator) -> Iterator[Points]:
        """Where shapes merge, the outline has notches: cut from notch to notch, once or twice."""
        notches = np.flatnonzero(self.turns < -_NOTCH)
        if len(notches) > _MOST_NOTCHES:
            sharpest = np.argsort(self.turns[notches] * random.uniform(0.3, 1.7, len(notches)))
            notches = np.sort(notches[sharpest[:_MOST_NOTCHES]])
        count, twice, at = len(self.points), np.concatenate((self.points, self.points)), notches.tolist()
        if len(at) == 1:
            for length in range(2, count - 1, max(count // 6, 1)):
                yield twice[at[0] : at[0] + length + 1]
                yield twice[at[0] + length : at[0] + count + 1]
        for first, last in itertools.permutations(at, 2):
            yield twice[first : last + 1 + count * (last < first)]
        lobes = [twice[first : last + 1] for first, last in itertools.pairwise([*at, *(n + count for n in at[:1])])]
        for pair in itertools.combinations(lobes, 2):
            yield np.concatenate(pair)

    def bends(self) -> Iterator[Points]:
        """Stretches of real edges that turn gently one way."""
        lengths, turns, real = np.abs(self.runs).tolist(), self.turns.tolist(), self.real.tolist()
        count = len(turns)
        goes_on = [
            real[at] and real[at - 1] and abs(turns[at]) < _CORNER and 0.33 < lengths[at] / lengths[at - 1] < 3
            for at in range(count)
        ]
        breaks = [at for at in range(count) if not goes_on[at]] or [0]
        twice = np.concatenate((self.points, self.points))
        for first, last in itertools.pairwise([*breaks, breaks[0] + count]):
            if last - first >= 2:
                yield twice[first : last + 1]


def _round_pieces(bends: list[Points]) -> Iterator[Points]:
    """The disc that a bend belongs to, its halves and quarters, and bands between two bends."""
    bends = sorted(bends, key=len, reverse=True)[:5]
    inward = [(bend, *circle_through(bend)) for bend in bends if area(bend) < 0]
    for bend in bends:
        if area(bend) <= 0:
            continue
        center, radius = circle_through(bend)
        yield center + radius * _AROUND[:-1]
        first, last = (radius * np.exp(1j * np.angle(end - center)) for end in (bend[0], bend[-1]))
        yield center + first * _AROUND[:13]
        yield center - last * _AROUND[:13]
        yield np.append(center + first * _AROUND[:7], center)
        yield np.append(center - 1j * last * _AROUND[:7], center)
        for inner, inner_center, inner_radius in inward:
            if inner_radius < radius and abs(inner_center - center) < radius / 2:
                yield np.concatenate((bend, inner))
                yield as_loop([center + radius * _AROUND[:-1], center + inner_radius * _AROUND[:0:-1]])


def _triangles(starts: Points, runs: Points) -> Iterator[Points]:
    """Every triangle that three edges bound, also if its corners are hidden."""
    order = np.argsort(np.angle(runs))
    starts, headings = starts[order], runs[order] / np.abs(runs[order])
    sines = (headings.conj()[:, None] * headings).imag
    reach = ((starts - starts[:, None]).conj() * headings).imag / np.where(sines > 0.15, sines, 1)
    corners, meet = (starts[:, None] + reach * headings[:, None]).tolist(), (sines > 0.15).tolist()
    for a, b, c in itertools.combinations(range(len(starts)), 3):
        if meet[a][b] and meet[b][c] and meet[c][a]:
            yield np.array([corners[a][b], corners[b][c], corners[c][a]])


def _bars(starts: Points, runs: Points, rim: Points, gain: Plane) -> Iterator[Points]:
    """For the directions of the longest edges, the rectangle that gains most between two such edges."""
    headings: list[complex] = []
    for run in runs[:5].tolist():
        if len(headings) < 3 and all(abs((run / abs(run) / other).imag) > 0.1 for other in headings):
            headings.append(run / abs(run))
    middle, reach = complex(gain.shape[1], gain.shape[0]) / 2, math.ceil(math.hypot(*gain.shape) / 2)
    for heading in headings:
        parallel = np.abs((runs / np.abs(runs) / heading).imag) < 0.12
        across = ((rim - middle) / heading).imag
        rails = (((starts + runs / 2)[parallel][:_MOST_RAILS] - middle) / heading).imag
        top = math.floor(across.min()) - 1
        height = math.ceil(across.max()) + 1 - top
        rails = np.unique(np.round(np.concatenate((rails, [across.min(), across.max()])) - top).clip(0, height)).astype(
            int
        )
        if len(rails) < 2:
            continue
        corner = middle + heading * complex(-reach, top)
        origin = corner + heading * (0.5 + 0.5j) - (0.5 + 0.5j)
        view = np.array([[heading.real, -heading.imag, origin.real], [heading.imag, heading.real, origin.imag]])
        turned = cv2.warpAffine(gain, view, (2 * reach, height), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
        sums = cv2.integral(turned - np.float32(1e-4))[rails]
        upper, lower = np.nonzero(rails[:, None] < rails)
        along = sums[lower] - sums[upper]
        best = along - np.minimum.accumulate(along, axis=1)
        for pair in np.argsort(-best.max(axis=1))[:2]:
            right = best[pair].argmax()
            left = along[pair, : right + 1].argmin()
            high, low = 1j * rails[upper[pair]], 1j * rails[lower[pair]]
            yield corner + heading * np.array([left + high, right + high, right + low, left + low])
