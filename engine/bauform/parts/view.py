"""A small map of which shape shows in each place, and of which shapes border on which."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from bauform.shapes.colors import distances, flat_color, to_lab
from bauform.shapes.curves import box_around, flatten
from bauform.shapes.paint import Hole
from bauform.shapes.points import as_pixels
from bauform.shapes.shape import Composition

Members = frozenset[int]
Mask = NDArray[np.bool_]

SAME_INK = 0.03
_MARGIN = 3
_FRACTION_BITS = 4


class View:
    """Shapes go by their index. The ground comes after the last."""

    def __init__(
        self,
        composition: Composition,
        side: int = 160,
        around: Sequence[int] = (),
        box: tuple[complex, complex] | None = None,
    ) -> None:
        """It spans all shapes, or just those `around` which it is to look, or a box."""
        self.shapes, self.ground = composition.shapes, len(composition.shapes)
        loops = [[flatten(contour, 5) for contour in shape.outline()] for shape in self.shapes]
        points = np.concatenate(
            [loop for at in around or range(self.ground) for loop in loops[at]] or [np.zeros(1, complex)]
        )
        low, high = box_around(points)
        if box:
            low, high = box
        elif around:
            low, high = low - (high - low) / 8, high + (high - low) / 8
        else:
            low, high = within_frame(low, high, composition)
        scale = (side - 2 * _MARGIN) / max((high - low).real, (high - low).imag, 1e-9)
        self.loops = [[(loop - low) * scale + _MARGIN * (1 + 1j) for loop in each] for each in loops]
        self.side, self.scale, self.margin = side, scale, _MARGIN
        self.top = self.painted(range(self.ground))

        self.colors = to_lab([flat_color(paint) for paint in (*(s.paint for s in self.shapes), composition.backdrop)])
        for at, shape in enumerate(self.shapes):
            if 0 < (opacity := self.colors[at, 3]) < 0.97 and (showing := self.top == at).any():
                under = self.colors[np.bincount(self.painted(range(at))[showing]).argmax()]
                self.colors[at] = under + opacity * (np.append(self.colors[at, :3], 1) - under)
            elif isinstance(shape.paint, Hole):
                self.colors[at] = to_lab([flat_color(None)])
        self.inks: NDArray[np.intp] = (distances(self.colors, self.colors) < SAME_INK).argmax(axis=1)
        """For each shape, the first of its color."""
        self.areas = np.bincount(self.top.ravel(), minlength=self.ground + 1)

    def painted(self, order: Iterable[int]) -> NDArray[np.int32]:
        """The map that these shapes alone would make."""
        top = np.full((self.side, self.side), self.ground, np.int32)
        for at in order:
            cv2.fillPoly(top, self._polygons[at], at, shift=_FRACTION_BITS)
        return top

    @cached_property
    def _polygons(self) -> list[list[NDArray[np.int32]]]:
        steps = 2**_FRACTION_BITS
        return [[as_pixels(loop * steps, 3e4 * steps) for loop in loops] for loops in self.loops]

    def showing(self, members: Iterable[int]) -> Mask:
        is_member = np.zeros(self.ground + 1, bool)
        is_member[list(members)] = True
        return is_member[self.top]

    @cached_property
    def borders(self) -> NDArray[np.intp]:
        """For each two shapes, the length along which they show side by side."""
        count, top = self.ground + 1, self.top
        pairs = np.concatenate(((top[1:] * count + top[:-1]).ravel(), (top[:, 1:] * count + top[:, :-1]).ravel()))
        borders = np.bincount(pairs, minlength=count**2).reshape(count, count)
        np.fill_diagonal(borders, 0)
        return borders + borders.T

    def inks_around(self, members: Members) -> NDArray[np.float64]:
        """The share that each ink has in the border of some shapes."""
        lengths = self.borders[list(members)].sum(axis=0)
        lengths[list(members)] = 0
        return np.bincount(self.inks, lengths, self.ground + 1) / max(lengths.sum(), 1)

    def clusters(self, among: Iterable[int], one_ink: bool = False) -> list[Members]:
        """Shapes that show side by side, directly or through others of them."""
        joined = self.borders > 1
        return clusters_of(among, joined & (self.inks[:, None] == self.inks) if one_ink else joined)

    def lids_of(self, members: Members) -> Members:
        """The shapes that do nothing but cover a part of these."""
        lids = []
        others = [at for at in range(self.ground) if at not in members]
        for at in others:
            if at > min(members) and self.borders[at, list(members)].sum() > 2:
                bare = self.painted(each for each in others if each != at)[self.top == at]
                if (self.inks[bare] == self.inks[at]).mean() > 0.97:
                    lids.append(at)
        return frozenset(lids)


def within_frame(low: complex, high: complex, composition: Composition) -> tuple[complex, complex]:
    """The part of a box that the frame lets show."""
    width, height = composition.width, composition.height
    inner = complex(max(low.real, 0), max(low.imag, 0)), complex(min(high.real, width), min(high.imag, height))
    return inner if inner[0].real < inner[1].real and inner[0].imag < inner[1].imag else (low, high)


def clusters_of(among: Iterable[int], joined: Mask) -> list[Members]:
    waiting, found = set(among), []
    while waiting:
        waiting.remove(first := min(waiting))
        cluster = [first]
        for at in cluster:
            cluster += (near := sorted(waiting.intersection(joined[at].nonzero()[0].tolist())))
            waiting.difference_update(near)
        found.append(frozenset(cluster))
    return found
