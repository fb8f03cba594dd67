"""Rectangles of pixels. They are plain tuples because the kernels take them as they are."""

from bauform.raster.jit import Bounds


def grown(box: Bounds, margin: float, within: Bounds) -> Bounds:
    by = int(margin)
    return (
        max(box[0] - by, within[0]),
        max(box[1] - by, within[1]),
        min(box[2] + by, within[2]),
        min(box[3] + by, within[3]),
    )


def joined(a: Bounds, b: Bounds) -> Bounds:
    return min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])


def overlap(a: Bounds, b: Bounds) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def mirrored_box(box: Bounds, axis: float) -> Bounds:
    return round(2 * axis - box[2]), box[1], round(2 * axis - box[0]), box[3]


def longer_side(box: Bounds) -> int:
    return max(box[2] - box[0], box[3] - box[1])


def pixels_of(box: Bounds, within: Bounds = (0, 0, 0, 0)) -> tuple[slice, slice]:
    """The index of a box in an array that covers `within`."""
    return slice(box[1] - within[1], box[3] - within[1]), slice(box[0] - within[0], box[2] - within[0])
