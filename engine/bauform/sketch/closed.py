"""Which primitive some strokes enclose, however they were drawn: in any order, overshot, or with gaps."""

import math
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from bauform.shapes.curves import Points, area, box_around, flatten, nearest_on
from bauform.shapes.matching import matcher_for
from bauform.shapes.points import as_pairs, as_points
from bauform.shapes.pose import Affine, Pose
from bauform.shapes.primitives import CIRCLE, CRESCENT, PRIMITIVES, RECTANGLE, TRIANGLE, with_corners
from bauform.shapes.recovery import pulled_onto
from bauform.shapes.shape import Shape
from bauform.sketch.corners import corners_of
from bauform.sketch.pen import evenly, length_of, size_of
from bauform.sketch.stars import star_in

_SIDE, _BORDER = 128, 6
_TOUCHING, _WIDEST_GAP = 0.08 * _SIDE, 0.45 * _SIDE
_KINDS = tuple(kind for kind in PRIMITIVES if kind.name not in ("ring", "arc", "star", "polygon"))
_DOUBT = {"circle": 1.0, "rectangle": 1.0, "triangle": 0.8, "heart": 1.3, "semicircle": 2.0, "crescent": 3.5}
"""How much better than a circle a kind must fit. A wobbly circle fits most of them better."""
_CORNERED_DOUBT = {3: 0.5, 4: 0.5, 5: 0.7, 6: 0.45, 7: 0.55, 8: 0.4}
_OTHER_DOUBT = 2.3
_CORNERED = {count: with_corners(count) for count in _CORNERED_DOUBT}
_MOST_MISFITS, _OTHER_MISFIT = {"circle": 0.029, "rectangle": 0.027, "triangle": 0.03, "polygon": 0.027}, 0.022
_MOST_STRAY, _MOST_MISSING = 0.12, 0.22
_TRIED_KINDS = 4


def enclosed_by(strokes: Sequence[Points]) -> Shape | None:
    inks, size = _inks_of(strokes), size_of(np.concatenate(strokes))
    if (rim := _rim_of(strokes)) is None or area(rim) < 0.02 * size**2:
        return None
    if found := star_in(rim, inks):
        return found
    size, ink = size_of(rim), np.concatenate(inks)
    missing = np.abs(rim[:, None] - ink).min(axis=1) > 0.05 * size
    stray = np.abs(nearest_on([rim], ink)[0] - ink) > 0.05 * size
    if (
        stray.mean() > _MOST_STRAY
        or missing.mean() > _MOST_MISSING
        or not all(_runs_along(each, rim) for each in strokes)
    ):
        return None
    corners, matches = corners_of(rim), matcher_for(_KINDS).match([rim])
    tried = {*map(_KINDS.index, (CIRCLE, RECTANGLE, TRIANGLE)), *matches.misfit[0].argsort()[:_TRIED_KINDS].tolist()}
    starts = [matches.start(0, at) for at in sorted(tried) if _KINDS[at] is not _CORNERED.get(len(corners))]
    shapes = [pulled_onto(each, [rim], size, 3) for each in (*starts, *([_on(corners)] if len(corners) else []))]
    misfits = {each: _misfit(each, rim) / size for each in shapes}
    fitting = [each for each in shapes if misfits[each] < _MOST_MISFITS.get(each.kind.name, _OTHER_MISFIT)]
    return min(fitting, key=lambda each: (misfits[each] + 0.002) * _doubt(each, len(corners)), default=None)


def _on(corners: Points) -> Shape:
    """The triangle, rectangle or polygon whose corners lie nearest to these."""
    kind = _CORNERED[len(corners)]
    unit = kind.outline()[0][:, 0]
    basis = np.column_stack((unit.real, unit.imag, np.ones(len(unit))))
    return Shape(kind, Pose.of(Affine(*np.linalg.lstsq(basis + 0j, corners)[0].tolist())))


def _runs_along(stroke: Points, rim: Points) -> bool:
    """An eye or a ray lies near the rim too, but is a figure of its own."""
    points, size = evenly(stroke, 13), size_of(rim)
    feet, headings = nearest_on([rim[::3]], points)
    is_level = np.abs((np.gradient(points) / headings).imag) <= 0.75 * np.abs(np.gradient(points))
    return bool(np.mean(is_level & (np.abs(feet - points) < min(0.07 * size, 0.2 * length_of(stroke)))) > 0.55)


def _inks_of(strokes: Sequence[Points]) -> list[Points]:
    total = sum(map(length_of, strokes)) + 1e-9
    return [evenly(each, 2 + round(160 * length_of(each) / total)) for each in strokes]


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
    rim = as_points(max(contours, key=cv2.contourArea)[:, 0])
    rim = evenly(np.append(rim, rim[0]), 97)[:-1]
    return to_map.inverse().points(rim if area(rim) > 0 else rim[::-1])


def _bridges(lines: Sequence[Points]) -> Iterator[Points]:
    """From each end to the strokes that it nearly touches; or else to the nearest end, or the far half of its own."""
    for line in lines:
        others = [each for each in lines if each is not line]
        for end, far in ((line[0], line[40:]), (line[-1], line[:24])):
            own, *nearest = (each[np.abs(each - end).argmin()] for each in (far, *others))
            owns = [own] * bool(abs(own - end) < 0.3 * length_of(line))
            ends = [point for each in others for point in each[[0, -1]] if abs(point - end) < _WIDEST_GAP]
            touched = [each for each in (*owns, *nearest) if abs(each - end) < _TOUCHING]
            for point in touched or sorted((*owns, *ends), key=lambda each: abs(each - end))[:2]:
                yield np.array([end, point])


def _misfit(shape: Shape, rim: Points) -> float:
    outline = flatten(shape.outline()[0], 8)
    there, back = nearest_on([outline], rim)[0] - rim, nearest_on([rim], outline)[0] - outline
    return float(np.sqrt(np.mean(np.abs(there) ** 2) + np.mean(np.abs(back) ** 2)) / math.sqrt(2))


def _doubt(shape: Shape, corners: int) -> float:
    """A hand rarely draws equal sides, but it does draw the right number of corners."""
    if shape.kind is _CORNERED.get(corners):
        return _CORNERED_DOUBT[corners]
    is_moon = shape.kind is CRESCENT and shape.values[1] > 0.15
    return 1 if is_moon else _DOUBT.get(shape.kind.name, _OTHER_DOUBT)
