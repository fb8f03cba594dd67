"""Areas for cutters and screens: one for each paint, none overlapping; and the border around a sticker."""

import contextlib
from collections.abc import Sequence
from functools import reduce

import cv2
import numpy as np
from numpy.typing import NDArray
from pathops import PathOpsError

from bauform.errors import BauformError
from bauform.shapes.booleans import grown, union, without
from bauform.shapes.curves import Outline, area, bounds, flatten
from bauform.shapes.paint import Color, Gradient
from bauform.shapes.points import as_pixels, boxes_meet
from bauform.shapes.pose import Affine

Area = tuple[Outline, Color | Gradient]
_WORKING_SIZE = 2000.0
"""Skia's tolerances are fixed distances, so art is brought to about this size first."""
_NUDGES, _CHECKED_SIDE = (1.0, 0.37, 2.9, 0.131, 1.61, 7.3, 0.73, 4.1), 512
_HAIR = 0.05
_ROUNDING = 1.0
"""A sticker's inward corners get this radius, as a share of the border's width."""


def _to_working_size(outlines: Sequence[Outline], nudge: float = 1.0) -> Affine:
    low, high = bounds(*outlines)
    scale = nudge * _WORKING_SIZE / max(abs(high - low), 1e-9)
    return Affine.similarity(scale, -scale * low)


def separated(areas: Sequence[Area]) -> list[Area]:
    """What shows of each paint, from areas in paint order."""
    paints = list(dict.fromkeys(paint for _, paint in areas))
    inks, outlines = np.array([paints.index(paint) for _, paint in areas]), [outline for outline, _ in areas]
    meet = boxes_meet(np.array([bounds(each) for each in outlines]))
    results = []
    for ink, paint in enumerate(paints):
        stacks = []
        for at in np.flatnonzero(inks == ink):
            # Cutting by shapes of the same paint would only leave seams to join again.
            covers = meet[at] & (inks != ink) & (np.arange(len(inks)) > at)
            stacks.append([outlines[each] for each in (at, *np.flatnonzero(covers))])
        results.append((_shown(stacks), paint))
    return [(outline, paint) for outline, paint in results if outline]


def _shown(stacks: Sequence[Sequence[Outline]]) -> Outline:
    """The union of each stack's first outline without its others.

    Where edges coincide, Skia sometimes errs in silence. So pixels check it, and another scale rounds another way.
    """
    for nudge in _NUDGES:
        scaled = _to_working_size([stack[0] for stack in stacks], nudge)
        placed = [[scaled.contours(each) for each in stack] for stack in stacks]
        with contextlib.suppress(PathOpsError):
            outline = _without_hairs(union([without(own, above) for own, *above in placed]))
            if _is_true_to(outline, placed, _CHECKED_SIDE / nudge / _WORKING_SIZE):
                return scaled.inverse().contours(outline)
    raise BauformError("Some edges lie too close together to be cut apart; move one of the shapes a little.")


def _is_true_to(outline: Outline, stacks: Sequence[Sequence[Outline]], scale: float) -> bool:
    def covered(outline: Outline) -> NDArray[np.bool_]:
        winding = np.zeros((_CHECKED_SIDE, _CHECKED_SIDE), np.int8)
        for polygon in (16 * scale * flatten(contour, 16) for contour in outline):
            winding += cv2.fillPoly(
                np.zeros_like(winding), [as_pixels(polygon, 1e7)], int(np.sign(area(polygon))), shift=4
            )
        return winding != 0

    expected = (reduce(lambda left, cover: left & ~cover, map(covered, stack)) for stack in stacks)
    wrong = covered(outline) ^ reduce(np.logical_or, expected)
    return not cv2.erode(wrong.view(np.uint8), np.ones((4, 4)), borderValue=0).any()


def _without_hairs(outline: Outline) -> Outline:
    """Rounding leaves them where two edges coincide, and a blade would follow each."""
    polygons = (flatten(contour) for contour in outline)
    return [
        contour
        for contour, each in zip(outline, polygons, strict=True)
        if abs(area(each)) > _HAIR * np.abs(np.diff(each)).sum() / 2
    ]


def border_around(outlines: Sequence[Outline], width: float) -> Outline:
    """`width` beyond them all, without holes, and with no notch too sharp to cut."""
    scaled = _to_working_size(outlines)
    reach = width * abs(scaled.across)
    wide = grown(_filled(union([scaled.contours(each) for each in outlines])), (1 + _ROUNDING) * reach)
    return scaled.inverse().contours(_filled(grown(_filled(wide), -_ROUNDING * reach)))


def _filled(outline: Outline) -> Outline:
    return union([[contour] for contour in _without_hairs(outline) if area(flatten(contour)) > 0])
