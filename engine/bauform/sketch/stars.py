"""Hand-drawn stars are too uneven to be told by their fit, so their tips and notches are counted."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from bauform.shapes.curves import Points, following, nearest_on
from bauform.shapes.points import as_pairs
from bauform.shapes.pose import Pose
from bauform.shapes.primitives import spokes, star
from bauform.shapes.shape import Shape
from bauform.sketch.pen import size_of

_LEAST_NOTCH, _NEAR, _MOST_BULGE = 0.035, 0.045, 0.014
"""Shares of its size."""
_MOST_STRAY, _MOST_STRAY_IN_A_STROKE, _UNEVEN = 0.13, 0.3, 0.34


def star_in(rim: Points, inks: Sequence[Points]) -> Shape | None:
    """`inks` has evenly spaced points for each stroke."""
    size = size_of(rim)
    bays = _between(rim, np.sort(cv2.convexHull(as_pairs(rim), returnPoints=False).ravel()))
    sags = [((bay - bay[0]) * np.exp(-1j * np.angle(bay[-1] - bay[0]))).imag for bay in bays]
    notches = np.array(
        [bay[sag.argmax()] for bay, sag in zip(bays, sags, strict=True) if sag.max() > _LEAST_NOTCH * size]
    )
    if not 4 <= len(notches) <= 8:
        return None
    center, arms = notches.mean(), _between(rim, np.abs(rim - notches[:, None]).argmin(axis=1))
    tips = np.array([arm[np.abs(arm - center).argmax()] for arm in arms])
    corners, reach = np.column_stack((notches, tips)).ravel(), np.abs(tips - center)
    # The ink follows the outline, or runs straight on from notch to notch as in a star of five lines.
    strays = [np.abs(nearest_on([corners, notches], ink)[0] - ink) > _NEAR * size for ink in inks]
    # Five tips are the likeliest, and so may be the least even.
    depths, uneven = np.abs(notches - center), _UNEVEN * (1.3 if len(tips) == 5 else 1)
    if (
        np.concatenate(strays).mean() > _MOST_STRAY
        or max(each.mean() for each in strays) > _MOST_STRAY_IN_A_STROKE
        # A flower or an airplane has blunt arms.
        or np.abs(nearest_on([corners], rim)[0] - rim).mean() > _MOST_BULGE * size
        or reach.min() < 0.3 * reach.max()
        or depths.std() > uneven * depths.mean()
        or np.angle(following(tips - center) / (tips - center)).std() > 1.2 * uneven * math.tau / len(tips)
    ):
        return None
    kind, middle = star(len(tips)), complex(tips.mean())
    turn, radius = float(np.angle(np.vdot(spokes(len(tips)), tips - middle))), float(np.abs(tips - middle).mean())
    inner = min(max(float(depths.mean() / reach.mean()), 0.3), kind.parameters[0].high)
    return Shape(kind, Pose(middle.real, middle.imag, turn, radius, radius), (inner,))


def _between(rim: Points, marks: np.ndarray) -> list[Points]:
    """From each mark to the next, both included."""
    return [np.roll(rim, -a)[: (b - a) % len(rim) + 1] for a, b in zip(marks, np.roll(marks, -1), strict=True)]
