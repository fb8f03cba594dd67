"""Which kinds an outline resembles, and under which pose.

Stretching an outline until it spreads equally in all directions removes every affine difference but
a turn. What remains is compared, as a short signature, with each kind's at each turn.
"""

import cmath
import math
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bauform.shapes.curves import Points, as_loop, flatten
from bauform.shapes.kind import Kind
from bauform.shapes.pose import Affine, Pose
from bauform.shapes.shape import Shape

_HARMONICS = 8
_FREQUENCIES = np.array([0, 0, 1, 2, *range(1, _HARMONICS + 1)])
_WEIGHTS = np.array([3, 0.5, 0.35, 0.25, *(1 / np.sqrt(1 + np.arange(_HARMONICS) / 2))])
_SAMPLE_SPACING = 0.4
_TURNS = 48
_STRETCH_COST = 0.002


class Summary(NamedTuple):
    """Of several polygons. Each is its normal form z under `center + size * z + stretch * conj(z)`."""

    center: Points
    size: Points
    stretch: Points
    signature: Points  # (polygons, frequencies)

    def affine(self, index: int) -> Affine:
        size, stretch = self.size.item(index), self.stretch.item(index)
        return Affine(size + stretch, 1j * (size - stretch), self.center.item(index))


def summarize(polygons: Sequence[Points]) -> Summary:
    """Moments by fans of triangles, for all polygons at once. Each must enclose a positive area."""
    counts = np.array([len(polygon) for polygon in polygons])
    firsts = np.cumsum(counts) - counts
    owner = np.repeat(np.arange(len(polygons)), counts)
    successor = np.arange(1, len(owner) + 1)
    successor[firsts + counts - 1] = firsts

    a = np.concatenate(polygons)
    b = a[successor]
    fan = (a.conj() * b).imag
    total = np.add.reduceat(fan, firsts)
    center = np.add.reduceat(fan * (a + b), firsts) / (3 * total)
    a = a - center[owner]
    b = a[successor]
    fan = (a.conj() * b).imag / (6 * total[owner])
    spread = np.add.reduceat(fan * (a * (a + b).conj() + b * b.conj()).real, firsts) / 2
    skew = np.add.reduceat(fan * (a * (a + b) + b * b), firsts) / 2
    spread = np.abs(spread)
    major, minor = np.sqrt(spread + np.abs(skew)), np.sqrt(np.maximum(spread - np.abs(skew), 1e-6 * spread))
    size, stretch = (major + minor) / 2, skew / (major + minor)

    a = (size[owner] * a - stretch[owner] * a.conj()) / (major * minor)[owner]
    # Only a polygon that crosses itself reaches this far; it then resembles nothing.
    a /= np.maximum(np.abs(a) / 20, 1)
    return Summary(center, size + 0j, stretch, _signatures(a, a[successor], firsts))


def _signatures(a: Points, b: Points, firsts: NDArray[np.intp]) -> Points:
    """Area means of radius^n * exp(i * frequency * angle), given the edges from `a` to `b`."""
    steps = np.minimum(np.abs(b - a) / _SAMPLE_SPACING, 20).astype(np.intp) + 1
    starts = np.cumsum(steps) - steps
    edge = np.repeat(np.arange(len(a)), steps)
    z = a[edge] + ((b - a) / steps)[edge] * (np.arange(len(edge)) - starts[edge] + 0.5)
    fan = ((a.conj() * b).imag / steps)[edge]
    radius = np.abs(z) + 1e-9
    heading = z / radius
    terms = np.empty((len(_FREQUENCIES), len(z)), dtype=complex)
    second = fan * radius**2
    terms[0], terms[1] = fan * radius * (2 / 3), second * radius**2 / 3
    terms[2], terms[3] = second * z * (2 / 5), second * z * z / 3
    terms[4] = second * heading / 2
    for row in range(5, len(terms)):
        np.multiply(terms[row - 1], heading, out=terms[row])
    sums = np.add.reduceat(terms, starts[firsts], axis=1) / np.maximum(np.add.reduceat(fan, starts[firsts]), 0.01)
    return np.ascontiguousarray(sums.T * _WEIGHTS)


