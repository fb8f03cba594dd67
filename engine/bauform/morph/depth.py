"""One paint order that serves both ends.

Order matters only between shapes that overlap, so one order usually does. A shape for which none does is
drawn twice, once at each depth, and the upper copy fades in or out.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bauform.shapes.booleans import intersect
from bauform.shapes.colors import flat_color
from bauform.shapes.curves import bounds
from bauform.shapes.paint import Hole
from bauform.shapes.points import boxes_meet
from bauform.shapes.shape import Shape

Covering = NDArray[np.bool_]
"""Whether the shape of a row lies under that of a column, and overlaps it."""

_MOST_EXACT_TESTS = 500


class Layer(NamedTuple):
    track: int
    end: int | None = None
    """For a copy, the end at which its depth is the right one."""
    is_upper: bool = False

    def shown(self, shape: Shape, share: float) -> Shape:
        if self.end is None:
            return shape
        upper = share if self.end == self.is_upper else 1 - share
        if isinstance(shape.paint, Hole):
            # A hole cannot fade.
            scale = max(upper, 1e-4) if self.is_upper else 1
            return replace(
                shape, pose=shape.pose._replace(scale_x=shape.pose.scale_x * scale, scale_y=shape.pose.scale_y * scale)
            )
        opacity = flat_color(shape.stroke.paint if shape.stroke and shape.is_line else shape.paint).opacity
        # Together, the two let as much through as the one shape would.
        return shape.faded(upper if self.is_upper else (1 - upper) / (1 - opacity * upper) if opacity < 1 else 1)


def covering_of(shapes: Sequence[Shape]) -> Covering:
    outlines = [shape.outline() for shape in shapes]
    boxes = np.array([bounds(outline) for outline in outlines], complex).reshape(-1, 2)
    margins = np.array([shape.stroke.width / 2 if shape.stroke else 0 for shape in shapes])
    looks = [(shape.paint, shape.stroke and at) for at, shape in enumerate(shapes)]
    numbers = {look: at for at, look in enumerate(looks)}
    inks = np.array([numbers[look] for look in looks], int)
    covering = np.triu(boxes_meet(boxes, margins) & (inks[:, None] != inks))
    if covering.sum() <= _MOST_EXACT_TESTS:
        for low, high in np.argwhere(covering).tolist():
            covering[low, high] = bool(margins[low] or margins[high]) or intersect(outlines[low], outlines[high])
    return covering


def layers_of(coverings: Covering, ranks: NDArray[np.float64], areas: NDArray[np.float64]) -> list[Layer]:
    """`coverings` has one for each end, over the same tracks. `ranks` orders those that may go either way."""
    depths = np.full((2, len(ranks)), -1)
    beneath, depth = coverings.sum(axis=1), 0
    while (waiting := depths < 0).any():
        free = waiting & (beneath == 0)
        whole = (free == waiting).all(axis=0) & free.any(axis=0)
        track = (np.where(whole, ranks, np.inf) if whole.any() else np.where(free.any(axis=0), areas, np.inf)).argmin()
        depths[free[:, track], track] = depth = depth + 1
        beneath -= coverings[:, track] & free[:, track, None]
    # Some were split while they only waited for others.
    for track in sorted(np.flatnonzero(depths[0] != depths[1]), key=lambda each: -depths[:, each].min()):
        low = int(depths[:, track].argmin())
        high = 1 - low
        if (depths[low, coverings[low, track]] > depths[high, track]).all():
            depths[low, track] = depths[high, track]
        elif (depths[high, coverings[high, :, track]] < depths[low, track]).all():
            depths[high, track] = depths[low, track]
    layers = {
        own[end]: Layer(track) if own[0] == own[1] else Layer(track, end, own[end] > own[1 - end])
        for track, own in enumerate(depths.T.tolist())
        for end in (0, 1)
    }
    return [layers[depth] for depth in sorted(layers)]
