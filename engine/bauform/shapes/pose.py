"""Affine maps of the plane, and the same maps as a designer reads them."""

import cmath
import math
from functools import cache
from typing import NamedTuple

from bauform.shapes.curves import Outline, Points


class Affine(NamedTuple):
    """Sends the point (x, y) to `origin + x * across + y * down`."""

    across: complex = 1
    down: complex = 1j
    origin: complex = 0

    @classmethod
    def similarity(cls, factor: complex, origin: complex = 0) -> "Affine":
        """Scales by the size of `factor`, turns by its angle, then moves."""
        return cls(factor, factor * 1j, origin)

    @classmethod
    def reflection(cls, angle: float, through: complex = 0) -> "Affine":
        """Mirrors in the line at `angle`."""
        twice = cmath.exp(2j * angle)
        return cls(twice, -1j * twice, through - twice * through.conjugate())

    @property
    def determinant(self) -> float:
        return (self.across.conjugate() * self.down).imag

    def point(self, point: complex) -> complex:
        return self.origin + point.real * self.across + point.imag * self.down

    def points(self, points: Points) -> Points:
        return self.origin + points.real * self.across + points.imag * self.down

    def contours(self, outline: Outline) -> list[Points]:
        return [self.points(contour) for contour in outline]

    def __matmul__(self, first: "Affine") -> "Affine":
        (across, down, origin), (a, b, c) = self, first
        return Affine(
            a.real * across + a.imag * down, b.real * across + b.imag * down, c.real * across + c.imag * down + origin
        )

    def inverse(self) -> "Affine":
        scale = self.determinant
        linear = Affine(
            complex(self.down.imag, -self.across.imag) / scale,
            complex(-self.down.real, self.across.real) / scale,
        )
        return linear._replace(origin=-linear.point(self.origin))


class Pose(NamedTuple):
    """Shears a unit shape along x, scales it, turns it clockwise by `angle` radians, then moves it."""

    x: float = 0.0
    y: float = 0.0
    angle: float = 0.0
    scale_x: float = 1.0
    scale_y: float = 1.0
    shear: float = 0.0

    @classmethod
    def of(cls, affine: Affine) -> "Pose":
        """The pose of a map that does not mirror."""
        scale_x = abs(affine.across)
        upright = affine.down * scale_x / affine.across
        origin, angle = affine.origin, cmath.phase(affine.across)
        return cls(origin.real, origin.imag, angle, scale_x, upright.imag, upright.real / scale_x)

    @property
    def affine(self) -> Affine:
        heading = cmath.exp(1j * self.angle)
        down = complex(self.shear * self.scale_x, self.scale_y)
        return Affine(heading * self.scale_x, heading * down, complex(self.x, self.y))

    @property
    def slant(self) -> float:
        """The shear as an angle."""
        return math.atan2(self.shear * self.scale_x, self.scale_y)

    @property
    def is_round(self) -> bool:
        """Whether it keeps a circle one."""
        return abs(self.scale_y / self.scale_x - 1) + abs(self.shear) < 1e-3

    def equivalents(self, symmetry: int) -> list["Pose"]:
        """The poses that draw the same figure, for a unit shape that repeats `symmetry` times in a turn.

        A symmetry of 0 stands for a circle's; its poses are the four that have no shear.
        """
        affine = self.affine
        if symmetry == 0 and abs(self.shear) > 1e-9:
            skew = (affine.across.conjugate() * affine.down).real
            axis = math.atan2(2 * skew, abs(affine.across) ** 2 - abs(affine.down) ** 2) / 2
            affine @= Affine.similarity(cmath.exp(1j * axis))
        return [Pose.of(affine @ turn) for turn in turns(symmetry or 4)]


@cache
def turns(count: int) -> tuple[Affine, ...]:
    """The turns by each multiple of a full turn's `count`th part."""
    return tuple(Affine.similarity(cmath.exp(1j * math.tau * step / count)) for step in range(count))
