"""What a shape is filled and stroked with."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from bauform.shapes.pose import Affine


class Color(NamedTuple):
    """sRGB and opacity, each from 0 to 1."""

    red: float
    green: float
    blue: float
    opacity: float = 1.0

    @property
    def hex(self) -> str:
        return "#" + bytes([0 if each < 0 else 255 if each > 1 else round(255 * each) for each in self[:3]]).hex()

    def faded(self, share: float) -> "Color":
        return self._replace(opacity=self.opacity * share)

    def transformed(self, affine: Affine) -> "Color":
        return self


CLEAR = Color(1, 1, 1, 0)


@dataclass(frozen=True)
class Gradient:
    """Runs from `start` to `end` in the composition's coordinates; if radial, `start` is its center."""

    radial: bool
    start: complex
    end: complex
    stops: tuple[tuple[float, Color], ...]

    def transformed(self, affine: Affine) -> "Gradient":
        start = affine.point(self.start)
        span = affine.point(self.end) - start
        if not self.radial and span:
            # Its lines of equal color follow the map, and it runs square to them.
            level = affine.point(self.start + 1j * (self.end - self.start)) - start
            span = 1j * level * (span / level).imag
        return replace(self, start=start, end=start + span)

    def faded(self, share: float) -> "Gradient":
        return replace(self, stops=tuple((offset, color.faded(share)) for offset, color in self.stops))


@dataclass(frozen=True)
class Hole:
    """Removes everything beneath the shape, so that the page shows."""


Paint = Color | Gradient | Hole


class Stroke(NamedTuple):
    """A line along a shape's outline."""

    paint: Color | Gradient
    width: float
    cap: str = "butt"
    join: str = "miter"
    dashes: tuple[float, ...] = ()
    under_fill: bool = False
    open: bool = False
    """Whether it leaves out the last segment of each contour."""

    def transformed(self, affine: Affine) -> "Stroke":
        scale = math.sqrt(abs(affine.determinant))
        dashes = tuple(each * scale for each in self.dashes)
        return self._replace(paint=self.paint.transformed(affine), width=self.width * scale, dashes=dashes)
