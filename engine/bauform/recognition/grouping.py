"""Which strokes form one sketch."""

from collections.abc import Sequence

import numpy as np

from bauform.shapes.curves import box_around
from bauform.shapes.points import gaps_between
from bauform.sketch.pen import PenStroke

_BETWEEN_GROUPS, _BETWEEN_STROKES = 0.03, 0.5
"""The gaps that part two sketches, as shares of the larger one's size."""
_LEAST_SIZE, _LEAST_INK = 0.35, 1.8
"""What is smaller than this share of its neighbour, or has less ink than this many times its size, is a part of it."""


def sketches_among(objects: Sequence[Sequence[PenStroke]], are_groups: Sequence[bool]) -> list[list[int]]:
    """The objects of each sketch, by their indices."""
    boxes = np.array([box_around(np.concatenate([each.points for each in own])) for own in objects])
    low, high = (np.column_stack((corner.real, corner.imag)) for corner in boxes.T)
    ink, is_group = np.array([sum(each.length for each in own) for own in objects]), np.array(are_groups)
    homes = np.arange(len(objects))
    while len(left := np.unique(homes)) > 1:
        sizes = np.linalg.norm(high[left] - low[left], axis=1)
        gaps = gaps_between(low[left], high[left])
        np.fill_diagonal(gaps, np.inf)
        nearest = gaps.argmin(axis=1)
        gaps, larger = gaps.min(axis=1), np.maximum(sizes, sizes[nearest])
        are_apart = is_group[left] & is_group[left[nearest]]
        is_part = (sizes < _LEAST_SIZE * larger) | (ink[left] <= _LEAST_INK * sizes)
        joins = gaps <= np.where(are_apart & ~is_part, _BETWEEN_GROUPS, _BETWEEN_STROKES) * larger
        if not (joins := joins | (is_part & ~are_apart)).any():
            break
        for one, other in zip(left[joins], left[nearest[joins]], strict=True):
            home, gone = sorted((homes[one], homes[other]))
            if home != gone:
                low[home], high[home] = np.minimum(low[home], low[gone]), np.maximum(high[home], high[gone])
                ink[home] += ink[gone]
                is_group[home] |= is_group[gone]
                homes[homes == gone] = home
    return [np.flatnonzero(homes == each).tolist() for each in np.unique(homes)]
