"""The separate items on a sheet of stickers or icons."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from bauform.shapes.picture import Picture, premultiplied_with_ground
from bauform.shapes.points import gaps_between

_SEARCH_SIDE, _MOST_PATCHES = 1024, 3000
_FAINT, _JOINED = 0.07, 0.004
_LEAST_ITEM, _MARGIN = 0.45, 0.06
"""Shares of an item's usual size. What is smaller belongs to its nearest neighbour."""


class Item(NamedTuple):
    pixels: NDArray[np.uint8]
    corner: complex
    """In the sheet's pixels."""


def items_on(sheet: Picture) -> list[Item]:
    """Row by row. Each has a margin, in which any neighbour is painted over with the ground."""
    labels = _labels_of(sheet)
    labels = cv2.resize(labels, sheet.pixels.shape[1::-1], interpolation=cv2.INTER_NEAREST_EXACT)
    ground = (255 * premultiplied_with_ground(sheet)[1]).round().astype(np.uint8)
    boxes = {at: cv2.boundingRect((labels == at).view(np.uint8)) for at in np.unique(labels).tolist() if at}
    items = []
    for at in _in_rows(boxes):
        left, top, width, height = boxes[at]
        margin = round(_MARGIN * max(width, height))
        left, right, top, bottom = (
            max(left - margin, 0),
            left + width + margin,
            max(top - margin, 0),
            top + height + margin,
        )
        pixels, owners = sheet.pixels[top:bottom, left:right].copy(), labels[top:bottom, left:right]
        pixels[(owners != at) & (owners != 0)] = ground
        items.append(Item(pixels, complex(left, top)))
    return items


def _labels_of(sheet: Picture) -> NDArray[np.uint16]:
    """For each pixel of a smaller copy, the number of its item, or 0."""
    pixels, ground = premultiplied_with_ground(sheet)
    size = [max(round(side * min(_SEARCH_SIDE / max(pixels.shape), 1)), 1) for side in pixels.shape[1::-1]]
    inked = np.abs(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA) / 255 - ground).max(axis=2) > _FAINT
    inked = cv2.dilate(inked.view(np.uint8), None, iterations=max(round(_JOINED * max(size)), 1))
    count, patches, stats, _ = cv2.connectedComponentsWithStats(inked)
    if not 1 < count <= _MOST_PATCHES:
        return np.zeros(patches.shape, np.uint16)
    low, sides = stats[1:, :2], stats[1:, 2:4]
    sizes = sides.max(axis=1)
    # Weighed by area, so that many specks do not make the usual item small.
    usual = np.percentile(sizes, 50, weights=sides.prod(axis=1), method="inverted_cdf")
    gaps = gaps_between(low, low + sides)
    holds = ((low[:, None] > low) & ((low + sides)[:, None] < low + sides)).all(axis=2)
    items = np.flatnonzero((sizes >= _LEAST_ITEM * usual) & ~holds.any(axis=1))
    owners = items[gaps[:, items].argmin(axis=1)]
    owners[items] = items
    return np.append(0, owners + 1).astype(np.uint16)[patches]


def _in_rows(boxes: dict[int, tuple[int, int, int, int]]) -> list[int]:
    rows, floor = {}, -1
    for at, (left, top, _, height) in sorted(boxes.items(), key=lambda each: each[1][1]):
        floor = floor if top + height / 2 < floor else top + height
        rows[at] = floor, left
    return sorted(rows, key=rows.__getitem__)
