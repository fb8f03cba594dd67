"""The pixels that a scene is fitted to."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from bauform.fit.pixels import calmness, squared
from bauform.raster.jit import Bounds, Plane
from bauform.shapes.pose import Affine

_MOST_ASYMMETRY = 1.2


@dataclass(frozen=True, eq=False)
class Target:
    planes: Plane  # (4, height, width)
    weight: Plane  # multiplies each pixel's miss
    to_frame: Affine
    overhang: tuple[float, ...]
    """How far shapes may reach past the left, top, right and bottom: as far as the figure runs along them."""
    middle: float = 0.0
    """The x of the figure's center."""

    @cached_property
    def frame(self) -> Bounds:
        return 0, 0, self.weight.shape[1], self.weight.shape[0]

    @cached_property
    def channels(self) -> Plane:
        return np.ascontiguousarray(self.planes.transpose(1, 2, 0))

    @cached_property
    def calm(self) -> Plane:
        return calmness(self.channels)

    @cached_property
    def axis(self) -> float | None:
        """The x of an upright line in which the picture nearly mirrors itself."""

        def asymmetry(x: float) -> float:
            flip = np.array([[-1, 0, 2 * x - 1], [0, 1, 0]])
            flipped = cv2.warpAffine(self.channels, flip, self.frame[2:], borderMode=cv2.BORDER_REPLICATE)
            return float(squared(flipped - self.channels).sum())

        axis = min((self.middle + shift for shift in (0, -0.3, 0.3)), key=asymmetry)
        # Measured against the edges' own strength, it is about how many pixels they lie apart.
        edges = float((np.diff(self.planes, axis=2) ** 2).sum()) * np.sqrt(self.weight.size) / 128
        return axis if asymmetry(axis) < _MOST_ASYMMETRY * edges else None
