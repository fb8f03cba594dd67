"""Which primitive some strokes enclose, however they were drawn: in any order, overshot, or with gaps."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from bauform.shapes.curves import Points, area, box_around, flatten, following, nearest_on
from bauform.shapes.matching import matcher_for
from bauform.shapes.pose import Affine, Pose
from bauform.shapes.primitives import CRESCENT, PRIMITIVES, RECTANGLE, TRIANGLE, star
from bauform.shapes.recovery import pulled_onto
from bauform.shapes.shape import Shape
from bauform.sketch.pen import as_pairs, as_points, evenly, length_of, simplified, size_of

_SIDE, _BORDER = 128, 6
_KINDS = tuple(kind for kind in PRIMITIVES if kind.name not in ("ring", "arc", "star"))
_DOUBT = {"circle": 1.0, "rectangle": 1.0, "triangle": 0.8, "heart": 1.3, "semicircle": 2.0, "crescent": 3.5}
"""How much better than a circle a kind must fit. A wobbly circle fits most of them better."""
_OTHER_DOUBT = 2.3
_CORNERS = {TRIANGLE: 3, RECTANGLE: 4} | {kind: kind.variant for kind in _KINDS if kind.name == "polygon"}
_MOST_MISFIT, _MOST_STRAY, _MOST_MISSING = 0.027, 0.12, 0.22
_TRIED_KINDS = 4


def enclosed_by(strokes: Sequence[Points]) -> Shape | None:
    ink, size = _ink_of(strokes), size_of(np.concatenate(strokes))
    if (rim := _rim_of(strokes)) is None or area(rim) < 0.02 * size**2:
        return None
    if found := _as_star(rim, ink):
        return found
    size = size_of(rim)
    missing = np.abs(rim[:, None] - ink).min(axis=1) > 0.05 * size
    stray = np.abs(nearest_on([rim], ink)[0] - ink) > 0.05 * size
    if (
        stray.mean() > _MOST_STRAY
        or missing.mean() > _MOST_MISSING
        or not all(_runs_along(each, rim) for each in strokes)
    ):
        return None
    matches, corners = matcher_for(_KINDS).match([rim]), _corners_of(rim)
    tried = [at for at, kind in enumerate(_KINDS) if _DOUBT.get(kind.name, 2) <= 1 or _CORNERS.get(kind) == corners]
    tried += matches.misfit[0].argsort()[:_TRIED_KINDS].tolist()
    shapes = [pulled_onto(matches.start(0, at), [rim], size, 3) for at in dict.fromkeys(tried)]
    misfits = {each: _misfit(each, rim) / size for each in shapes}
    best = min(shapes, key=lambda each: (misfits[each] + 0.002) * _doubt(each, corners))
    return best if misfits[best] < _MOST_MISFIT else None


def _runs_along(stroke: Points, rim: Points) -> bool:
    """An eye or a ray lies near the rim too, but is a figure of its own."""
    points, size = evenly(stroke, 13), size_of(rim)
    feet, headings = nearest_on([rim[::3]], points)
    is_level = np.abs((np.gradient(points) / headings).imag) <= 0.75 * np.abs(np.gradient(points))
    return bool(np.mean(is_level & (np.abs(feet - points) < min(0.05 * size, 0.2 * length_of(stroke)))) > 0.55)


def _ink_of(strokes: Sequence[Points]) -> Points:
    total = sum(map(length_of, strokes)) + 1e-9
    return np.concatenate([evenly(each, 2 + round(160 * length_of(each) / total)) for each in strokes])


def _rim_of(strokes: Sequence[Points]) -> Points | None:
    """The outline of what they enclose once their gaps are bridged, without the tails of overshoots."""
    low, high = box_around(np.concatenate(strokes))
    scale = (_SIDE - 2 * _BORDER) / max((high - low).real, (high - low).imag, 1e-9)
    to_map = Affine.similarity(scale, _BORDER * (1 + 1j) - scale * low)
    lines = [evenly(to_map.points(each), 64) for each in strokes]
    canvas = np.zeros((_SIDE, _SIDE), np.uint8)
    cv2.polylines(canvas, [as_pairs(each).round().astype(np.int32) for each in (*lines, *_bridges(lines))], False, 1)
    cv2.drawContours(canvas, cv2.findContours(canvas, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], -1, 1, cv2.FILLED)
    solid = cv2.morphologyEx(canvas, cv2.MORPH_OPEN, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (3, 3)))
    if not (contours := cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]):
        return None
    rim = as_points(max(contours, key=cv2.contourArea))
    rim = evenly(np.append(rim, rim[0]), 97)[:-1]
    return to_map.inverse().points(rim if area(rim) > 0 else rim[::-1])


def _bridges(lines: Sequence[Points]) -> list[Points]:
    """From each end to the nearest other stroke, and to the nearest place on the far half of its own."""
    bridges = []
    for line in lines:
        for end, far in ((line[0], line[40:]), (line[-1], line[:24])):
            for other in (far, *(each for each in lines if each is not line)):
                nearest = other[np.abs(other - end).argmin()]
                reach = 0.3 * length_of(line) if other is far else 0.25 * _SIDE
                is_own_end = other is far or abs(nearest - end) < 0.08 * _SIDE or nearest in (other[0], other[-1])
                bridges += [np.array([end, nearest])] * bool(abs(nearest - end) < reach and is_own_end)
    return bridges


def _misfit(shape: Shape, rim: Points) -> float:
    outline = flatten(shape.outline()[0], 8)
    there, back = nearest_on([outline], rim)[0] - rim, nearest_on([rim], outline)[0] - outline
    return float(np.sqrt(np.mean(np.abs(there) ** 2) + np.mean(np.abs(back) ** 2)) / math.sqrt(2))


def _corners_of(rim: Points) -> int:
    """How many it has, if its sides are straight; else 0."""
    size = size_of(rim)
    polygon = simplified(rim, 0.022 * size, closed=True)
    if len(polygon) > 2:
        # The walk's first point counts as a corner even in the middle of a side.
        polygon = polygon[np.abs(np.angle((following(polygon) - polygon) / (polygon - np.roll(polygon, 1)))) > 0.35]
    is_straight = len(polygon) > 2 and np.abs(nearest_on([polygon], rim)[0] - rim).mean() < 0.05 * size / len(polygon)
    return len(polygon) * bool(is_straight)


def _doubt(shape: Shape, corners: int) -> float:
    """A hand rarely draws equal sides, but it does draw the right number of corners."""
    if _CORNERS.get(shape.kind) == corners:
        return 0.5 if corners < 5 else 0.35
    is_moon = shape.kind is CRESCENT and shape.values[1] > 0.15
    return 1 if is_moon else _DOUBT.get(shape.kind.name, _OTHER_DOUBT)


def _as_star(rim: Points, ink: Points) -> Shape | None:
    """Hand-drawn stars are too uneven to be told by their fit, so their tips and notches are counted."""
    size = size_of(rim)
    hull = np.sort(cv2.convexHull(as_pairs(rim), returnPoints=False).ravel())
    bays = [
        rim[np.arange(a, b + len(rim) * (b <= a) + 1) % len(rim)] for a, b in zip(hull, np.roll(hull, -1), strict=True)
    ]
    depths = [((bay - bay[0]) * np.exp(-1j * np.angle(bay[-1] - bay[0]))).imag for bay in bays]
    notches = np.array(
        [bay[depth.argmax()] for bay, depth in zip(bays, depths, strict=True) if depth.max() > 0.035 * size]
    )
    if not 4 <= len(notches) <= 8:
        return None
    center, marks = notches.mean(), np.abs(rim - notches[:, None]).argmin(axis=1)
    arms = [
        rim[np.arange(a, b + len(rim) * (b <= a)) % len(rim)] for a, b in zip(marks, np.roll(marks, -1), strict=True)
    ]
    tips = np.array([arm[np.abs(arm - center).argmax()] for arm in arms])
    corners = np.column_stack((notches, tips)).ravel()
    # The ink follows the outline, or runs straight on from notch to notch as in a star of five lines.
    guides = np.minimum(*(np.abs(nearest_on([each], ink)[0] - ink) for each in (corners, notches)))
    reach = np.abs(tips - center)
    if np.mean(guides > 0.045 * size) > 0.12 or reach.min() < 0.3 * reach.max() or _has_blunt_arms(corners, rim):
        return None
    spokes = -1j * np.exp(1j * math.tau * np.arange(len(tips)) / len(tips))
    turn, inner = np.angle(np.vdot(spokes, tips - tips.mean())), np.abs(notches - center).mean() / reach.mean()
    kind, middle = star(len(tips)), complex(tips.mean())
    shape = Shape(kind, Pose(middle.real, middle.imag, float(turn), *[float(np.abs(tips - middle).mean())] * 2))
    return replace(shape, values=(min(max(float(inner), 0.3), kind.parameters[0].high),))


def _has_blunt_arms(corners: Points, rim: Points) -> bool:
    """As a flower or a cross has."""
    return area(rim) > 1.3 * area(corners)
