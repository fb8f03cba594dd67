"""The head that two things would be the eyes of."""

import math
from dataclasses import dataclass
from functools import cache, cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from bauform.parts.things import Thing, moments_of, span_of
from bauform.parts.view import Members, View
from bauform.shapes.points import as_pairs, as_points


@dataclass(frozen=True, eq=False)
class Head:
    members: Members
    center: complex
    radius: float
    stretch: float
    boxiness: float
    """The share that it fills of the smallest rectangle around it."""
    rim: NDArray[np.float32]
    holds: NDArray[np.float64]
    """The share that each shape has of its middle."""

    def depth_of(self, point: complex) -> float:
        """How far inside a point lies, in radii."""
        return cv2.pointPolygonTest(self.rim, (point.real, point.imag), True) / self.radius


class Heads:
    def __init__(self, view: View) -> None:
        self._view = view
        self._areas = view.clusters(range(view.ground), one_ink=True)
        self._of, self._skin_beside = cache(self._head_of), cache(self._skin_beside_uncached)

    def around(self, a: Thing, b: Thing) -> Head:
        """The area of ink that they lie in. If that is the ground, the line that closes around them, if any."""
        view = self._view
        if view.inks[view.ground] == a.host and view.borders[view.ground, list(a.members)].any():
            closed = (
                members
                for members, contour in self._enclosures
                if min(cv2.pointPolygonTest(contour, (each.center.real, each.center.imag), True) for each in (a, b)) > 3
                and members.isdisjoint(a.members | b.members)
            )
            return self._of(next(closed, frozenset()))
        skin = self._skin_beside(a.members, a.host) | self._skin_beside(b.members, b.host)
        return self._of(skin - a.members - b.members)

    def _skin_beside_uncached(self, members: Members, ink: int) -> Members:
        beside = (self._view.borders[list(members)].sum(axis=0) > 1) & (self._view.inks == ink)
        return frozenset(at for area in self._areas if beside[list(area)].any() for at in area)

    @cached_property
    def _enclosures(self) -> list[tuple[Members, NDArray[np.int32]]]:
        """Each area's outer edge, the smallest first."""
        areas = sorted(self._areas, key=lambda each: span_of(self._view, each))
        return [(area, contour) for area in areas for contour in self._contours(area)]

    def _contours(self, members: Members) -> list[NDArray[np.int32]]:
        mask = self._view.showing(members).view(np.uint8)
        return list(cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])

    def _head_of(self, members: Members) -> Head:
        view = self._view
        contours = self._contours(members or frozenset(range(view.ground))) or [np.zeros((1, 1, 2), np.int32)]
        points = as_points(np.concatenate(contours)[:, 0])
        if not members:
            # The features float on the ground, and a head is imagined around them.
            points = points.mean() + 1.5 * np.abs(points - points.mean()).max() * 1j ** np.arange(0, 4, 0.25)
        rim = cv2.convexHull(as_pairs(points))
        area, center, _, stretch = moments_of(as_points(rim[:, 0]))
        middle = np.zeros(view.top.shape, np.uint8)
        cv2.fillConvexPoly(middle, (0.85 * rim + 0.15 * np.array([center.real, center.imag])).astype(np.int32), 1)
        holds = np.bincount(view.top[middle > 0], minlength=view.ground + 1) / max(middle.sum(), 1)
        width, height = cv2.minAreaRect(rim)[1]
        radius = math.sqrt(area / math.pi) + 1e-3
        return Head(members, center, radius, abs(stretch), area / (width * height + 1e-9), rim, holds)
