"""Gives two outlines the same nodes, with corner opposite corner, so that they blend point by point."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bauform.parts.pairing import NEVER, cheapest_pairs
from bauform.shapes.curves import Contour, Outline, Points, area, cubics, left_open, reverse
from bauform.shapes.trail import Trail

Shares = NDArray[np.float64]

_SAMPLES = 96
_CORNER = math.radians(12)
_CORNER_REACH, _NODE_REACH = 0.13, 0.05
"""How far along the outline, as a share of its length, two corners or two nodes may lie apart and still be paired."""
_TURN_COST = 0.3
_CONGRUENT = 0.03


class Matched(NamedTuple):
    first: Outline
    second: Outline
    """Turned back by `angle`."""
    angle: float

    def blended(self, shares: Shares) -> list[Outline]:
        contours = [
            _kept_smooth(a + shares[:, None, None] * (b - a), ~_corners(a, 0.01) & ~_corners(b, 0.01))
            for a, b in zip(self.first, self.second, strict=True)
        ]
        return [list(each) for each in zip(*contours, strict=True)]


def matched(first: Outline, second: Outline, open_first: bool, open_second: bool) -> Matched:
    """Both lie around the origin at about the same size. If one has open ends, the other is cut open too."""
    is_open = open_first or open_second
    a, b = ([Trail(contour, flag) for contour in each] for each, flag in ((first, open_first), (second, open_second)))
    angle = _turn_between(*(max(each, key=lambda trail: trail.length) for each in (a, b)))
    b = [Trail(contour * np.exp(-1j * angle), open_second) for contour in second]
    (places, sizes, holes), (others, other_sizes, other_holes) = _traits(a, is_open), _traits(b, is_open)
    costs = (
        np.abs(places[:, None] - others)
        + np.abs(sizes[:, None] - other_sizes)
        + NEVER * (holes[:, None] != other_holes)
    )
    pairs = cheapest_pairs(costs, NEVER / 2)
    both = [_with_common_nodes(a[i], b[j]) for i, j in pairs.items()]
    both += [_vanishing(a[i], holes[i], b, is_open) for i in range(len(a)) if i not in pairs]
    both += [_vanishing(b[j], other_holes[j], a, is_open)[::-1] for j in range(len(b)) if j not in pairs.values()]
    return Matched([each[0] for each in both], [each[1] for each in both], angle)


def _even(trail: Trail) -> Points:
    return trail.at(np.linspace(0, 1, _SAMPLES, endpoint=trail.open))


def _traits(trails: list[Trail], is_open: bool) -> tuple[Points, Shares, NDArray[np.bool_]]:
    points = np.array([_even(each) for each in trails])
    return points.mean(axis=1), points.std(axis=1), np.array([not is_open and area(each) < 0 for each in points])


def _alignments(a: Trail, b: Trail) -> Points:
    """How well the outlines agree, and at which turn, for each start on `b`; for open ones, for each direction."""
    p, q = (points - points.mean() for points in (_even(a), _even(b)))
    scale = np.linalg.norm(p) * np.linalg.norm(q) + 1e-12
    if a.open and b.open:
        return np.array([np.vdot(p, q), np.vdot(p, q[::-1])]) / scale
    return np.fft.ifft(np.fft.fft(p).conj() * np.fft.fft(q)) / scale


def _turn_between(a: Trail, b: Trail) -> float:
    if a.open != b.open:
        return 0.0
    alignments = _alignments(a, b)
    misfits, angles = np.sqrt(np.maximum(1 - np.abs(alignments), 0)), np.angle(alignments)
    # Only the very same outline may turn far: anything else would seem to spin.
    if (congruent := misfits < _CONGRUENT).any():
        return float(angles[np.where(congruent, np.abs(angles) + 20 * misfits, np.inf).argmin()])
    costs = np.where(np.abs(angles) <= math.pi / 2, misfits + _TURN_COST * np.abs(angles), np.inf)
    return float(angles[costs.argmin()]) if costs.min() < math.sqrt(1 - alignments.real.max()) else 0.0


def _vanishing(trail: Trail, is_hole: bool, others: list[Trail], is_open: bool) -> tuple[Contour, Contour]:
    """A hole closes on its way to the middle. An island shrinks into the nearest shore."""
    contour = left_open(trail.contour, trail.contour[0, 0]) if is_open and not trail.open else trail.contour
    middle, shore = _even(trail).mean(), np.concatenate([_even(each) for each in others])
    return contour, np.full_like(contour, middle / 2 if is_hole else shore[np.abs(shore - middle).argmin()])


def _with_common_nodes(a: Trail, b: Trail) -> tuple[Contour, Contour]:
    if b.open and not a.open:
        return _with_common_nodes(b, a)[::-1]
    if a.open:
        backward = Trail(reverse(b.contour, b.open), b.open)
        b = max(b, backward, key=lambda each: _alignments(a, each).real[: 1 if b.open else None].max())
    # Where on `a` each sample of `b` belongs. It is shifted, then stretched until nodes meet.
    places = b.shares - (0 if b.open else _alignments(a, b).real.argmax() / _SAMPLES)
    for on_a, on_b, reach in (
        (a.nodes[_corners_of(a)], b.nodes[_corners_of(b)], _CORNER_REACH),
        (a.nodes, b.nodes, _NODE_REACH),
    ):
        places = places + _pull(a.shares[on_a], places[on_b], places, reach)
    common = np.sort(np.concatenate((a.shares[a.nodes], (places[b.nodes] + 1e-9) % 1 - 1e-9, [1.0])))
    common = common[np.diff(common, prepend=-1) > 1e-7]
    laps = np.floor(common - places[0] + 1e-9)
    on_b = np.interp(common - laps, places, b.steps) + laps * b.steps[-1]
    return _pieces(a, np.interp(common, a.shares, a.steps), a.open), _pieces(b, on_b, a.open)


def _corners(contour: Contour, least: float = _CORNER) -> NDArray[np.bool_]:
    leaving, arriving = contour[:, 1] - contour[:, 0], contour[:, 0] - np.roll(contour[:, 2], 1)
    bends = leaving * arriving.conj()
    return np.asarray((np.abs(np.angle(bends)) > least) | (np.abs(bends) < 1e-12))


def _corners_of(trail: Trail) -> NDArray[np.bool_]:
    corners = _corners(trail.contour)[: len(trail.nodes)]
    corners[0] |= trail.open
    return corners


def _pull(targets: Shares, nodes: Shares, places: Shares, reach: float) -> Shares | float:
    """How far each of `places` moves when nodes and targets that are each other's nearest meet."""
    if not (len(targets) and len(nodes)):
        return 0.0
    gaps = (targets[:, None] - nodes + 0.5) % 1 - 0.5
    nearest, columns = np.abs(gaps).argmin(axis=0), np.arange(len(nodes))
    met = (np.abs(gaps).argmin(axis=1)[nearest] == columns) & (np.abs(gaps[nearest, columns]) < reach)
    return np.interp(places, nodes[met], gaps[nearest, columns][met], period=1) if met.any() else 0.0


