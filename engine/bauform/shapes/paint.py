"""What a shape is filled with."""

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
        return "#" + "".join(f"{round(255 * min(max(channel, 0), 1)):02x}" for channel in self[:3])


@dataclass(frozen=True)
class Gradient:
    """Runs from `start` to `end` in the composition's coordinates; if radial, `start` is its center."""

    radial: bool
    start: complex
    end: complex
    stops: tuple[tuple[float, Color], ...]

    def transformed(self, affine: Affine) -> "Gradient":
        return replace(self, start=affine.point(self.start), end=affine.point(self.end))


@dataclass(frozen=True)
class Hole:
    """Removes everything beneath the shape, so that the page shows."""


Paint = Color | Gradient | Hole
