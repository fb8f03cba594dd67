"""A composition as it is shown: where it lies, and what is seen around it."""

from dataclasses import dataclass, replace

import numpy as np

from bauform.shapes.curves import Points, box_around
from bauform.shapes.pose import Affine
from bauform.shapes.shape import Composition


@dataclass(frozen=True)
class Still:
    composition: Composition
    place: Affine
    """From the composition's coordinates to those of the view. It does not mirror."""
    corner: complex
    size: complex
    """Of the view."""
    pixels: float = 1.0
    """How many px a unit of the view measures."""
    clipped: bool = True
    """Whether what sticks out of the frame is cut off."""
    opacity: float = 1.0

    @classmethod
    def of(cls, composition: Composition, place: Affine = Affine()) -> "Still":
        """With a view that just holds the frame."""
        low, high = box_around(cls(composition, place, 0, 0).frame_corners())
        return cls(composition, place, low, high - low)

    @property
    def frame(self) -> complex:
        return complex(self.composition.width, self.composition.height)

    @property
    def center(self) -> complex:
        return self.place.point(self.frame / 2)

    def frame_corners(self) -> Points:
        return self.place.points(np.array([0, self.frame.real, self.frame, 1j * self.frame.imag]))

    def moved_to(self, center: complex) -> "Still":
        shift = center - self.center
        return replace(self, place=Affine(origin=shift) @ self.place, corner=self.corner + shift)