def _pieces(trail: Trail, steps: Shares, is_open: bool) -> Contour:
    """The same curve with its nodes at `steps`, which count segments and include every old node."""
    segments = np.floor((steps[:-1] + steps[1:]) / 2)
    a, b, c, d = cubics(trail.contour)[segments.astype(int) % len(trail.nodes)].T
    t = np.array([steps[:-1], steps[1:]]) - segments
    points = (1 - t) ** 3 * a + 3 * t * (1 - t) ** 2 * b + 3 * t**2 * (1 - t) * c + t**3 * d
    handles = ((1 - t) ** 2 * (b - a) + 2 * t * (1 - t) * (c - b) + t**2 * (d - c)) * np.diff(steps)
    rows = np.column_stack((points[0], points[0] + handles[0], points[1] - handles[1]))
    return left_open(rows, points[1, -1]) if is_open else rows


def _kept_smooth(contours: Points, smooth: NDArray[np.bool_]) -> Points:
    """Blending kinks a smooth node whose handles differ in proportion at the two ends."""
    nodes, before = contours[..., 0], np.roll(contours[..., 2], 1, axis=1)
    heading = np.exp(1j * np.angle(contours[..., 1] - before))
    contours[..., 1] = np.where(smooth, nodes + heading * np.abs(contours[..., 1] - nodes), contours[..., 1])
    contours[..., 2] = np.roll(np.where(smooth, nodes - heading * np.abs(before - nodes), before), -1, axis=1)
    return contours
