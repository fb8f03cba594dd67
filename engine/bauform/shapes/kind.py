"""A kind of shape, as data. Everything that draws, fits or reads shapes works from these fields."""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bauform.shapes.curves import Outline


class Parameter(NamedTuple):
    name: str
    low: float
    high: float
    starts: tuple[float, ...]
    samples: int = 2
    """How many evenly spaced values describe the outline when interpolated; 2 if it is linear."""


@dataclass(frozen=True, eq=False)
class Kind:
    name: str
    outline: Callable[..., Outline]
    """The unit outline for given parameter values. Its number of nodes never changes."""
    parameters: tuple[Parameter, ...] = ()
    variant: int = 0
    """Tells apart kinds of one name: the points of a star, the ends of an arc."""
    symmetry: int = 1
    """How often the outline repeats in a full turn; 0 for a circle's endless symmetry."""
    mirror_angle: float = math.pi / 2
    """The direction of a line through the origin in which the outline mirrors itself."""
    proportions: tuple[tuple[float, float], ...] = ((1.0, 0.0),)
    """The pairs of height-to-width scale and shear at which the kind looks regular."""
    shear_is_regular: bool = False
    """Whether a sheared one is as much a primitive as an upright one."""
    keeps_corners: bool = False
    """Whether what the parameters add to the outline keeps its proportions under a stretch."""
    bends: bool = False
    """Whether its first parameter may pass through 0, beyond which it is the same shape upside down."""
    widenings: Callable[[bool], Sequence[tuple["Kind", tuple[float, ...]]]] = lambda is_round: []
    """The kinds of which it is a special case, with their values; given whether its pose keeps circles round."""
    rarity: float = 0.0
    """How much better than a common kind it must fit, in degrees of freedom."""

    @property
    def limits(self) -> NDArray[np.float64]:
        """The lowest values, and the highest."""
        return np.array([(each.low, each.high) for each in self.parameters]).reshape(-1, 2).T

    def start_values(self) -> list[tuple[float, ...]]:
        return list(itertools.product(*(parameter.starts for parameter in self.parameters)))