def _stretch_terms(summary: Summary) -> Points:
    """Two terms whose product with another outline's tells how unevenly the map between them scales."""
    size, stretch = summary.size.real, summary.stretch
    terms = np.column_stack((size**2 + np.abs(stretch) ** 2, 2 * size * stretch))
    return np.asarray(terms / (size**2 - np.abs(stretch) ** 2)[:, None])


class Matcher:
    """Holds the signatures of some kinds at their start values and at every turn."""

    def __init__(self, kinds: Sequence[Kind]) -> None:
        self.kinds = kinds
        self._models = [(kind, values) for kind in kinds for values in kind.start_values()]
        summary = summarize(
            [as_loop([flatten(each, 8) for each in kind.outline(*values)]) for kind, values in self._models]
        )
        self._normalize = [summary.affine(index).inverse() for index in range(len(self._models))]
        self._rows = [
            (index, math.tau * step / (turns * max(kind.symmetry, 1)))
            for index, (kind, _) in enumerate(self._models)
            for turns in [max(_TURNS // kind.symmetry, 10) if kind.symmetry else 1]
            for step in range(turns)
        ]
        model = np.array([index for index, _ in self._rows])
        angle = np.array([angle for _, angle in self._rows])[:, None]
        signature = summary.signature[model] * np.exp(1j * angle * _FREQUENCIES)
        stretch = _stretch_terms(summary)[model] * np.exp(1j * angle * [0, 2]) * [1, -1]
        self._signature = np.ascontiguousarray(signature.view(float).T, dtype=np.float32)
        self._stretch = np.ascontiguousarray(stretch.view(float).T, dtype=np.float32)
        self._norm = (self._signature**2).sum(axis=0)
        # Only kinds whose parameters can stand in for a stretch are steered away from one.
        self._stretch_cost = np.array(
            [_STRETCH_COST * (len(self._models[index][0].parameters) > 1) for index in model], np.float32
        )
        row_kinds = [self._models[index][0] for index in model]
        self._firsts = [row_kinds.index(kind) for kind in kinds] + [len(row_kinds)]
        self._row_start = cache(self._start_of_row)

    def _start_of_row(self, row: int) -> tuple[Kind, tuple[float, ...], Affine]:
        model, angle = self._rows[row]
        return *self._models[model], Affine.similarity(cmath.exp(1j * angle)) @ self._normalize[model]

    def match(self, polygons: Sequence[Points]) -> "Matches":
        summary = summarize(polygons)
        signature = summary.signature.view(float).astype(np.float32)
        misfit = self._norm - 2 * signature @ self._signature + (signature**2).sum(axis=1)[:, None]
        uneven = _stretch_terms(summary).view(float).astype(np.float32) @ self._stretch
        misfit += np.minimum(uneven - 1, 4) * self._stretch_cost
        return Matches(self, summary, misfit)


class Matches:
    def __init__(self, matcher: Matcher, summary: Summary, row_misfit: NDArray[np.float32]) -> None:
        self._matcher, self._summary, self._row_misfit = matcher, summary, row_misfit
        self.misfit = np.minimum.reduceat(row_misfit, matcher._firsts[:-1], axis=1)
        """(polygons, kinds): 0 for a perfect match; above 0.1 there is little resemblance."""

    def start(self, polygon: int, kind: int) -> Shape:
        """The shape of a kind that best covers a polygon."""
        first, last = self._matcher._firsts[kind : kind + 2]
        found, values, normal = self._matcher._row_start(first + int(self._row_misfit[polygon, first:last].argmin()))
        return Shape(found, Pose.of(self._summary.affine(polygon) @ normal), values)

    def starts(self, polygon: int) -> Iterator[Shape]:
        """A start of each kind, likeliest first."""
        return (self.start(polygon, kind) for kind in self.misfit[polygon].argsort())


@cache
def matcher_for(kinds: tuple[Kind, ...]) -> Matcher:
    return Matcher(kinds)
