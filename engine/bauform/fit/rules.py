"""What one fit may use, and what it charges."""

import math
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from bauform.fit.deadline import Deadline
from bauform.fit.freedom import Freedom, complexity, directions_of, freedom_in
from bauform.fit.inks import ANY_INK, SAME_INK, is_hole
from bauform.fit.scene import Context, Layer, Scene
from bauform.raster.descent import descend
from bauform.raster.ink import HIDES
from bauform.raster.jit import Floats
from bauform.raster.outline import POINTS, VALUES, template_of, vector_of
from bauform.shapes.kind import Kind
from bauform.shapes.pose import Pose
from bauform.shapes.shape import Shape

_PRICE_OF_FREEDOM, _PRICE_OF_LARGE_FREEDOM = 0.15, 0.25
_PRICE_OF_LOPSIDEDNESS = 0.5
_ALWAYS_DRAWN = 3


class Fitted(NamedTuple):
    shape: Shape
    ink: Floats
    gain: float


@dataclass(frozen=True)
class Rules:
    kinds: tuple[Kind, ...]
    style: str
    budget: int
    price: float
    """Of the plainest shape, as a mean squared error over the target."""
    surcharge: float = 1.0
    """How many times that a shape pays which only amends another."""
    inks: Floats = field(default_factory=lambda: ANY_INK)
    only_these_inks: bool = False
    translucent: bool = False
    moves_points: bool = False
    is_flat: bool = False
    is_photo: bool = False
    slack: float = 0.0
    """How far regularity may cost an edge its place, as a share of the picture's side."""
    deadline: Deadline = field(default_factory=Deadline)
    pixels: int = 1

    def for_scene(self, scene: Scene) -> "Rules":
        return replace(self, pixels=scene.target.weight.size)

    def must_stop_adding(self, scene: Scene) -> bool:
        """A few shapes are drawn even when time is up, since an empty result is no result."""
        return len(scene.layers) >= _ALWAYS_DRAWN and self.deadline.has_passed()

    @property
    def unit(self) -> float:
        """The price of the plainest shape, as summed error."""
        return 3 * self.price * self.pixels

    def charge(self, shape: Shape, leans: bool = False) -> float:
        # A large shape gains much from any freedom, so its freedoms cost more.
        size = 2 * math.sqrt(abs(shape.pose.scale_x * shape.pose.scale_y) / self.pixels)
        freedoms = complexity(shape) * (_PRICE_OF_FREEDOM + _PRICE_OF_LARGE_FREEDOM * self.surcharge * min(size, 1))
        return self.unit * ((self.surcharge if leans else 1) + freedoms)

    def profit(self, fitted: Fitted) -> float:
        return fitted.gain - self.charge(fitted.shape)

    def charges(self, scene: Scene) -> list[float]:
        if self.surcharge == 1:
            return [self.charge(layer.shape) for layer in scene.layers]
        charges = [self.charge(layer.shape, leans) for layer, leans in zip(scene.layers, scene.leaning(), strict=True)]
        for index in scene.lopsided():
            charges[index] += _PRICE_OF_LOPSIDEDNESS * self.surcharge * self.unit
        return charges

    def cost(self, scene: Scene) -> float:
        """What the search lowers."""
        return scene.total_error() + sum(self.charges(scene))

    def choices(self, ink: Floats) -> Floats:
        """The inks that a shape painted like this may take; none listed means any."""
        if is_hole(ink):
            return ink[None]
        if self.only_these_inks or not self.is_flat:
            return self.inks
        return self.nearest(ink / ink[HIDES])[None]

    def nearest(self, ink: Floats) -> Floats:
        """The listed ink that this one stands for, or else itself."""
        if is_hole(ink) or not len(self.inks):
            return ink
        distances = ((self.inks - ink) ** 2).sum(axis=1)
        index = distances.argmin()
        return self.inks[index] if self.only_these_inks or distances[index] < (1.5 * SAME_INK) ** 2 else ink

    def fit(
        self, shape: Shape, choices: Floats, context: Context, trials: int, freedom: Freedom | None = None
    ) -> Fitted:
        """Descends from a shape, by default with all the freedom of the style."""
        directions = directions_of(shape, freedom_in(self.style, shape) if freedom is None else freedom)
        gain, vector, ink = descend(
            template_of(shape), vector_of(shape), directions, *context, choices, self.translucent, trials, self.enough
        )
        numbers, points = vector[:POINTS].tolist(), shape.points
        if points is not None:
            points = np.split(
                vector[POINTS:].view(complex).reshape(-1, 3), np.cumsum([len(c) for c in points[:-1]], dtype=int)
            )
        values = tuple(numbers[VALUES : VALUES + len(shape.values)])
        return Fitted(
            Shape(shape.kind, Pose(*numbers[:VALUES]), values, shape.paint, points, shape.tags, shape.origin), ink, gain
        )

    @property
    def enough(self) -> float:
        """A step that gains less is not worth taking."""
        return 3 * self.pixels * min(self.price / 20, 1e-6)

    def gain(self, layer: Layer, context: Context) -> float:
        return self.fit(layer.shape, layer.ink[None], context, 0, Freedom.NONE).gain

    def is_sound(self, scene: Scene, layer: Layer, context: Context, leans: bool) -> bool:
        """False for a ghost or a sliver. A hairline that stands alone is no sliver."""
        contrast, fullness, thickness = scene.evidence_for(layer, context)
        # Compression leaves faint lines along edges, so a thin shape needs more contrast.
        least = 0.02 if self.is_photo else max(0.04, 0.2 - 0.05 * thickness)
        return contrast > least and (fullness > 0.55 or not leans)
